import fs from "node:fs";
import path from "node:path";
import { packageRoot } from "../support/sandbox.ts";

export const readPage = (page) => fs.readFileSync(path.join(packageRoot, page), "utf8");

export const codeBlocks = (page, language) =>
  [...readPage(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, "gms"))].map(([, code]) => code);
