import { MASK, redact } from "../support/redact.ts";
import { asksForSecret, namesSecret } from "./secret-question.ts";

/** What follows "is" or a colon and ends the clause: "the admin password is hunter2". */
const STATED_VALUE =
  /((?:\b(?:is|are|was)|[:=：—]| -|это|是|为)\s*)[^\s,;，。]+?(?=[.]?(?:$|[,;，。]|\.\s| \(| (?:for|on|in|and) ))/gi;
/** A quoted word, a `user/password` pair, or a word that mixes letters with digits or signs. */
const UNUSUAL_WORD = /[`"'][^\s`"']+[`"']|\w+ ?\/ ?\w+(?![\w/.])|(?=\S*[a-z])[\w-]*[\d!@#$%^&*+][\w!@#$%^&*+=-]*/gi;
const VARIABLE_OR_STORE = /^\W*(?:[A-Z][A-Z\d]*(?:_[A-Z\d]+)+|1Password|2FA|OAuth2|Auth0|Argon2\w*|S3|k8s|base64)\W*$/;

/** People note secrets in prose, where `redact` sees no assignment. An entry that names one shows no value. */
export function maskSecrets(text: string, question = ""): string {
  if (asksForSecret(question)) return MASK;
  if (!namesSecret(text)) return redact(text);
  return redact(text)
    .replace(STATED_VALUE, (stated, lead: string) =>
      VARIABLE_OR_STORE.test(stated.slice(lead.length)) ? stated : `${lead}${MASK}`,
    )
    .replace(UNUSUAL_WORD, (word) => (VARIABLE_OR_STORE.test(word) ? word : MASK));
}
