#!/bin/sh
# Runs the real agent CLIs against a scripted model, with an empty environment and no network but loopback.
# Arguments go to vitest. DR_HOSTS_CACHE moves the folder that holds the hosts, which takes about 800 MB.
set -eu
cd "$(dirname "$0")/../.."
cache=${DR_HOSTS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/dr-auto-test-hosts}
PATH=$PATH:/usr/sbin:/sbin

for tool in unshare ip script; do
  command -v "$tool" >/dev/null || { echo "the host tests need Linux with $tool (util-linux and iproute2)" >&2; exit 1; }
done

# Prints the folder of one pinned package, installing it first if it is not there.
installed() {
  folder=$cache/$(basename "$1")-$2
  if [ ! -e "$folder/.complete" ]; then
    npm install --ignore-scripts --no-audit --no-fund --prefix "$folder" "$1@$2" >&2 || return 1
    touch "$folder/.complete"
  fi
  echo "$folder/node_modules"
}
claude=$(installed @anthropic-ai/claude-code 2.1.358)
codex=$(installed @openai/codex 0.177.3)
gemini=$(installed @google/gemini-cli 0.72.0)

# A normal user is root only long enough to bring loopback up.
if [ "$(id -u)" = 0 ]; then as_root= as_self=; else
  as_root=--map-root-user as_self="unshare --map-user=$(id -u) --map-group=$(id -g)"
fi
exec unshare --net $as_root sh -c 'ip link set lo up && exec "$@"' sh $as_self env -i PATH=/usr/bin:/bin NO_COLOR=1 \
  CLAUDE_PROGRAM="$claude/@anthropic-ai/claude-code-linux-$(node -p process.arch)/claude" \
  CODEX_PROGRAM="$codex/.bin/codex" GEMINI_PROGRAM="$gemini/.bin/gemini" \
  "$(node -p process.execPath)" node_modules/vitest/vitest.mjs run --config test/real-hosts/vitest.config.ts "$@"
