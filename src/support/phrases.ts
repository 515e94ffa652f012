const LETTER = "[a-zа-яё\\d]";
const HAN = /\p{Script=Han}/u;

/**
 * A case-insensitive pattern that finds any of the phrases, which commas or line breaks separate. English and Russian
 * phrases match whole words, and a space also matches a hyphen or an underscore.
 *
 * `*` ends a word in any way, `_` stands for up to four words, `…` for a few characters and `#` for a number.
 * `(a|b)`, `?`, `^` and `(?!…)` are as in a regular expression, and `$` allows closing punctuation.
 */
export function phrases(list: string, flags = ""): RegExp {
  const all = list.trim().split(/,\s+|\s*\n\s*/);
  const spaced = all.filter((phrase) => !HAN.test(phrase)).map(toPattern);
  const unspaced = all.filter((phrase) => HAN.test(phrase)).map(toPattern);
  const words = spaced.length > 0 ? [`(?<!${LETTER})(?:${spaced.join("|")})(?!${LETTER})`] : [];
  return new RegExp([...words, ...unspaced].join("|"), `i${flags}`);
}

const NOTATION: Record<string, string> = {
  " _ ": "[ -](?:\\S+ ){0,4}",
  " ": "[ _-]",
  "*": `${LETTER}*`,
  "…": ".{0,10}",
  "#": "[v$€£]?\\d[\\d.,]*",
  ".": "\\.",
  "'": "['’]",
  $: "[\\s.!?。？！]*$",
  е: "[её]",
};

function toPattern(phrase: string): string {
  return phrase.replace(/ _ |[ *…#.'$е]/g, (sign) => NOTATION[sign] ?? sign);
}
