import { isProductionLike } from "../../../workspace/config/vocabulary.ts";
import { shown } from "../files/paths.ts";
import type { Rule } from "../rule.ts";
import { protects } from "./branches.ts";
import { gitCommand, isPush } from "./command.ts";
import { branchOf, describePush, nameUpdate, planPush, pushesToScratch } from "./push-plan.ts";

const PLATFORM = /\b(?:heroku|dokku|scalingo|deis|piku|clever-cloud|wpengine)\b|\.scm\.azurewebsites\.net/;
const REHEARSAL =
  /(?<![a-z])(?:dev|develop|development|test|testing|qa|uat|stage|staging|preview|review|sandbox)(?![a-z])/i;

export const pushRules: readonly Rule[] = [
  {
    id: "git.push.force",
    class: "force-push",
    reason: "Overwrites or deletes a protected branch on the remote, and can lose other people's commits.",
    when: isPush,
    target: (call) => {
      const command = gitCommand(call);
      const { repository } = command;
      const plan = planPush(command);
      const harmful = plan?.updates.filter((update) => {
        const branch = branchOf(update);
        return update.forced && branch !== undefined && protects(repository, plan.remote, branch);
      });
      if (!plan || !harmful?.length || pushesToScratch(plan, command)) return undefined;
      return harmful.map((update) => ({
        target: nameUpdate(plan.remote, update),
        push: describePush(plan, repository),
      }));
    },
    examples: {
      gated: [
        "git push -f origin main",
        "git push origin +HEAD:master",
        "git push origin --delete main",
        "git push --mirror",
        "git switch main && git push --force-with-lease",
        { command: "git push -f origin release/2", policy: { protected_branches: ["release/*"] } },
      ],
      allowed: [
        "git push origin main",
        "git push -f",
        "git push -f origin main:feature/copy",
        "git push -nf origin main",
        "git push origin :feature/old",
      ],
    },
  },
  {
    id: "git.push.deploy",
    class: "prod-deploy",
    reason: "Pushes to a remote that deploys what it receives.",
    when: isPush,
    target: (call) => {
      const command = gitCommand(call);
      const plan = planPush(command);
      if (!plan) return undefined;
      const names = [plan.remote, ...plan.urls].join(" ");
      const isRehearsal = REHEARSAL.test(names) || call.scene.context.policy.non_production.includes(plan.remote);
      const isNamedProduction = !plan.remote.includes("/") && isProductionLike(plan.remote);
      if (!isNamedProduction && (!PLATFORM.test(names.replace(/\bgit(?:hub|lab)\.com\S*/g, "")) || isRehearsal))
        return undefined;
      if (pushesToScratch(plan, command)) return undefined;
      return { target: shown(plan.remote), push: describePush(plan, command.repository) };
    },
    examples: {
      gated: ["git push heroku main", "git push production HEAD:main", "git subtree push -P api heroku main"],
      allowed: ["git push heroku-staging main", "git push upstream feature/work"],
    },
  },
];
