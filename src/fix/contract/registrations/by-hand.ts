import { callOf } from "../calls.ts";
import { stringValue } from "../spell.ts";
import { type Declaration, declared } from "../surface.ts";
import type { Syntax } from "../syntax.ts";

const FLAG = /^(--[a-z][\w-]*=?|-[a-z])$/i;
const ROUTE = /^\/([\w{:.]|$)/;
const COMMAND = /^\w[\w:-]*$/;
const REQUEST_PATH =
  /\b(req|request|r|url|self|ctx)\.(url\.)?(url|uri|path|pathname|path_info)\b|^pathname$|REQUEST_URI|PATH_INFO/i;
const FIRST_ARGUMENT = /^([\w.]+\.|\$)?(argv|args)(\[\d\]|\.(first|shift|get\(\d\)))|^\$?(sub_?command|subcmd)$/i;
const TEST_METHOD = /^(includes?|indexOf|contains|has|equals\w*|starts_?with|HasPrefix|in_array|delete)$/i;
/** What may lie between a literal and the test that it is part of. */
const GROUPING =
  /^(tuple|list|set|array|expression_list|(or_|union_|constant_|case_|literal_)?pattern|match_pattern|match_condition_list|argument|parenthesized_expression)$/;
const CASE =
  /^(switch_case|expression_case|switch_label|switch_section|switch_expression_arm|case_statement|case_clause|match_arm|match_conditional_expression|when)$/;
const SWITCH = [
  "switch_statement",
  "switch_expression",
  "expression_switch_statement",
  "match_statement",
  "match_expression",
  "case",
];

/** Options, subcommands and routes of a program that uses no library for them, and compares strings itself. */
export function dispatchedByHand(literal: Syntax): Declaration[] {
  const text = stringValue(literal);
  if (text === undefined || !/^[-/\w]\S{0,100}$/.test(text)) return [];
  const subjects = comparedWith(literal);
  if (subjects.length === 0) return [];
  if (FLAG.test(text)) return [declared(`option ${text}`, "")];
  const isAbout = (subject: RegExp): boolean => subjects.some((each) => subject.test(each));
  if (ROUTE.test(text)) return isAbout(REQUEST_PATH) ? [declared(`route ${text}`, "")] : [];
  return COMMAND.test(text) && isAbout(FIRST_ARGUMENT) ? [declared(`command ${text}`, "")] : [];
}

/** The code that a literal is tested against, if it is part of a test. */
function comparedWith(literal: Syntax): string[] {
  let operand = literal;
  while (operand.parent && GROUPING.test(operand.parent.type)) operand = operand.parent;
  const test = operand.parent;
  if (!test) return [];
  if (test.has("==", "===", "!=", "!==", "in", "not in") && /^(binary|comparison)/.test(test.type))
    return test.parts.filter((part) => part !== operand).map(({ text }) => text);
  const isResult = test.children.slice(0, test.children.indexOf(operand)).some((child) => child.is("=>"));
  if (CASE.test(test.type) && !isResult) return [test.closest(...SWITCH)?.parts[0]?.text.replace(/^\(|\)$/g, "") ?? ""];
  const call = callOf(test.parent) ?? callOf(test);
  return call && TEST_METHOD.test(call.name) ? [`${call.receiver}.`, ...call.args.map(({ text }) => text)] : [];
}
