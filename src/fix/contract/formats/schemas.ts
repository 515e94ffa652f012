import { isMigration } from "../paths.ts";
import { type Declaration, declared } from "../surface.ts";
import { canonical, isData, isTable, parsesAsData, readData } from "./data.ts";
import type { Format } from "./format.ts";

const SCHEMA_PATH = /(^|[/._-])(openapi|swagger|asyncapi|schemas?)([/._-]|$)|(^|\/)rout(es|ing)[/.]|\.avsc$/i;
const TOOL_SETTINGS = /(^|\/)\.github\/|(^|\/)([jt]sconfig[^/]*|openapitools|package-lock|composer)\.json$/;
const SCHEMA_TEXT =
  /(^|[{,])\s*["']?((openapi|swagger|asyncapi)["']?\s*:\s*["']?\d|\$schema["']?\s*:\s*["']?https?:\/\/json-schema\.org|(\$ref|\$defs|operationId|openAPIV3Schema)["']?\s*:)/m;
const JSON_TYPES = new Set<unknown>(["object", "array", "string", "integer", "number", "boolean"]);

/** Keywords that only document. */
const WORDING = new Set([
  "$comment",
  "contact",
  "description",
  "doc",
  "example",
  "examples",
  "externalDocs",
  "license",
  "markdownDescription",
  "summary",
  "tags",
  "termsOfService",
  "title",
]);
/** Keywords whose keys are names that the author chose, so that one called `description` is no wording. */
const NAMED = new Set([
  "$defs",
  "callbacks",
  "channels",
  "definitions",
  "dependencies",
  "dependentRequired",
  "dependentSchemas",
  "encoding",
  "headers",
  "links",
  "mapping",
  "messages",
  "parameters",
  "patternProperties",
  "properties",
  "requestBodies",
  "responses",
  "schemas",
  "securitySchemes",
  "variables",
  "webhooks",
]);
const LITERAL = new Set(["const", "default", "enum"]);
const UNORDERED = new Set(["allOf", "anyOf", "enum", "oneOf", "parameters", "required", "security", "type"]);

/** OpenAPI, AsyncAPI, JSON Schema, Avro, a part of one of them, or a table of routes. */
export const dataSchema: Format = {
  recognises(file, text) {
    if (!isData(file) || file.endsWith(".toml") || TOOL_SETTINGS.test(file)) return false;
    if (SCHEMA_PATH.test(file) || SCHEMA_TEXT.test(text)) return true;
    return parsesAsData(file, text) && holdsSchema(readData(file, text), 2);
  },
  declarations(text, file) {
    const document = readData(file, text);
    // The keys at the top of a file of parts are the names of the parts.
    return document === undefined ? [] : membersOf(document, !holdsSchema(document, 0) && holdsSchema(document, 1));
  },
};

/** A changeset in YAML, JSON or XML, as Liquibase and Hasura keep them. */
export const dataMigration: Format = {
  recognises: (file, text) =>
    (isData(file) || file.endsWith(".xml")) && (isMigration(file) || /\bdatabaseChangeLog\b/.test(text)),
  declarations(text, file) {
    const steps = isData(file) ? canonical(readData(file, text)) : text.replace(/<!--.*?-->|\s/gs, "");
    return text === "" ? [] : [declared("the migration", steps)];
  },
};

function holdsSchema(value: unknown, depth: number): boolean {
  if (!isTable(value)) return false;
  const describesValue = JSON_TYPES.has(value.type) && ["properties", "items", "enum"].some((key) => key in value);
  const describesFields = isTable(value.properties) && Object.values(value.properties).some(isSubschema);
  if (describesValue || describesFields || isTable(value.responses) || ("in" in value && "schema" in value))
    return true;
  return depth > 0 && Object.values(value).some((inner) => holdsSchema(inner, depth - 1));
}

function isSubschema(value: unknown): boolean {
  return isTable(value) && ([value.type].flat().some((type) => JSON_TYPES.has(type)) || "$ref" in value);
}

function membersOf(value: unknown, keysAreNames: boolean): Declaration[] {
  if (Array.isArray(value)) return value.map((item, position) => declare(String(position), item, false));
  if (!isTable(value)) return [declared("value", canonical(value))];
  return Object.entries(value)
    .filter(([key, inner]) => keysAreNames || !WORDING.has(key) || isSubschema(inner))
    .map(([key, inner]) => declare(key, inner, !keysAreNames));
}

function declare(key: string, value: unknown, isKeyword: boolean): Declaration {
  if (isKeyword && UNORDERED.has(key) && Array.isArray(value)) {
    const items = value.map((item) =>
      isTable(item) && !LITERAL.has(key)
        ? declared(String(item.name ?? item.$ref ?? "item"), canonical(byName(membersOf(item, false))))
        : declared(String(isTable(item) ? "item" : item), canonical(item)),
    );
    return declared(key, "list", true, items);
  }
  if (typeof value !== "object" || value === null || (isKeyword && LITERAL.has(key)))
    return declared(key, canonical(value));
  return declared(key, Array.isArray(value) ? "list" : "", true, membersOf(value, isKeyword && NAMED.has(key)));
}

function byName(declarations: Declaration[]): string[] {
  return declarations.map(({ name, shape, members = [] }) => `${name} ${shape} {${byName(members)}}`).sort();
}
