import { stemmer } from "@orama/stemmers/english";

/** The first word of each group stands for the others. */
const SYNONYMS = `
database db datasource; postgres postgresql pg pgsql psql postgis; mongo mongodb; sqlite sqlite3; node nodejs; go golang
javascript js; typescript ts; max maximum; min minimum threshold; length len character char long; size big large
directory dir folder; config configuration configure configured conf cfg; environment env; application app
millisecond ms milli millis msec; second sec secs; hour hr hrs; address addr; url uri dsn; user username
email mail mailer; expire expiry expiration ttl lifetime lifespan validity; count number num; connection conn; message msg; image img
authentication auth; kubernetes k8s; documentation docs doc; dependency dep deps; repository repo; development dev
production prod; format fmt formatter formatting reformat; lint linter linting; migration migrate; generate gen codegen regenerate
licence license; library lib; package pkg; test spec specs; coverage cov; timezone tz; locale language lang; retry attempt
build rebuild; benchmark bench; temporary tmp temp; initial init; admin administrator; host hostname; frequency interval period; python py; rollback revert undo; allow allowed; api rest
`;

const PHRASES: [RegExp, string][] = [
  [/\bfail under\b|\bat least\b/g, "min"],
  [/\bat most\b|\bupper (limit|bound)\b/g, "max"],
  [/\bend to end\b|\be 2 e\b/g, "e2e"],
  [/\btype ?check(ing|er|s)?\b|\bchecks? (the )?types\b/g, "typecheck"],
  [/\btime zone\b/g, "timezone"],
  [/\btimes? out\b/g, "timeout"],
  [/\bhealthcheck\b/g, "health check"],
  [/\b(front|back) end\b/g, "$1end"],
  [/\bunittests?\b/g, "unit test"],
  [/\b(openapi|swagger) (?:spec|specification|definition|document)\b/g, "$1"],
  [/\be mail\b/g, "email"],
  [/\b(?:outgoing|outbound) e?mail\b(?= port|\W*$| by default)/g, "smtp"],
  [/\buser name\b/g, "user"],
  [/\bhow long\b(.*?) (?:(?:stay|remain) )?(?:last|live|valid|good)\b/g, "expire$1"],
  [/\bhow long\b(?=.*\b(?:expires?|timeout|times? out)\b)/g, ""],
  [/\bfree trial\b/g, "trial"],
  [/\b(how many \w+ do(?:es)? .*) last\b/g, "$1"],
  [/\broll(?:ing|s)? (?:it |them )?back\b/g, "rollback"],
  [/\blongest\b/g, "max length"],
  [/\bshortest\b/g, "min length"],
  [/\bweb sockets?\b/g, "websocket"],
  [/\bsign ups?\b/g, "signup"],
  [/\b(?:code )?style (?:check|checker)s?\b/g, "lint"],
  [/\bswitched (?=on\b|off\b)/g, "turned "],
  [/\bfix(?:es)? (?:\w+ )?automatically\b|\bauto fix(?:es)?\b/g, "autofix"],
  [/\bread the docs\b/g, "readthedocs"],
  [/\b(?:architectur\w+ )?decision records?\b/g, "adr"],
  [/\bhow often\b/g, "frequency"],
  [/\blogging level\b|\bloglevel\b/g, "log level"],
];

/** Names whose capitals do not divide them into words. */
const BRANDS =
  /PostgreSQL|MySQL|SQLite|MariaDB|MongoDB|RabbitMQ|(?:Java|Type)Script|GraphQL|Git[HL][ua]b|Open(?:API|AI|ID|Search)|WebSockets?|PayPal|SendGrid|DynamoDB|ClickHouse|MinIO|MailHog|ClamAV|pgAdmin|phpMyAdmin|SpotBugs|JaCoCo|OAuth|gRPC|ESLint|RSpec|PHP[A-Z][a-z]+|RuboCop|FastAPI|NuGet|MyBatis|TypeORM|SQL(?:Alchemy|Model)|MediatR|BullMQ|PyJWT|[NX]Unit|xUnit|JUnit|[A-Z][a-z]+JS|macOS|[A-Z]{2,}s\b/g;

