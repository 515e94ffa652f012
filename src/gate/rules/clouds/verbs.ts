import { fits } from "../arguments.ts";
import { verbOf } from "../guess/vocabulary.ts";
import type { Call } from "../rule.ts";

const READS =
  "list|list-*|ls|describe|show|show-*|get|get-*|view|info|read|tail|logs|cat|access|print-*|search*|help|ssh|scp|connect|export|wait|browse|what-if|validate|kubeconfig";
const CHANGES =
  "create|create-*|update|update-*|delete|delete-*|rm|destroy|terminate|launch|deploy|patch|set|set-*|add|add-*|remove|remove-*|replace|resize|restart|reboot|reset|start|stop|suspend|resume|upgrade|rollback|promote|migrate|scale|swap|failover|restore|import|enable|disable|attach*|detach*|apply|execute|deallocate|redeploy|up|purge|invoke|drain|config-zip|rebuild|poweroff|power-off|power-cycle|shutdown|push|restage|submit|cancel|move|rotate*|renew|regenerate|schedule-*|cordon|rollout|restart-*|start-*|stop-*|sync|undelete|abandon-*|recreate*";

/** A cloud command is a path of groups and then a verb. A group may be named like a verb, as in `deploy releases list`. */
export function changesCloud({ args }: Call): boolean {
  const verbs = args.operands.filter((word) => fits(READS, word) || fits(CHANGES, word));
  const verb = args.operands[0] === "deploy" ? verbs.at(-1) : verbs[0];
  if (verb !== undefined) return fits(CHANGES, verb);
  return args.is("** jobs|workflows run") || verbOf(args.certainOperands.slice(1))?.kind === "changes";
}
