import { isDeepStrictEqual } from "node:util";
import { applyEdits, createScanner, findNodeAtLocation, type JSONPath, modify, parseTree } from "jsonc-parser";
import { usageError } from "../../support/errors.ts";
import { isMapping } from "../../support/mapping.ts";
import type { HostName } from "../../workspace/config/vocabulary.ts";
import { type Fields, fieldsOf, listOf, textOf } from "../fields.ts";
import { parseSettings } from "../settings-file.ts";
import { permanentCommand, permanentHooks } from "../wiring.ts";

// These edit the text of a settings file, so that the user's comments and layout stay.

export function withHooks(host: HostName, file: string, text: string): string {
  if (hookStanding(host, parseSettings(file, text)) === "current") return text;
  let edited = withoutHooks(host, file, text.trim() === "" ? "{}\n" : text);
  const { hooks = {} } = parseSettings(file, edited);
  if (!isMapping(hooks)) throw usageError(`${file}: "hooks" must be an object`);
  for (const [event, [group]] of Object.entries(permanentHooks(host))) {
    if (!Array.isArray(hooks[event] ?? [])) throw usageError(`${file}: "hooks.${event}" must be a list`);
    edited = insert(edited, ["hooks", event, -1], group);
  }
  return edited;
}

export function withoutHooks(host: HostName, file: string, text: string): string {
  const settings = parseSettings(file, text);
  const [place] = ownHandlers(host, settings);
  return place ? withoutHooks(host, file, remove(text, widestRemoval(settings, place))) : text;
}

/** `altered` hooks were edited, or installed by another version. */
export function hookStanding(host: HostName, settings: Fields): "current" | "altered" | "absent" {
  const found = ownHandlers(host, settings).length;
  if (found === 0) return "absent";
  const wanted = Object.entries(permanentHooks(host));
  const isWhole = wanted.every(([event, [group]]) =>
    listOf(fieldsOf(settings.hooks)[event]).some((other) => isDeepStrictEqual(other, group)),
  );
  return isWhole && found === wanted.length ? "current" : "altered";
}

interface HandlerPlace {
  event: string;
  group: number;
  handler: number;
}

function ownHandlers(host: HostName, settings: Fields): HandlerPlace[] {
  return Object.entries(fieldsOf(settings.hooks)).flatMap(([event, groups]) =>
    listOf(groups).flatMap((entry, group) =>
      listOf(fieldsOf(entry).hooks).flatMap((item, handler) =>
        textOf(fieldsOf(item).command).startsWith(permanentCommand(host)) ? { event, group, handler } : [],
      ),
    ),
  );
}

/** The handler, or the outermost container that holds nothing else. */
function widestRemoval(settings: Fields, { event, group, handler }: HandlerPlace): JSONPath {
  const hooks = fieldsOf(settings.hooks);
  const groups = listOf(hooks[event]);
  if (listOf(fieldsOf(groups[group]).hooks).length > 1) return ["hooks", event, group, "hooks", handler];
  if (groups.length > 1) return ["hooks", event, group];
  return Object.keys(hooks).length > 1 ? ["hooks", event] : ["hooks"];
}

function insert(text: string, place: JSONPath, value: unknown): string {
  const indent = text.match(/^[ \t]+(?=")/m)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  return applyEdits(text, modify(text, place, value, { formattingOptions }));
}

/** jsonc-parser's own removal breaks a list whose bracket follows its last item at once, and drops nearby comments. */
function remove(text: string, place: JSONPath): string {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  const value = tree && findNodeAtLocation(tree, place);
  const node = value?.parent?.type === "property" ? value.parent : value;
  if (!node) throw usageError(`the settings have "${place.join(".")}" twice; remove one`);
  const siblings = node.parent?.children ?? [];
  const beforeComma = siblings[siblings.indexOf(node) - 1] ?? node;
  const scanner = createScanner(text, true);
  scanner.setPosition(beforeComma.offset + beforeComma.length);
  scanner.scan();
  const comma = scanner.getTokenOffset();
  const end = node.offset + node.length;
  const start = /^,?\r?\n/.test(text.slice(end)) ? text.slice(0, node.offset).trimEnd().length : node.offset;
  const commas = text[comma] === "," ? [{ offset: comma, length: 1, content: "" }] : [];
  return applyEdits(text, [{ offset: start, length: end - start, content: "" }, ...commas]);
}
