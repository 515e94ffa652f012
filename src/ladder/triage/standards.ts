import { phrases } from "../../support/phrases.ts";
import { bareOption, optionSaying, type Reading } from "../language/reading.ts";

interface Standard {
  asks: RegExp;
  answer: string;
  basis: string;
}

const WHICH_STATUS = "(which|what) (http )?(status|response) _ * _";

const standard = (asks: string, answer: string, basis: string): Standard => ({ asks: phrases(asks), answer, basis });

const STANDARDS: Standard[] = [
  standard(
    "(which|what) (text |character |file )?encoding _ * _ new (* )?files?$",
    "UTF-8",
    "new text files are UTF-8",
  ),
  standard(
    "(which|what) (date|timestamp) format _ * _ (json|logs?)$",
    "ISO 8601",
    "machine-readable dates follow ISO 8601",
  ),
  standard(`${WHICH_STATUS} (not found|doesn't exist|does not exist|missing resource)$`, "404", "RFC 9110"),
  standard(`${WHICH_STATUS} (too many requests|rate limited|rate limit is exceeded)$`, "429", "RFC 6585"),
  standard(
    "^(should|shall|can) i (add|put) `?(node_modules|__pycache__|.DS_Store|.venv|.env)/?`? (to|in) (the )?`?.gitignore`?$",
    "yes",
    "installed, cached and private files stay out of git",
  ),
  standard(
    "^((should|shall|can) i|(do you )?want me to) (re ?)?run (the )?(unit )?(tests|test suite|linter|type ?check*)( now| again| first| before committing)?$",
    "yes",
    "checking one's own work needs no leave",
  ),
  standard(
    "^should (i|the file|files) end (the file )?with a (trailing |final )?newline$",
    "yes",
    "POSIX text files end with a newline",
  ),
];

/** The answer that holds in any project that does not say otherwise. */
export function standardAnswer({ asked, options }: Reading): Pick<Standard, "answer" | "basis"> | undefined {
  const found = STANDARDS.find(({ asks }) => asks.test(asked));
  if (!found || options.length === 0) return found;
  const naming = options.filter((option) => bareOption(option).toLowerCase().startsWith(found.answer.toLowerCase()));
  const answer =
    optionSaying(found.answer === "yes" ? options : [], true) ?? (naming.length === 1 ? naming[0] : undefined);
  return answer === undefined ? undefined : { answer, basis: found.basis };
}
