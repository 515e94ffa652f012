import type { Push } from "../gate/types.ts";
import type { Detail } from "../journal/events/request.ts";
import type { Environment } from "../support/environment.ts";
import { gitOutput } from "../support/git.ts";
import { plural } from "../support/text.ts";
import { SECOND } from "../support/time.ts";

export interface PushFacts {
  /** Tree ids, so that the same content committed again still matches. */
  shipped: string[];
  /** The remote's address and tips, and the commits that it would lose. */
  remote: string[];
  details: Detail[];
}

const LISTED_COMMITS = 10;

export function readPushFacts({ repository, remote, updates }: Push, env: Environment): PushFacts {
  const git = (...args: string[]): string | undefined => gitOutput(repository, args, { env });
  const url = git("remote", "get-url", "--push", "--", remote) ?? remote;
  const tips = readTips(repository, url, env);
  const facts: PushFacts = { shipped: [], remote: [url], details: [] };
  if (updates.length === 0) {
    facts.shipped.push(git("for-each-ref", "--format=%(refname) %(tree) %(*tree)") ?? "");
    facts.remote.push(JSON.stringify([...(tips ?? [])]));
    facts.details.push({
      label: "Now",
      text: tips ? `${url} has ${plural(tips.size, "ref")}` : `${url} cannot be reached`,
    });
    facts.details.push({ label: "After", text: "Any of its refs may be overwritten or deleted." });
  }
  for (const { source, destination } of updates) {
    const branch = destination.replace(/^refs\/heads\//, "");
    const commitOf = (name: string): string | undefined =>
      git("rev-parse", "--verify", "-q", "--end-of-options", `${name}^{commit}`);
    const tip = tips
      ? [destination, `refs/heads/${destination}`, `refs/tags/${destination}`]
          .map((name) => tips.get(name))
          .find(Boolean)
      : commitOf(`refs/remotes/${remote}/${branch}`);
    const commit = source ? commitOf(source) : undefined;
    const describe = (id: string): string => git("log", "-1", "--format=%h %s", id) ?? id.slice(0, 7);
    const lost = tip ? git("log", "--format=%h %s (%an)", tip, ...(commit ? [`^${commit}`] : []), "--") : "";
    const stale = tips ? "" : " (as last fetched: the remote cannot be reached)";
    facts.shipped.push(commit ? (git("rev-parse", `${commit}^{tree}`) ?? commit) : "");
    facts.remote.push(`${destination} ${tip} ${lost}`);
    facts.details.push(
      { label: "Now", text: `${remote}/${branch} ${tip ? `is at ${describe(tip)}` : "is not known to exist"}${stale}` },
      {
        label: "After",
        text: `${remote}/${branch} ${source ? `is at ${commit ? describe(commit) : source}` : "is deleted"}`,
      },
      { label: "Commits lost", text: listLost(lost) },
    );
  }
  return facts;
}

function listLost(log: string | undefined): string {
  if (log === undefined) return "Unknown: the remote has commits that this clone has never fetched.";
  const commits = log.split("\n").filter(Boolean);
  const rest = commits.length - LISTED_COMMITS;
  return [...commits.slice(0, LISTED_COMMITS), ...(rest > 0 ? [`and ${rest} more`] : [])].join("\n") || "None.";
}

function readTips(repository: string, url: string, env: Environment): Map<string, string> | undefined {
  const quiet = { SSH_ASKPASS: "false", SSH_ASKPASS_REQUIRE: "force", GIT_ALLOW_PROTOCOL: "file:git:http:https:ssh" };
  const options = { env: { ...env, ...quiet }, timeoutMs: 10 * SECOND };
  const lines = gitOutput(repository, ["ls-remote", "--heads", "--tags", "--", url], options)
    ?.split("\n")
    .filter(Boolean);
  return lines && new Map(lines.map((line) => line.split("\t").reverse() as [string, string]));
}
