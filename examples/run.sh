#!/bin/sh
# Runs the shop's long task in a new temporary workspace, through the real commands.
# `run.sh --installed` uses the dr on PATH in place of this checkout's.
set -eu

examples=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d "${TMPDIR:-/tmp}/dr-example.XXXXXX")
unset DATARIM_AUTO_MODE DATARIM_TASK_ID DATARIM_ROOT DATARIM_RUN_ID DATARIM_MEMORY DATARIM_WAIT
export XDG_CONFIG_HOME="$work/config" XDG_STATE_HOME="$work/state" GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_AUTHOR_NAME=example GIT_AUTHOR_EMAIL=example@example.com
export GIT_COMMITTER_NAME=example GIT_COMMITTER_EMAIL=example@example.com

if [ "${1-}" != --installed ]; then
  mkdir "$work/bin"
  for launcher in "$examples"/../bin/*.cjs; do ln -s "$launcher" "$work/bin/$(basename "$launcher" .cjs)"; done
  PATH=$work/bin:$PATH
fi

cp -R "$examples/shop" "$work/shop"
cd "$work/shop"
git init --quiet --bare -b main ../origin.git
git init --quiet -b main
git add --all
git commit --quiet -m "Add orders"
git remote add origin ../origin.git
git push --quiet origin main

show() { printf '\n$ %s\n' "$*"; }

if [ -t 0 ] && [ -t 1 ]; then wait=10m; else wait=0; fi
show "dr-auto \"add CSV export\" --wait $wait -- ./long-task.sh"
status=0
dr-auto "add CSV export" --wait "$wait" -- ./long-task.sh || status=$?

case $status in
  0 | 11) ;;
  10)
    request=$(dr inbox --json | node -p 'JSON.parse(fs.readFileSync(0))[0].id')
    show dr inbox
    dr inbox | cat
    show "dr deny $request --reason \"open a pull request\""
    dr deny "$request" --reason "open a pull request"
    ;;
  *) exit "$status" ;;
esac

show dr-archive
dr-archive
printf '\nThe workspace is kept in %s\n' "$PWD"
