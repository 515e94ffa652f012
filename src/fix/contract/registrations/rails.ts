import { spell, spellSorted } from "../spell.ts";
import { type Declaration, declared } from "../surface.ts";
import type { Syntax } from "../syntax.ts";

/** Where a request goes is behaviour. Its path, its verbs and the name of its helper are not. */
const TARGET = /^:?(to|controller|action)\b/;

/** Every call in a Rails routes file draws routes, under those of the blocks around it. */
export function railsRoutes(root: Syntax): Declaration[] {
  return drawnIn(root).map((route) => ({ ...route, name: `route ${route.name}` }));
}

function drawnIn(scope: Syntax): Declaration[] {
  return scope.parts.flatMap((node) => {
    if (!node.is("call")) return drawnIn(node);
    const args = node.child("arguments")?.parts ?? [];
    const [first, ...options] = args;
    // In `get "/about" => "pages#about"`, the key is the path.
    const subject = first?.is("pair") && first.parts[0]?.is("string") ? first.parts[0] : first;
    const name = `${node.child("method")?.text} ${spell(subject).replace(/[" ]/g, "")}`.trim();
    const shape = spellSorted(
      options.filter((option) => !TARGET.test(option.text)),
      (inner) => (inner.is("array", "symbol_array") ? symbols(inner) : undefined),
    );
    const block = node.child("block");
    const inside = block ? drawnIn(block) : [];
    return name === "draw" ? inside : [declared(name, `${spell(node.child("receiver"))} ${shape}`, true, inside)];
  });
}

function symbols(list: Syntax): string {
  const names = list.parts.map(({ text }) => text.replace(/^:/, ""));
  return names.sort().join(" ");
}
