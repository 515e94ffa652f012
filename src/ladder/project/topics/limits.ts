import { bound } from "../binding.ts";
import { lowest, settle, type Topic } from "../facts.ts";
import { mentions } from "../question/reading.ts";
import { vocabulary, words } from "../question/words.ts";
import { limitsOf } from "../sources/limits.ts";

const INTENT = vocabulary("max min length limit allow number model column validation accept hold contain require");

/** "How many characters can a title have?" */
export const limits: Topic = (reading, tree) => {
  if (reading.stance !== "fact" || reading.stage || reading.names.some((name) => /^[A-Z_]+$/.test(name)))
    return undefined;
  if (
    !mentions(reading, "max length, min length, length limit") &&
    !/\bhow (long|many characters) (can|may)\b/i.test(reading.core)
  )
    return undefined;
  const spoken = words(reading.core);
  const said = limitsOf(tree, mentions(reading, "min") ? "min" : "max").filter(({ field }) =>
    field.every((word) => spoken.includes(word)),
  );
  // In "a user's email" both nouns may be fields; the one that is asked about has the other as its owner.
  const found = lowest(bound(said, reading, tree, INTENT), ({ field }) => -field.length);
  return found.length > 0 ? settle(found, reading) : undefined;
};
