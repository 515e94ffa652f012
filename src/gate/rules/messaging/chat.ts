import { listed, postRule } from "../kinds.ts";
import type { Family } from "../rule.ts";
import { publicDestination } from "../targets/destination.ts";

export const chat: Family = listed(
  [
    postRule({
      id: "chat.send",
      reason: "Sends a message or a post that other people will read.",
      commands: {
        slack: ["chat send|update", "file upload"],
        slackcat: ["**"],
        "telegram-send": ["**"],
        "discord.sh": ["**"],
        "matrix-commander": ["**"],
        apprise: ["**"],
        "signal-cli": ["send"],
        ntfy: ["publish|pub|send|trigger"],
        mmctl: ["post create"],
        "zulip-send": ["**"],
        twilio: ["api:*:messages:create|api:*:calls:create|email:send"],
        himalaya: ["message|template send|reply|forward"],
        toot: ["post|reblog|upload"],
        t: ["update|reply|dm|retweet"],
        twurl: ["** */update.json|*/tweets|*/new.json"],
        bsky: ["post|repost"],
        pastebinit: ["**"],
        gist: ["**"],
        asciinema: ["upload"],
        jira: ["issue create", "issue comment add"],
      },
      when: ({ tool, args }) => tool !== "twurl" || args.has("-d", "--data", "-X"),
      unless: ["--list", "--listen", "--configure"],
      target: (call) => publicDestination(call),
      examples: {
        gated: ["toot post Shipped", "twilio api:core:messages:create --to +15550100 --body Hello"],
        allowed: ["toot timeline", "twilio api:core:messages:list", "ntfy publish http://localhost:8080/builds Done"],
      },
    }),
    postRule({
      id: "blog.publish",
      commands: { wp: ["post create|update"] },
      when: ({ args }) => args.value("--post_status") === "publish",
      examples: { gated: ["wp post create --post_status=publish"], allowed: ["wp post create --post_status=draft"] },
    }),
    postRule({
      id: "tunnel.open",
      reason: "Opens a local port to the whole internet.",
      commands: {
        ngrok: ["http|tcp|tls|start"],
        tailscale: ["funnel"],
        localtunnel: ["$"],
        cloudflared: ["tunnel $", "tunnel run"],
      },
      when: ({ args }) => !args.is("funnel status|reset|off"),
      examples: { gated: ["ngrok http 3000"], allowed: ["tailscale funnel status"] },
    }),
  ],
  { readOnly: ["timeline", "notifications", "thread", "tui"] },
);
