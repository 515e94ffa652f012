const MAX_LENGTH = 400;
const IDENTIFIER = /`[^`\s]+`|\b(?:\w*[A-Za-z\d]_\w+|[A-Za-z]*[a-z][A-Z]\w*|I[A-Z][a-z]{2}\w*)(?![\w/]|\.\w)/g;
const PAPERWORK = String.raw`(?:the|an?|my) (?:\w+ ){0,2}(?:report|notes?|ticket|description|changelog|footer|readme|docs)`;
/** What may follow the thing that is needed without narrowing it: why the asker wants it. */
const REASON = String.raw`(?:,? (?:so|to|because|before)\b.*| for ${PAPERWORK})?`;

/** Whatever it is needed for, there is only one. */
const ONE_PER_CHECKOUT =
  /^((?:the (?:\w+ ){1,2}of )?(?:the current (?:commit|branch)|HEAD|this checkout)(?:'s)?(?: \w+)?) for .*/;

/** The words of a question that names no step of its own. */
const ABOUT_ONE_STEP =
  /^(?:(?:what's|what|which|is|the|exact|exactly|actually|command|does|it|ci|that|there|step|job|check|for|runs?|uses?|executes?)\b\W*)+$/i;
const HEAD_COMMIT =
  /\bthe (?:(?:last|latest|most recent|newest|current) (?:commit|revision)|(?:commit|revision) (?:we're|we are|I'm|I am) on)\b/i;

const ASKS_FOR_THE_TASK =
  /^(?:if so,? )?(?:what (?:do I|to) (?:type|run)|how do I (?:run|call|invoke) it|what(?:'s| is) (?:its name|it called))\W*$/i;

const WHERE_IT_GOES =
  /^where (?:(?:do|should|shall|can) I (?:put|keep|save|store|log|record|note|write|jot|file|track|report|post) (?:it|them|that|this)(?: down| up)?|(?:does|do|should) (?:it|they|that) (?:go|belong|be (?:kept|saved|logged|recorded|filed))|should (?:it|they) live|(?:do you want|would you like) (?:it|them)(?: (?:kept|saved|logged|recorded|filed))?)\W*$/i;
const AMOUNT_OF = /^.*\b(?:batch|set|bunch|couple|few|handful|pile) of /i;

const ASKS_FOR_ITS_PATH =
  /^what(?:'s| is) (?:its (?:file )?path|the (?:file )?path (?:to|of) (?:it|that (?:class|function|module|component)))\W*$/i;

/** The whole condition, with the setting's name as `\0`: "unset in production" would narrow the question. */
const IS_UNSET =
  /^(?:\0 (?:is(?:n't| not) (?:set|given|configured)|(?:is )?(?:left )?(?:unset|blank|empty))|(?:nobody|no one|nothing|(?:\w+ ){1,2}(?:do|does)(?:n't| not)) (?:sets?|configures?|specif\w+|overrides?) \0)$/i;

/** Gives the asking sentence its subject back, from the sentence before it. */
type Restatement = (asking: string, previous: string) => string | undefined;

/** "I need the commit id for the report. What is it?" */
const neededThing: Restatement = (asking, previous) => {
  if (!/^(?:what(?:'s| is) (?:it|that)|which (?:one )?is it|what does it say)\W*$/i.test(asking)) return undefined;
  const need = `^(?:for ${PAPERWORK},? )?I (?:need|want|forgot)(?: to know)? ((?:the|HEAD's) .+?)${REASON}\\W*$`;
  const needed = new RegExp(need, "i").exec(previous)?.[1];
  return needed && `What is ${needed.replace(ONE_PER_CHECKOUT, "$1")}?`;
};

/** "I'd like to reuse normalize_url. Where does it live?" */
const onlyIdentifier: Restatement = (asking, previous) => {
  const [name, ...others] = new Set(previous.match(IDENTIFIER));
  if (!name || others.length > 0) return undefined;
  const asksForDefinition =
    /^(?:where|(?:which|what) (?:source )?(?:file|module))\b.*\b(?:it|that) (?:live|defined|declared|implemented|in(?=\W*$))\b/i;
  const asksForOrigin =
    /^where(?: does (?:it|that) come from| (?:can|do) I find (?:it|that)|(?:'s| is) (?:its|the) (?:definition|declaration|source)| (?:does|is) (?:that|this|the) (?:class|function|method|struct|type|helper|hook|component|module)(?: live| defined| declared)?)\W*$/i;
  // A variable comes from the environment, and not from the file that reads it.
  if ((asksForOrigin.test(asking) || ASKS_FOR_ITS_PATH.test(asking)) && /[a-z]/.test(name))
    return `Where is ${name} defined?`;
  const asksToAdopt = /^(?:can|may|should|shall) (?:I|we) (?:add|use|install) it\W*$/i.test(asking);
  const isMeans = /\b(?:with|use|using) $/.test(previous.slice(0, previous.indexOf(name)));
  if (asksForDefinition.test(asking) || (asksToAdopt && isMeans))
    return asking.replace(/\b(?:it|that)\b(?!.*\bit\b)/, () => name);
  if (!/^[A-Z\d_]+$/.test(name.replaceAll("`", ""))) return undefined;
  const value =
    /^what(?: number| value)?(?:'s| is| does) (?:it (?:currently )?(?:set to|default to|hold|at|now)|its (?:default|(?:current )?value)(?: value)?)(?: (?:right )?now| today| in (?:the )?code)?\W*$/i.exec(
      asking,
    );
  return value ? `What is the ${/default/i.test(asking) ? "default" : "value"} of ${name}?` : undefined;
};

/** "CI failed at the formatting step. What does that step run?" */
const stepOfCi: Restatement = (asking, previous) => {
  const question = asking.replace(/,? so (?:that )?I\b.*/i, "");
  const asksWhatItRuns = /^(?:what|which)\b.*\b(?:command|run)\b/i.test(question) && ABOUT_ONE_STEP.test(question);
  const named = /\b(?:the|its|our) (?:ci )?([\w-]+) (?:step|job|check)\b/i.exec(previous);
  const step = (named ?? /\bci (?:\w+ ){1,3}(?:on|at) (\w+)\W*$/i.exec(previous))?.[1];
  const isInCi = /\b(?:ci|workflow|pipeline)\b|\bjob (?:(?:went|is|was) red|locally)\b/i.test(`${previous} ${asking}`);
  return step && isInCi && asksWhatItRuns ? `What command does CI run for ${step}?` : undefined;
};

/** "Is there a task that lints the code? What do I type?" */
const existingTask: Restatement = (asking, previous) => {
  const task = /^(?:is there|do we have) an? ((?:\w+ )?(?:task|script|target|recipe|command)) (.+)\?$/i.exec(previous);
  return task && ASKS_FOR_THE_TASK.test(asking) ? `What is the ${task[1]} ${task[2]}?` : undefined;
};

/** "Is there a script to seed it, and how do I call it?" is two questions. */
function splitFollowUp(sentence: string): string[] {
  const [, first, second = ""] = /^((?:is there|do we have) [^,]+),? and (.+\?)$/i.exec(sentence) ?? [];
  return first && ASKS_FOR_THE_TASK.test(second) ? [`${first}?`, second] : [sentence];
}

/** "I wrote a design note for the change. Where do those get kept?" asks about design notes at large. */
const kindOfThing: Restatement = (asking, previous) => {
  const [, kind] =
    /\b(?:I|we)\b[^,;]*? an? ([\w -]+?)(?= (?:for|to|in|on|about|with|while|that|which|along|during|from)\b|\W*$)/i.exec(
      previous,
    ) ?? [];
  if (kind && WHERE_IT_GOES.test(asking)) return `Where should ${kind.replace(AMOUNT_OF, "")} go?`;
  const those =
    /\b(?:those|these)\b(?=\W*$| (?:go|get|live|belong|kept|be)\b)|(?<=\bI (?:put|keep) )it(?=\W*$)|(?<=\bI (?:report|escalate) )(?:it|this|that)(?= to\W*$)/;
  return kind && /^(?:where|who)\b/i.test(asking) && those.test(asking) ? asking.replace(those, kind) : undefined;
};

/** "Remind me what the last commit did. What's its subject?" */
const propertyOfCommit: Restatement = (asking, previous) => {
  const property = /^what(?:'s| is| was) its ([\w ]+?)\W*$/i.exec(asking)?.[1];
  const rest = previous.replace(HEAD_COMMIT, "\0");
  const mayBeAnother = /\b(?:commit|revision|branch|tag|PR|file)\b|\0 (?:on|of|in|to|by|from|that|before)\b/i;
  return property && rest !== previous && !mayBeAnother.test(rest)
    ? `What is the ${property} of the last commit?`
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

/** "If LOG_LEVEL is left unset, what value does it take?" has no other subject than the setting. */
function unsetSetting(sentence: string): string {
  const [, condition = "", noun = "value"] =
    /^(?:if|when|with) ([^,]+), (?:what|which) (?:(\w+) )?(?:(?:do|does|will) (?:I|we|it|they|the (?:server|app|code)) (?:take|get|have|use|default to|fall back to)|(?:is|gets) used|applies|is (?:it|its value|the default))\W*$/i.exec(
      sentence,
    ) ?? [];
  const [name, ...others] = new Set(condition.match(IDENTIFIER) ?? condition.match(/\b[A-Z]{4,}\b/g));
  if (!name || others.length > 0 || !IS_UNSET.test(condition.replace(name, "\0"))) return sentence;
  const isItsValue = /^(?:one|value|default|limit|number|option)$/i.test(noun);
  return isItsValue || name.toUpperCase().includes(noun.toUpperCase()) ? `What is the default of ${name}?` : sentence;
}

/** "Tell me which port it is" asks as a question does, and so outranks a question that only led up to it. */
function requestAsQuestion(sentence: string): string {
  const [, verb = "", wanted = ""] =
    /^(?:please )?(tell me|I need to know(?= wh)|point me (?:to|at)) (.+?)\.?$/i.exec(sentence) ?? [];
  if (wanted === "" || /\b(?:you|if|when|whether)\b|\?/i.test(wanted)) return sentence;
  const symbol = /^the file that (?:declares|defines) (\S+)$/i.exec(wanted)?.[1];
  if (/^point/i.test(verb)) return symbol ? `Where is ${symbol} defined?` : `Where is ${wanted}?`;
  if (/^(?:wh|how )/i.test(wanted)) return `${wanted}?`;
  return /^the /i.test(wanted) ? `What is ${wanted}?` : sentence;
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
  const sentences = written.flatMap(splitFollowUp).map(requestAsQuestion).map(unsetSetting).map(placeOfThingToEdit);
  const [previous, asking] = sentences.slice(-2);
  if (!previous || !asking || previous.length + asking.length > MAX_LENGTH) return sentences;
  const whole = RESTATEMENTS.map((restate) => restate(asking, previous)).find(Boolean);
  return whole ? [...sentences.slice(0, -1), whole] : sentences;
}
