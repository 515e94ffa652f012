import { deployRule, storageRule } from "../kinds.ts";
import type { Call, Family } from "../rule.ts";
import { hostOf, shown, standingOf } from "../targets/names.ts";
import { readFile } from "../targets/settings.ts";

/** The place, when it is on a host that cannot be shown to be anything but production. */
function livePlace(place: string, { scene }: Call): string | undefined {
  const [, host, folder = ""] = /^([^/:]+):(.*)/s.exec(place) ?? [];
  if (host === undefined || /^\/(?:var\/)?tmp(?:\/|$)/.test(folder)) return undefined;
  const hostStanding = standingOf([hostOf(place.includes("://") ? place : host)], scene);
  const standing =
    hostStanding === "unknown" ? standingOf([folder.replace(/^\/(?:home|Users)\/[^/]+/, "")], scene) : hostStanding;
  return standing === "safe" ? undefined : shown(place);
}

function remoteDestination(call: Call): string | undefined {
  return livePlace(call.args.operands.slice(1).at(-1) ?? "", call);
}

const copyRule = deployRule({
  id: "copy.upload",
  reason: "Replaces files on a remote host that may be production.",
  target: remoteDestination,
  examples: {
    gated: ["rsync -az dist/ deploy@web-1:/var/www/", "scp app.jar dev@prod-1:/opt/app/"],
    allowed: ["rsync -azn dist/ web-1:/var/www/", "rsync -az dist/ staging:/var/www/", "scp prod-1:/var/log/app.log ."],
  },
});

export const remoteCopy: Family = {
  tools: ["rsync", "scp"],
  valueFlags: [
    "-e",
    "--rsh",
    "--exclude",
    "--include",
    "--exclude-from",
    "--filter",
    "--rsync-path",
    "--chown",
    "--chmod",
  ],
  helpFlags: ["--help"],
  dryRun: ["-n", "--list-only"],
  shim: { onlyWhen: ["*:*"] },
  rules: [
    copyRule,
    storageRule({
      id: "copy.mirror",
      reason: "Deletes every remote file that the source does not have.",
      when: ({ args }) => args.flags.some(({ name }) => name.startsWith("--del")),
      target: remoteDestination,
      examples: {
        gated: ["rsync -a --delete empty/ nas:/backups/"],
        allowed: ["rsync -a --delete dist/ staging:/var/www/"],
      },
    }),
    storageRule({
      id: "copy.move",
      reason: "Deletes the files from the remote host once they are copied.",
      flags: ["--remove-source-files"],
      target: (call) => call.args.operands.slice(0, -1).flatMap((source) => livePlace(source, call) ?? [])[0],
      examples: {
        gated: ["rsync -a --remove-source-files web-1:/srv/uploads/ uploads/"],
        allowed: ["rsync -a --remove-source-files staging:/srv/uploads/ uploads/"],
      },
    }),
  ],
};

const TRANSFER_CHANGES = /(?:^|[;\n])[ \t]*(?:m?put|m?rm|rmdir|m?delete|rename|mirror\b[^;\n]* (?:-\w*R|--reverse))/;

export const fileTransfer: Family = {
  tools: ["sftp", "lftp", "ftp"],
  valueFlags: ["-e", "-c", "-b", "-u", "-i", "-P", "-p", "-o"],
  rules: [
    deployRule({
      id: "copy.transfer",
      reason: "Replaces files on a remote host that may be production.",
      when: (call) => {
        const batches = call.args.values("-b").map((file) => readFile(call, file));
        return TRANSFER_CHANGES.test([...call.args.values("-e", "-c"), ...batches, call.stdin].join("\n"));
      },
      evidence: { operands: true },
      examples: {
        gated: ["lftp -e 'mirror -R dist /www; quit' ftp.acme.com", "echo 'put a.html' | sftp web-1"],
        allowed: ["lftp -e 'mirror /www copy; quit' ftp.acme.com", "echo 'put a.html' | sftp staging-1"],
      },
    }),
  ],
};