/** Words whose stem would be another word's. */
const UNSTEMMED =
  /^(https|ldaps|smtps|imaps|ftps|amqps|rediss|adminer|locale|general|production|news|authori[sz]ation)s?$/;

const stems = new Map<string, string>();

function stemOf(word: string): string {
  if (!stems.has(word)) stems.set(word, UNSTEMMED.exec(word)?.[1] ?? stemmer(word));
  return stems.get(word) ?? word;
}

const CANONICAL = new Map(
  SYNONYMS.trim()
    .split(/[;\n]/)
    .flatMap((group) => {
      const members = group.trim().split(" ");
      return members.map((member): [string, string] => [stemOf(member), stemOf(members[0] ?? "")]);
    }),
);

/** Prose, an identifier or a path as comparable words: split, in lower case, stemmed, one word for all synonyms. */
export function words(text: string): string[] {
  let plain = text
    .replace(BRANDS, (brand) => ` ${brand.toLowerCase()} `)
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3 $2$4")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ");
  for (const [phrase, word] of PHRASES) plain = plain.replace(phrase, word);
  return plain
    .split(" ")
    .filter(Boolean)
    .map((word) => {
      const stem = stemOf(word);
      return CANONICAL.get(stem) ?? stem;
    });
}

/** The stems that `words` turns into this word. */
export function synonymsOf(word: string): string[] {
  return [...CANONICAL].filter(([, canonical]) => canonical === word).map(([stem]) => stem.replace(/i$/, ""));
}

export function vocabulary(text: string): Set<string> {
  return new Set(words(text));
}

/** A name with nothing but its letters and digits, so that `Solid Queue` is `solid_queue`. */
export function squash(name: string): string {
  return name
    .toLowerCase()
    .replaceAll("#", "sharp")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Words that say nothing about which fact is wanted. Every other word of a question must be found in the evidence. */
export const FILLER: Set<string> = vocabulary(`
a an the this that these those it its itself they them their there here i me my we us our you your one ones s t d ll m re ve
what which where who how whether is are was were be been being am do does did done doing have has had having isn don doesn
can could will would shall should must may might need needs supposed meant ought to of in on at by for from with into onto
as about under over through via within inside across against around up out off and or but if so then than also too not no
any some each all both either else other own same such much many very just only even still again already currently current
now today right actually really exactly exact precisely specific specifically normally usually typically please
until ask tell give show know remind confirm see find look want like mean say says said call called named go goes going get gets got
use uses used using usage rely relies depend depends built based written write writing make makes made take takes put
set sets setting settings value values configure configured defined define declared declare specified specify listed
given expect expected assume assumed enforce enforced applied apply run runs ran running work works follow pick picked
choose chosen stick match existing present moment project repository codebase code source tree checkout thing things kind
sort type way default defaults box main primary proper correct standard official usual canonical preferred ok okay
file files variable var environment option parameter constant property key entry field section wired hooked place
ship ships shipped come comes provide provides handle handles power powers back backed behind underneath hood
stuff anyway quick quickly question check sure everything global whole entire full overall actual real effective per hard coded
`);

/** Verbs and manners that a question can lose and still ask for the same fact. Unlike filler, they may be in a key. */
export const INCIDENTAL: Set<string> = vocabulary(`
bind listen expose start spin bring pull load launch execute perform drive manage keep live sit serve setup include bundle
according select pin wire plug reference referencing land happen turn try let think believe remember recall seem appear
always ever mainly mostly primarily presently nowadays officially natively directly explicitly somewhere
anywhere everywhere throughout consistent consistently accordingly properly correctly automatically kick emit produce declare state end
`);
