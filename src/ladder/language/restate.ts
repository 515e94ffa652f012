const MAX_LENGTH = 400;
const IDENTIFIER = /`[^`\s]+`|\b(?:\w*[A-Za-z\d]_\w+|[A-Za-z]*[a-z][A-Z]\w*|I[A-Z][a-z]{2}\w*)(?![\w/]|\.\w)/g;
/** What may follow the thing that is needed without narrowing it: why the asker wants it. */
const REASON = String.raw`(?:,? (?:so|to|because|before)\b.*| for (?:the|an?|my) (?:\w+ ){0,2}(?:report|notes?|ticket|description|changelog|footer|readme|docs))?`;

/** Whatever it is needed for, there is only one. */
const ONE_PER_CHECKOUT = /^((?:the (?:\w+ ){1,2}of )?(?:the current (?:commit|branch)|HEAD)(?:'s)?(?: \w+)?) for .*/;

/** Gives the asking sentence its subject back, from the sentence before it. */
type Restatement = (asking: string, previous: string) => string | undefined;

/** "I need the commit id for the report. What is it?" */
const neededThing: Restatement = (asking, previous) => {
  if (!/^(?:what(?:'s| is) (?:it|that)|which (?:one )?is it)\W*$/i.test(asking)) return undefined;
  const needed = new RegExp(`^I (?:need|want|forgot)(?: to know)? (the .+?)${REASON}\\W*$`, "i").exec(previous)?.[1];
  return needed && `What is ${needed.replace(ONE_PER_CHECKOUT, "$1")}?`;
};

/** "I'd like to reuse normalize_url. Where does it live?" */
const onlyIdentifier: Restatement = (asking, previous) => {
  const [name, ...others] = new Set(previous.match(IDENTIFIER));
  if (!name || others.length > 0) return undefined;
  const asksForDefinition =
    /^(?:where|(?:which|what) (?:source )?(?:file|module))\b.*\b(?:it|that) (?:live|defined|declared|implemented|in(?=\W*$))\b/i;
  const asksForOrigin = /^where (?:does (?:it|that) come from|(?:can|do) I find (?:it|that))\W*$/i;
  // A variable comes from the environment, and not from the file that reads it.
  if (asksForOrigin.test(asking) && /[a-z]/.test(name)) return `Where is ${name} defined?`;
  const asksToAdopt = /^(?:can|may|should|shall) (?:I|we) (?:add|use|install) it\W*$/i.test(asking);
  const isMeans = /\b(?:with|use|using) $/.test(previous.slice(0, previous.indexOf(name)));
  if (asksForDefinition.test(asking) || (asksToAdopt && isMeans))
    return asking.replace(/\b(?:it|that)\b(?!.*\bit\b)/, () => name);
  if (!/^[A-Z\d_]+$/.test(name.replaceAll("`", ""))) return undefined;
  const value = /^what(?:'s| is| does) (?:it (set to|default to)|its (default|value)(?: value)?)\W*$/i.exec(asking);
  return value ? `What is the ${/default/i.test(asking) ? "default" : "value"} of ${name}?` : undefined;
};

/** "CI failed at the formatting step. What does that step run?" */
const stepOfCi: Restatement = (asking, previous) => {
  const asksWhatItRuns =
    /^(?:what|which)(?: exact)?(?: command)? does (?:(?:it|that (?:step|job|check)) (?:\w+ly )?run|ci run (?:for (?:it|that)|there))\W*$/i;
  const step = /\b(?:the|its|our) (?:ci )?([\w-]+) (?:step|job|check)\b/i.exec(previous)?.[1];
  const isInCi = /\b(?:ci|workflow|pipeline)\b/i.test(`${previous} ${asking}`);
  return step && isInCi && asksWhatItRuns.test(asking) ? `What command does CI run for ${step}?` : undefined;
};

/** "Is there a task that lints the code? What do I type?" */
const existingTask: Restatement = (asking, previous) => {
  const task = /^(?:is there|do we have) an? ((?:\w+ )?(?:task|script|target|recipe|command)) (.+)\?$/i.exec(previous);
  const asksForIt = /^(?:if so,? )?(?:what do I (?:type|run)|how do I run it)\W*$/i.test(asking);
  return task && asksForIt ? `What is the ${task[1]} ${task[2]}?` : undefined;
};

