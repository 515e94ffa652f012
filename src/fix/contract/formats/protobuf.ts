import { type Declaration, declared } from "../surface.ts";
import { readBlocks, type Statement } from "./blocks.ts";
import type { Format } from "./format.ts";

const NAMED_NEXT = /^(message|enum|service|oneof|extend|rpc)$/;

export const protobuf: Format = {
  recognises: (file) => /\.proto$/i.test(file),
  declarations: (text) =>
    readBlocks(text, ";", "Protobuf")
      .filter(({ words }) => words[0] !== "import" || words[1] === "public")
      .map(declare),
};

function declare({ words, body }: Statement): Declaration {
  const [keyword = "", next] = words;
  const fieldName = keyword === "option" ? undefined : words[words.indexOf("=") - 1];
  const name = NAMED_NEXT.test(keyword) ? next : fieldName;
  return declared(name ?? words.slice(0, 3).join(" ").replace(/ =$/, ""), words.join(" "), true, body.map(declare));
}
