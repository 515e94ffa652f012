import type { Declaration } from "../surface.ts";
import type { Syntax } from "../syntax.ts";

export interface Language {
  name: string;
  /** The `tree-sitter-<grammar>.wasm` that reads it. */
  grammar: string;
  /** Matches the paths of its files. */
  files: RegExp;
  /** Matches the `#!` line of a script that has no extension. */
  interpreter?: RegExp;
  /** Matches the paths of its tests and tool settings, beyond the folders that every language uses. */
  unpublished?: RegExp;
  declarations(root: Syntax, file: string): Declaration[];
}
