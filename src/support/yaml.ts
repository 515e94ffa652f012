import type * as Yaml from "yaml";

/** The yaml package, loaded at first use: it takes longer to load than a whole hook call may. */
export function yaml(): typeof Yaml {
  return process.getBuiltinModule("node:module").createRequire(import.meta.filename)("yaml");
}