/** "I wrote a design note for the change. Where do those get kept?" asks about design notes at large. */
const kindOfThing: Restatement = (asking, previous) => {
  const [, kind] =
    /\b(?:I|we)\b[^,;]*? an? ([\w -]+?)(?= (?:for|to|in|on|about|with|while|that)\b|\W*$)/i.exec(previous) ?? [];
  const those =
    /\b(?:those|these)\b(?=\W*$| (?:go|get|live|belong|kept|be)\b)|(?<=\bI (?:put|keep) )it(?=\W*$)|(?<=\bI (?:report|escalate) )(?:it|this|that)(?= to\W*$)/;
  return kind && /^(?:where|who)\b/i.test(asking) && those.test(asking) ? asking.replace(those, kind) : undefined;
};

/** "Remind me what the last commit did. What's its subject?" */
const propertyOfCommit: Restatement = (asking, previous) => {
  const [commit, ...others] =
    previous.match(/\b(?:the|an?|my|our) (?:[\w-]+ ){0,2}(?:commit|branch|tag|PR|file)\b/gi) ?? [];
  const property = /^what(?:'s| is| was) its ([\w ]+?)\W*$/i.exec(asking)?.[1];
  const isHead = /^the (?:last|latest|most recent|current) commit$/i.test(commit ?? "") && others.length === 0;
  return isHead && property && !/\bcommit (?:on|of|in|to|by|from|that)\b/i.test(previous)
    ? `What is the ${property} of ${commit}?`
    : undefined;
};

/** "What changed in the latest commit? The subject is enough." */
const partOfCommit: Restatement = (remark, question) => {
  const part =
    /^(?:just )?(?:the|its) (subject|title|message|(?:short )?(?:hash|sha))(?: line)?(?: (?:is (?:enough|fine)|will do))?(?:,? please)?\W*$/i.exec(
      remark,
    )?.[1];
  const isAboutHead =
    /^what(?:'s| is| was| did|(?: was)? changed in) the (?:last|latest|most recent|newest) commit(?: about| do| change)?\?$/i.test(
      question,
    );
  return part && isAboutHead ? `What is the ${part} of the last commit?` : undefined;
};

/** "The latest commit broke the build. Who wrote that commit?" The verb must follow at once, or it may be another. */
const commitJustNamed: Restatement = (asking, previous) => {
  const [, remark] =
    /^(?:HEAD|the (?:last|latest|most recent|newest|current) commit) (?:is|was|looks|broke|breaks|fails) (.*)$/i.exec(
      previous,
    ) ?? [];
  const pointer = /\b(?:that|this) commit\b/i;
  const namesAnother = /\b(?:HEAD|commits?|[\da-f]{7,40}|before|after|parent|since)\b/i;
  return remark && !namesAnother.test(remark) && pointer.test(asking)
    ? asking.replace(pointer, "the last commit")
    : undefined;
};

/** "If LOG_LEVEL is left unset, what value does it take?" */
function unsetVariable(sentence: string): string {
  const unset =
    /^(?:if|when|with) (?:(`?\w+_\w+`?) (?:is(?:n't| not) set|(?:is )?(?:left )?unset)|(?:nobody|no one|nothing) sets (`?\w+_\w+`?)), (?:what|which) (?:\w+ )?(?:does it (?:take|get|have|use|default to|fall back to)|(?:is|gets) used|is (?:it|its value|the default))\W*$/i;
  return sentence.replace(unset, "What is the default of $1$2?");
}

/** "Where is the OpenAPI spec I should update?" asks where it is, and for no decision. */
function placeOfThingToEdit(sentence: string): string {
  return sentence.replace(
    /^(where(?:'s| is| are) the (?:[\w-]+ ){1,3}?)(?:that )?I (?:should|need to|have to) (?:update|edit)(?: for the new \w+)?\?$/i,
    (_, asking: string) => `${asking.trim()}?`,
  );
}

const RESTATEMENTS = [
  propertyOfCommit,
  partOfCommit,
  commitJustNamed,
  neededThing,
  onlyIdentifier,
  stepOfCi,
  existingTask,
  kindOfThing,
];

/** The sentences, with a last one that only points back made whole. Where its subject is in doubt, it stays. */
export function restated(written: string[]): string[] {
  const sentences = written.map(unsetVariable).map(placeOfThingToEdit);
  const [previous, asking] = sentences.slice(-2);
  if (!previous || !asking || previous.length + asking.length > MAX_LENGTH) return sentences;
  const whole = RESTATEMENTS.map((restate) => restate(asking, previous)).find(Boolean);
  return whole ? [...sentences.slice(0, -1), whole] : sentences;
}
