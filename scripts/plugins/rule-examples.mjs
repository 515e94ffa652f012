/** A rule's examples serve the tests and the manual. Formatted code closes the property at the indent that opened it. */
export function withoutExamples(file, source) {
  if (!file.includes("/src/gate/rules/")) return source;
  return source.replace(/^( +)examples: \{(?:.*\},|\n(?:\1 .*\n)+\1\},)$/gm, "");
}
