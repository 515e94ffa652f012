import type { Declaration } from "../surface.ts";

/** A schema or a manifest, which is read without tree-sitter. */
export interface Format {
  recognises(file: string, text: string): boolean;
  /** Throws `Unreadable` for text that the format rejects. */
  declarations(text: string, file: string): Declaration[];
}
