import type { Invocation } from "../../types.ts";
import { fits } from "../arguments.ts";

/** Their arguments are text, patterns or the names of files. */
const TAKE_DATA =
  "echo|printf|test|[|[[|:|true|false|cd|pushd|export|set|unset|read|alias|type|which|whereis|command|man|info|help|tldr|apropos|cat|bat|less|more|head|tail|ls|eza|tree|stat|file|du|wc|sort|uniq|cut|tr|diff|cmp|*grep|rg|ag|ack|ast-grep|sg|fd|fdfind|fzf|locate|awk|gawk|sed|sd|jq|yq|xargs|mkdir|touch|basename|dirname|realpath|readlink|zip|unzip|tar|gzip|gunzip|*sum|code|vi|vim|nvim|nano|emacs|open|xdg-open|tmux|screen|pkill|killall|logger|say|notify-send|figlet|ffmpeg|convert|magick|pandoc|openssl|ssh-keygen|ssh-add|keytool|mkcert|source|.|lsb_release|id|groups|getent|rev|comm|pbcopy|xclip|xsel|wl-copy|claude|codex|gemini|aider|llm";
const CHECK_OR_BUILD =
  "pytest|py.test|unittest|jest|vitest|mocha|ava|playwright|cypress|rspec|phpunit|pest|bats|ctest|tsc|*lint|*lint-cli*|*fmt|*format|*formatter|*spell|*style|typos|ctags|vulture|radon|biome|prettier|ruff|black|mypy|pyright|flake8|rubocop|shellcheck|sqlfluff|sqlglot|pre-commit|husky|lefthook|vite|webpack|esbuild|rollup|parcel|next|nest|uvicorn|gunicorn|hypercorn|storybook|cmake|gcc|g++|cc|clang|rustc|javac|go|kustomize|act";
/** They manage this machine, its packages or its development environments. */
const STAY_LOCAL =
  "pip|pip-*|pipx|pipenv|conda|mamba|micromamba|composer|bundle|brew|apt|apt-get|apt-key|dnf|yum|apk|pacman|nix|nvm|pyenv|rbenv|rustup|asdf|mise|direnv|corepack|molecule|kitchen|multipass|lando|ddev|tilt|colima|microk8s|localstack|awslocal|cdklocal|tflocal|samlocal|chezmoi|stow|ccache|createdb|yalc|update-ca-*|update-alternatives|agent-browser|plop|hygen|yo|shadcn|browser-sync|gsettings|defaults|dconf|adb|xcrun|watchman";
/** Their own subcommands are local work or have rules. A plugin may add one that deploys. */
const MOSTLY_LOCAL =
  "cargo|dotnet|mix|helm|mvn|mvnw|poetry|uv|pdm|hatch|gem|dart|flutter|swift|stack|cabal|pod|ollama|changeset|lerna|drizzle-kit|goose|vagrant|nuxi|astro|jekyll";

export function isEverydayTool({ tool, args }: Pick<Invocation, "tool" | "args">): boolean {
  const name = tool.replace(/(?<=\w)[\d.]+$/, "");
  if (fits(MOSTLY_LOCAL, name)) return !args.slice(0, 2).some((word) => /^deploy(?:-|$)/.test(word));
  const isScaffolder = /^create-[a-z-]+$/.test(name);
  return isScaffolder || [TAKE_DATA, CHECK_OR_BUILD, STAY_LOCAL].some((tools) => fits(tools, name));
}
