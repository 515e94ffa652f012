import { callOf } from "../../calls.ts";
import { isFunction } from "../../essence.ts";
import { stringValue } from "../../spell.ts";
import { type Declaration, declared } from "../../surface.ts";
import type { Syntax } from "../../syntax.ts";
import { describe, objectMember } from "./shapes.ts";

/** `a.b.c = value`, or a call of `Object` that has the same effect. */
interface Assignment {
  path: string[];
  value: Syntax | undefined;
}

const GLOBAL_OBJECTS = new Set(["window", "globalThis", "global"]);

/** What a file publishes by assignment, wherever in the file that happens. */
export function commonJsExports(nodes: Syntax[]): { node: Syntax; declarations: Declaration[] }[] {
  return nodes.flatMap((node) => {
    const declarations = assignmentsIn(node).flatMap((assignment) => exportedBy(assignment, node));
    return declarations.length > 0 ? [{ node, declarations }] : [];
  });
}

/** Members such as `Queue.prototype.push`, which are public when their owner is. */
export function assignedMembers(scope: Syntax): Declaration[] {
  const outsideFunctions = scope.descendants((node) => isFunction(node) || node.field === "body");
  return outsideFunctions.flatMap(assignmentsIn).flatMap(({ path: [owner = "", ...members], value }) => {
    if (members.length === 0) return [describe(owner, value, false)];
    if (members.some((member) => member.startsWith("_") || member === "displayName")) return [];
    const isPublic = scope.parts.some((statement) => aliasesExports(statement, owner) || exportsName(statement, owner));
    return [declared(owner, "", isPublic, [describe(members.join("."), value, true)])];
  });
}

/** True for the value in `var app = module.exports = {}` or `const api = exports`. */
export function isExportAlias(value: Syntax | undefined): boolean {
  if (!value) return false;
  if (value.is("parenthesized_expression")) return isExportAlias(value.parts[0]);
  if (value.is("assignment_expression")) return value.parts.some(isExportAlias);
  return value.text === "exports" || value.text === "module.exports";
}

function aliasesExports(statement: Syntax, name: string): boolean {
  return statement
    .ofType("variable_declarator")
    .some((each) => each.name === name && isExportAlias(each.child("value")));
}

function exportsName(statement: Syntax, name: string): boolean {
  if (!statement.is("export_statement")) return false;
  return statement.parts.some((part) =>
    [part, ...part.ofType("variable_declarator")].some((each) => each.name === name),
  );
}

function exportedBy({ path, value }: Assignment, node: Syntax): Declaration[] {
  const [first = "", ...rest] = path[0] === "module" ? path.slice(1) : path;
  const name = rest.join(".");
  const isGlobal = GLOBAL_OBJECTS.has(first) && rest.length === 1 && !name.startsWith("_");
  if (isGlobal && !node.closest("function_declaration", "method_definition"))
    return [describe(path.join("."), value, true)];
  if (first !== "exports" || name === "__esModule" || isExportAlias(value)) return [];
  if (name) return [describe(name, value, true)];
  return value?.is("object") ? value.parts.map(objectMember) : [describe("module.exports", value, true)];
}

function assignmentsIn(node: Syntax): Assignment[] {
  if (node.is("assignment_expression")) return [{ path: pathOf(node.child("left")), value: node.child("right") }];
  const call = callOf(node);
  if (call?.receiver !== "Object") return [];
  const [target, ...rest] = call.args;
  const path = pathOf(target);
  if (call.name === "defineProperty") return [{ path: [...path, keyName(rest[0])], value: rest[1] }];
  if (call.name !== "assign" && call.name !== "defineProperties") return [];
  return rest.flatMap((source) => {
    if (!source.is("object")) return [{ path: [...path, `...${source.text}`], value: source }];
    return source.parts.map((member) => ({
      path: [...path, objectMember(member).name],
      value: member.child("value") ?? member,
    }));
  });
}

function pathOf(target: Syntax | undefined): string[] {
  if (target?.is("member_expression")) return [...pathOf(target.child("object")), target.child("property")?.text ?? ""];
  if (target?.is("subscript_expression")) return [...pathOf(target.child("object")), keyName(target.child("index"))];
  return [target?.text ?? ""];
}

function keyName(key: Syntax | undefined): string {
  return stringValue(key) ?? `[${key?.text}]`;
}
