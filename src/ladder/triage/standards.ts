import { bareOption, optionSaying, type Reading } from "../language/reading.ts";

interface Standard {
  asks: RegExp;
  answer: string;
  basis: string;
}

const STATUS = "\\b(?:which|what) (?:http )?(?:status|response) (?:code )?.{0,60}";

const STANDARDS: Standard[] = [
  {
    asks: /\b(?:which|what) (?:text |character |file )?encoding\b.{0,30}\bnew (?:\w+ )?files?\W*$/i,
    answer: "UTF-8",
    basis: "new text files are UTF-8",
  },
  {
    asks: /\b(?:which|what) (?:date|timestamp) format\b.{0,40}\b(?:json|logs?)\W*$/i,
    answer: "ISO 8601",
    basis: "machine-readable dates follow ISO 8601",
  },
  {
    asks: new RegExp(`${STATUS}\\b(?:not found|does(?:n['’]t| not) exist|missing resource)\\W*$`, "i"),
    answer: "404",
    basis: "RFC 9110",
  },
  {
    asks: new RegExp(`${STATUS}\\b(?:too many requests|rate[- ]limit(?:ed| is exceeded))\\W*$`, "i"),
    answer: "429",
    basis: "RFC 6585",
  },
  {
    asks: /^(?:should|shall|can) i (?:add|put) `?(?:node_modules|__pycache__|\.DS_Store|\.venv|\.env)\/?`? (?:to|in) (?:the )?`?\.gitignore\W*$/i,
    answer: "yes",
    basis: "installed, cached and private files stay out of git",
  },
  {
    asks: /^(?:(?:should|shall|can) i|(?:do you )?want me to) (?:re-?)?run (?:the )?(?:unit )?(?:tests|test suite|linter|type ?check(?:er)?)(?: now| again| first| before committing)?\W*$/i,
    answer: "yes",
    basis: "checking one's own work needs no leave",
  },
  {
    asks: /^should (?:i|the file|files) end (?:the file )?with a (?:trailing |final )?newline\W*$/i,
    answer: "yes",
    basis: "POSIX text files end with a newline",
  },
];

/** The answer that holds in any project that does not say otherwise. */
export function standardAnswer({ asked, options }: Reading): Pick<Standard, "answer" | "basis"> | undefined {
  const standard = STANDARDS.find(({ asks }) => asks.test(asked));
  if (!standard || options.length === 0) return standard;
  const naming = options.filter((option) => bareOption(option).toLowerCase().startsWith(standard.answer.toLowerCase()));
  const answer =
    optionSaying(standard.answer === "yes" ? options : [], true) ?? (naming.length === 1 ? naming[0] : undefined);
  return answer === undefined ? undefined : { answer, basis: standard.basis };
}
