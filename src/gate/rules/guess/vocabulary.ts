import { fits } from "../arguments.ts";

const READS =
  "list|ls|get|show|describe|view|status|info|inspect|read|cat|tail|log|logs|history|search|find|query|select|count|diff|compare|plan|preview|check|checks|verify|validate|lint|audit|scan|doctor|explain|help|version|whoami|ps|top|stats|metrics|events|watch|wait|ping|health|fetch|download|export|dump|retrieve|lookup|print|report|estimate|simulate|balance|quote|browse|open|about|routes|current|pending|summary|analyze|analyse|monitor|dry|dryrun";
/** Work on this machine's own files and settings, whatever environment it is for. */
const LOCAL_WORK =
  "build|compile|bundle|package|pack|generate|gen|render|template|synth|format|fmt|test|tests|bench|init|new|scaffold|login|logout|use|switch|link|pull|clone|serve|completion|convert|encode|decode|decrypt|precompile|typecheck|draft|backup";

export const REMOVES = "delete|del|rm|remove|destroy|drop|purge|wipe|erase|terminate|nuke|prune|teardown|deprovision";
export const SHIPS = "deploy|redeploy|undeploy|rollback|promote|rollout|cutover|failover|ship|golive";
const CHANGES = `${REMOVES}|${SHIPS}|apply|up|down|push|release|publish|unpublish|migrate|upgrade|downgrade|update|patch|put|set|unset|add|create|edit|modify|replace|restart|reboot|reload|start|stop|shutdown|kill|scale|resize|install|uninstall|enable|disable|activate|deactivate|toggle|suspend|pause|resume|drain|evict|revert|restore|reset|flush|clear|truncate|invalidate|sync|import|upload|write|insert|seed|provision|converge|launch|swap|rotate|revoke|renew|regenerate|roll|rekey|reindex|backfill|trigger|execute|cancel|merge|send|post`;

export type VerbKind = "reads" | "local" | "changes";

/** The first verb decides, since later words are names. A few verbs also name groups, as in `deploy list`. */
export function firstVerb(words: readonly string[]): VerbKind | undefined {
  const verbs = words.filter((word) => kindOf(word) !== undefined);
  const [first, second] = verbs;
  if (first === undefined) return undefined;
  const isAdjacent = second !== undefined && words[words.indexOf(first) + 1] === second;
  if (isAdjacent && fits("logs|log|backup|build|package|bundle|template|plan|report|query|events|monitor", first)) {
    return kindOf(second);
  }
  const namesGroup = fits(`${SHIPS}|release|migrate|upgrade|sync|post|push|publish|import|restore|trigger`, first);
  return namesGroup && second !== undefined && kindOf(second) === "reads" ? "reads" : kindOf(first);
}

function kindOf(word: string): VerbKind | undefined {
  if (fits(READS, word)) return "reads";
  if (fits(LOCAL_WORK, word)) return "local";
  return fits(CHANGES, word) ? "changes" : undefined;
}
