import { type Declaration, declared } from "../surface.ts";
import { readBlocks, type Statement } from "./blocks.ts";
import type { Format } from "./format.ts";

export const prisma: Format = {
  recognises: (file) => /\.prisma$/i.test(file),
  declarations: (text) =>
    readBlocks(text, "\n", "Prisma").map(({ words, body }) =>
      declared(words[1] ?? words.join(" "), words.join(" "), true, body.map(declareField)),
    ),
};

function declareField({ words }: Statement): Declaration {
  const [type, ...attributes] = words.join(" ").split(/ (?=@)/);
  return declared(words[0] ?? "", [type, ...attributes.sort()].join(" "));
}
