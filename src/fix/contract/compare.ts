import { errorMessage } from "../../support/errors.ts";
import { isData, parsesAsData, readData } from "./formats/data.ts";
import { formatOf } from "./formats/index.ts";
import { languageOf } from "./languages/index.ts";
import type { Language } from "./languages/language.ts";
import { migrationSteps } from "./migrations.ts";
import { parse } from "./parse.ts";
import { isPlainText, isUnpublished } from "./paths.ts";
import { registrations } from "./registrations/index.ts";
import { type Declaration, differences, surfaceOf, Unreadable } from "./surface.ts";
import type { Syntax } from "./syntax.ts";

/** One file's text on each side of a fix. A file that is absent is empty. */
export interface Edit {
  file: string;
  before: string;
  after: string;
}

export interface Comparison {
  reason: "ok" | "contract" | "unknown";
  detail: string;
}

const LISTED = 4;

export async function compareSurfaces(edit: Edit): Promise<Comparison> {
  const { file } = edit;
  const before = edit.before.replaceAll("\r\n", "\n");
  const after = edit.after.replaceAll("\r\n", "\n");
  if (before === after) return { reason: "ok", detail: "its text is the same" };
  try {
    const format = formatOf(file, [before, after]);
    if (format) return compare(format.declarations(before, file), format.declarations(after, file));
    const language = languageOf(file, after || before);
    if (language) return await compareCode(language, { file, before, after });
    // Settings must stay readable, unless they never were, as in a template.
    if (isData(file) && parsesAsData(file, before)) readData(file, after);
    if (isData(file) || isPlainText(file)) return { reason: "ok", detail: "it is text or settings, with no contract" };
    return { reason: "unknown", detail: "its language is not one whose contract can be read" };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { reason: "unknown", detail: errorMessage(error) };
  }
}

async function compareCode(language: Language, edit: Edit): Promise<Comparison> {
  const before = await parse(language.grammar, edit.before);
  const after = await parse(language.grammar, edit.after);
  if (!onlyOldGaps(before.faults, after.faults)) throw new Unreadable(`it does not parse as ${language.name}`);
  const { file } = edit;
  const read = (root: Syntax): Declaration[] => {
    if (language.unpublished?.test(file)) return [];
    // A migration counts wherever it is stored, and its numbered name tells it from a test of migrations.
    if (isUnpublished(file)) return /(^|\/)[Vv]?\d[^/]*$/.test(file) ? migrationSteps(root, file) : [];
    return [...migrationSteps(root, file), ...registrations(root, file), ...language.declarations(root, file)];
  };
  const comparison = compare(read(before.root), read(after.root));
  if (comparison.reason === "contract" && before.faults.length > after.faults.length)
    throw new Unreadable(`it did not parse as ${language.name} before the fix, so its contract cannot be compared`);
  return comparison;
}

/** A grammar may lag behind its language. A gap within one line that the fix did not touch hides nothing from us. */
function onlyOldGaps(before: string[], after: string[]): boolean {
  return after.length <= before.length && after.every((fault) => !fault.includes("\n") && before.includes(fault));
}

function compare(before: Declaration[], after: Declaration[]): Comparison {
  const found = differences(surfaceOf(before), surfaceOf(after));
  if (found.length === 0) return { reason: "ok", detail: "no contract change" };
  const more = found.length > LISTED ? [`and ${found.length - LISTED} more`] : [];
  return { reason: "contract", detail: [...found.slice(0, LISTED), ...more].join(", ") };
}
