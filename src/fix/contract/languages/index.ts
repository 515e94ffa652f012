import { csharp } from "./csharp.ts";
import { javascript, tsx, typescript } from "./ecmascript/index.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import type { Language } from "./language.ts";
import { php } from "./php.ts";
import { python } from "./python.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";
import { shell } from "./shell.ts";

const LANGUAGES: Language[] = [typescript, tsx, javascript, python, go, rust, java, ruby, php, csharp, shell];

export function languageOf(file: string, text: string): Language | undefined {
  const shebang = /^#!.*/.exec(text)?.[0] ?? "";
  return (
    LANGUAGES.find(({ files }) => files.test(file)) ?? LANGUAGES.find(({ interpreter }) => interpreter?.test(shebang))
  );
}
