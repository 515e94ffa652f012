import { type Declaration, declared, Unreadable } from "../surface.ts";
import { canonical, isTable, readData } from "./data.ts";
import type { Format } from "./format.ts";

/** The last six say how the package is found and loaded, as the first four do. */
const PACKAGE_FIELDS = ["exports", "bin", "main", "engines", "name", "type", "module", "browser", "types", "typings"];

export const packageJson: Format = {
  recognises: (file) => /(^|\/)package\.json$/.test(file),
  declarations(text) {
    const manifest = readManifest(text);
    // Node tries the conditions of an export in order, so their order is part of it.
    return PACKAGE_FIELDS.flatMap((field) => {
      const value = valueAt(manifest, field);
      const isConditions = field === "exports" && isTable(value) && !Object.keys(value)[0]?.startsWith(".");
      return isConditions ? [declared(field, JSON.stringify(value))] : entries(field, value, JSON.stringify);
    });
  },
};

export const pyproject: Format = manifestInToml("pyproject.toml", [
  "project.name",
  "project.requires-python",
  "project.scripts",
  "project.gui-scripts",
  "project.entry-points",
  "tool.poetry.scripts",
]);

export const cargoToml: Format = manifestInToml("Cargo.toml", ["package.name", "package.rust-version", "lib", "bin"]);

function manifestInToml(name: string, fields: string[]): Format {
  return {
    recognises: (file) => `/${file}`.endsWith(`/${name}`),
    declarations(text, file) {
      const manifest = readData(file, text);
      return fields.flatMap((field) => entries(field, valueAt(manifest, field), canonical));
    },
  };
}

/** Strictly, as npm does: a comment or a trailing comma breaks the package. */
function readManifest(text: string): unknown {
  try {
    return text === "" ? undefined : JSON.parse(text);
  } catch {
    throw new Unreadable("it does not parse as JSON");
  }
}

function valueAt(manifest: unknown, field: string): unknown {
  return field.split(".").reduce((value, key) => (isTable(value) ? value[key] : undefined), manifest);
}

function entries(field: string, value: unknown, write: (value: unknown) => string): Declaration[] {
  if (value === undefined) return [];
  if (!isTable(value)) return [declared(field, write(value))];
  return Object.entries(value).map(([key, inner]) => declared(`${field}[${key}]`, write(inner)));
}
