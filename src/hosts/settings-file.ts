import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { usageError } from "../support/errors.ts";
import { readText } from "../support/files.ts";
import { isMapping } from "../support/mapping.ts";
import type { Fields } from "./fields.ts";

/** A host's JSON settings, comments allowed. A missing or blank file has none. */
export function readSettings(file: string): Fields {
  return parseSettings(file, readText(file) ?? "");
}

export function parseSettings(file: string, text: string): Fields {
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split("\n").length;
    throw usageError(`${file}:${line}: not valid JSON (${printParseErrorCode(error.error)})`);
  }
  if (!isMapping(settings)) throw usageError(`${file} must hold a JSON object`);
  return settings;
}
