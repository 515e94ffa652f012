import type * as Yaml from "yaml";

/** The yaml package, loaded at first use: it takes longer to load than a whole hook call may. */
export function yaml(): typeof Yaml {
  return process.getBuiltinModule("node:module").createRequire(import.meta.filename)("yaml");
}

/** YAML as people save and paste it. The parser takes no lone CR for a line's end, and no no-break space for a space. */
export function tidyYaml(text: string): string {
  return text.replaceAll("\r\n", "\n").replaceAll("\r", "\n").replaceAll("\u00a0", " ");
}
