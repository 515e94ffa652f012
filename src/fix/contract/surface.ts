/** Something that a file declares. */
export interface Declaration {
  name: string;
  /** What users rely on, spelled the same for as long as that stays the same. */
  shape: string;
  /** One that is not public still counts when a public one beside it, or a member of that, mentions its name. */
  isPublic: boolean;
  members?: Declaration[];
}

/** The shapes of each public name. A name has several when it is overloaded or declared in parts. */
export type Surface = Map<string, Set<string>>;

/** A file that its own format rejects. */
export class Unreadable extends Error {}

const NAMESPACE = "the namespace";
// Tokens are spaced, so a name that touches `/`, `-` or the like is inside a string. `a . b` and `b :` do not refer to b.
const MENTION = /(?<![\p{L}\p{N}_$/:<[-]|(?<!\.)\. )[\p{L}_$][\p{L}\p{N}_$]*(?![\p{L}\p{N}_$]|( \?)? :(?!:))/gu;

export function declared(name: string, shape: string, isPublic = true, members?: Declaration[]): Declaration {
  return { name, shape, isPublic, members };
}

/** The package or namespace of a file's declarations. It matters only while one of those is public. */
export function namespaceOf(name = ""): Declaration {
  return declared(NAMESPACE, `/${name}`);
}

export function surfaceOf(declarations: Declaration[]): Surface {
  const surface: Surface = new Map();
  collect(declarations, "", surface);
  if (surface.size === 1) surface.delete(NAMESPACE);
  return surface;
}

/** Each difference in words, such as "`retry` changed". A member is not listed when its owner came or went. */
export function differences(before: Surface, after: Surface): string[] {
  const removed = outermost([...before.keys()].filter((name) => !after.has(name)));
  const added = outermost([...after.keys()].filter((name) => !before.has(name)));
  const changed = [...before].filter(([name, shapes]) => !sameShapes(shapes, after.get(name) ?? shapes));
  // The namespace comes with a file's first public name and goes with its last, and then is no news.
  const isNews = (name: string): boolean => name !== NAMESPACE || (before.size > 0 && after.size > 0);
  return [
    ...removed.filter(isNews).map((name) => `\`${name}\` was removed`),
    ...added.filter(isNews).map((name) => `\`${name}\` was added`),
    ...changed.map(([name]) => `\`${name}\` changed`),
  ];
}

/** Adds what is public or reachable to `surface`, and returns the names that it mentions. */
function collect(declarations: Declaration[], owner: string, surface: Surface): Set<string> {
  const hidden = new Map<string, Declaration[]>();
  const reached: Declaration[] = [];
  for (const item of declarations) {
    if (item.isPublic) reached.push(item);
    else hidden.set(item.name, [...(hidden.get(item.name) ?? []), item]);
  }
  const mentioned = new Set<string>();
  for (const { name, shape, members = [] } of reached) {
    const path = owner + name;
    surface.set(path, (surface.get(path) ?? new Set<string>()).add(shape));
    for (const word of [...(shape.match(MENTION) ?? []), ...collect(members, `${path}.`, surface)]) {
      mentioned.add(word);
      reached.push(...(hidden.get(word) ?? []));
      hidden.delete(word);
    }
  }
  return mentioned;
}

function outermost(names: string[]): string[] {
  let owner: string | undefined;
  return names.filter((name) => {
    if (owner !== undefined && name.startsWith(`${owner}.`)) return false;
    owner = name;
    return true;
  });
}

function sameShapes(first: Set<string>, second: Set<string>): boolean {
  return first.size === second.size && [...first].every((shape) => second.has(shape));
}
