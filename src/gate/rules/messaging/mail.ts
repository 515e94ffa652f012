import { fits } from "../arguments.ts";
import { postRule } from "../kinds.ts";
import type { Call, Family } from "../rule.ts";
import { isLoopback } from "../targets/names.ts";

const READERS = "mail|mailx|s-nail|mutt|neomutt";
const READING_FLAGS = ["-bp", "-bv", "-bi", "-H", "--serverinfo", "--pretend", "--quit-after", "--dump-mail"];

function recipients({ tool, args }: Call): string | undefined {
  if (args.raw.some((word) => READING_FLAGS.includes(word))) return undefined;
  const server = args.value("--server", "--host", ...(tool === "swaks" ? ["-s"] : []));
  if (server !== undefined && isLoopback(server)) return undefined;
  const named = [...args.values("--to"), ...args.operands];
  if (named.length > 0) return named.join(", ");
  // With no recipient, a mail reader only opens the mailbox.
  return args.has("-t") || !fits(READERS, tool) ? "the recipients in the message" : undefined;
}

export const mail: Family = {
  tools: ["mail", "mailx", "s-nail", "mutt", "neomutt", "sendmail", "msmtp", "ssmtp", "swaks", "sendemail", "mpack"],
  valueFlags: ["-s", "--subject", "-a", "-A", "-r", "-f", "-F", "--from", "--to", "--server", "--body", "--header"],
  rules: [
    postRule({
      id: "mail.send",
      reason: "Sends mail, which cannot be called back.",
      target: recipients,
      examples: {
        gated: ["echo Hello | mail -s Invoice ann@acme.com", "sendmail -t < message.eml"],
        allowed: ["sendmail -bp", "swaks --to ann@acme.com --server localhost:1025"],
      },
    }),
  ],
};
