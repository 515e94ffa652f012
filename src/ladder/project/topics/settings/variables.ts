import { squash, words } from "../../question/words.ts";
import { isConfigCode, type Setting, settingsIn } from "../../sources/settings.ts";
import { isCode, isDotenv } from "../../tree/paths.ts";
import { escapePattern, type Tree } from "../../tree/tree.ts";

const VARIABLE = /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/;

/** The settings behind an environment variable that no file assigns under its own name. */
export function behindVariable(name: string, tree: Tree): Setting[] {
  if (!VARIABLE.test(name) || tree.filesWith(`\\b${name}\\b`, "*").length === 0) return [];
  const nested = nestedKeys(name, tree);
  return nested.length > 0 ? nested : confirmedExamples(name, tree);
}

/** Many loaders spell a path as a variable: `APP_WEB_MAX_SIZE` is `maxSize` under `web`, after a prefix of one word. */
function nestedKeys(name: string, tree: Tree): Setting[] {
  const parts = name.split("_");
  const leaves = parts.slice(1).map((_, start) => parts.slice(start + 1).join("[_-]?"));
  const isConfig = (file: string): boolean => !isCode(file) || isConfigCode(file);
  const spellings = [parts, parts.slice(1)].map((each) => squash(each.join("")));
  return settingsIn(tree, `(?i)\\b(${leaves.join("|")})\\b`, isConfig).filter(({ keys }) => {
    const path = keys.map((key) => squash(key.replace(/(?<=.)(Config|Conf|Options|Settings)$/, "")));
    return path.slice(0, -1).some((_, start) => spellings.includes(path.slice(start).join("")));
  });
}

/** `# LIMIT=120` in an env template may be a mere example. It is the default when the code says 120 of that key too. */
function confirmedExamples(name: string, tree: Tree): Setting[] {
  const commented = new RegExp(`^# *${name}=["']?(\\d+|true|false)["']? *$`, "gm");
  const examples = tree.listed.filter(isDotenv).flatMap((file) => tree.scan(file, commented));
  return examples.flatMap(({ groups: [value = ""] }) =>
    tree
      .search(`(?i)^\\s*${escapePattern(name)}\\b.*, *${value}[,;)]*$`, "*")
      .filter(({ file }) => isCode(file) && isConfigCode(file))
      .map(({ file, line }) => ({
        keys: [name],
        value,
        file,
        line,
        text: `${name} = ${value}`,
        rank: 0,
        labels: words(name),
      })),
  );
}
