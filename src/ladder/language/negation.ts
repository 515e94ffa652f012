/** A few words within one clause. A dot inside a file name does not end it. */
const THING = String.raw`((?:[^.;,]|\.\w){1,60}?)`;
const END = String.raw`(?= here\b|[;,]|\.(?!\w)|$)`;
const NOTE = String.raw`(?:\w+ ){0,3}(?:comment|note|todo|fixme|message|summary)s?`;
const UNWANTED =
  "gone|out|dead|dropped|removed|phased out|going away|on (?:its|the) way out|a no-go|a mistake|a pain|overkill|bad|evil|asking for trouble|a hard no|something (?:I|we) (?:will )?(?:always )?(?:send back|reject)|useless|buggy|too \\w+|unnecessary";

const REWRITES: [RegExp, string][] = [
  ["(?:do(?:es)?n['’]t|do(?:es)? not|never) (?:mind(?: if)?|hesitate to)\\b", "ok"],
  ["(?:is|are)(?:n['’]t| not| no| never) (?:an? )?(?:problem|issue|concern|banned|forbidden)\\b", "is fine"],
  ["(?:no (?:objections? to|problems? with|reason not to)|nothing (?:against|wrong with))\\b", "ok"],
  ["(?:stays?|(?:is|are) (?:kept|left)) out of ", "are not put in "],
  [`(prefer(?:s|red)? ${THING}) (?:over|to) (?!use|keep|have|see|write)`, "$1, not "],
  [
    `(?:mov|migrat|switch)(?:ed|ing) ((?:\\w+ ){1,3}?(?=from \\S+ to ))?(?:away |over )?(?:from|off of|off) ${THING}(?: to |${END})`,
    "$1not $2; ",
  ],
  [`replac(?:e|ed|ing) ${THING} (?:with|by) `, "not $1; "],
  ["(?:was|were|is|are|has been|is being) (?:replaced|superseded) by ", "banned; "],
  [`(?:is|are|was|were)(?: being)? (?:${UNWANTED})${END}`, "banned"],
  [`leave ${THING} (?:alone|untouched|as it is|as they are|as is)\\b`, "not edit $1"],
  [`leave (?!${NOTE} (?:to|for) )${THING} (?:to|for|out)\\b`, "not $1 "],
  [`(?:we|i|user) (?:hates?|dislikes?|dropped|ditched|removed|regret|gave up on) ${THING}${END}`, "not $1"],
  [`(?:(?:decided|voted) against|said no to|ruled out) ${THING}(?= over | for its | because |${END})`, "not $1;"],
  [`keep ${THING} out of (?:git|version control)\\b`, "not commit $1"],
  ["(?:is|are) retired by ", "are ended by "],
  ["(?:and )?(?:nothing else|no other\\w*)(?=[.;,]|$)", "only"],
  [`(?:leave|keep) (?!(?:it|them) )${THING} un(?!touched|changed|used|related)(\\w+ed)${END}`, "not $2 $1"],
  ["nothing (?:but|except|other than) ", "only "],
  [
    `(?:leave|keep) (?!(?:it|them) )${THING} off(?: of)? (?!by default|in |on |for |until|unless|when|if )`,
    "not put $1 in ",
  ],
  ["anything (?:but|except) ", "not "],
  ["stop(s?)(?= (?:at|on|when|if|after|before|and|with|immediately|early)\\b)", "halt$1"],
  [`((?:skip|omit)s?) ${THING} and (?=\\w+ (?:the|an?) )`, "$1 $2; "],
  ["(?:is|are) (?:far |much )?too \\w+ for ", "are not for "],
  [`(?:was|were) ${THING} until (?:[^.;,]{1,30}? and )?`, "not $1; "],
  ["(?<=\\w) (?:-+>|→) replace (?:it |them )?with ", " banned; use "],
  [`keep ${THING} out of `, "not put $1 in "],
  [
    "(?:that |which )?(?:you |i |we )?(?:did|was|were|have|has)(?:n['’]t| not) (?:been )?(?:chang|touch|modif)\\w*",
    "if untouched",
  ],
].map(([pattern, plain = ""]) => [new RegExp(`\\b${pattern}`, "gi"), plain]);

/** Rewrites the ways to reject something that use no negative word, and a negative word that rejects nothing. */
export function spellOutNegation(text: string): string {
  return REWRITES.reduce(
    (rewritten, [pattern, plain]) => rewritten.replace(pattern, plain),
    text.replace(/^[❌🚫⛔✗✘]/u, "not "),
  );
}
