import type { Follower } from "./launch.ts";
import { followShell, SHELLS } from "./shells.ts";
import { WRAPPERS } from "./wrappers.ts";

let followers: ReadonlyMap<string, Follower> | undefined;

/** How to find what a tool starts. `python3.12` is looked up as `python`. */
export function followerOf(tool: string): Follower | undefined {
  followers ??= new Map(
    Object.entries({
      ...Object.fromEntries(SHELLS.map((name) => [name, followShell])),
      ...WRAPPERS,
    }),
  );
  return followers.get(tool) ?? followers.get(tool.replace(/[\d.]+$/, ""));
}
