const SECRET_NOUN = new RegExp(
  [
    "\\b(?:pass(?:word|wd|phrase|code)s?|secrets?|tokens?|credentials?|creds|pat|otp|totp|dsn|salt|pepper|bearer)\\b",
    "\\b(?:api|access|private|secret|signing|encryption|decryption|master|licen[cs]e|ssh|gpg|pgp|deploy|auth|service[ -](?:account|role)|account|admin|app|client|live|test|hmac|jwt|tls|ssl|vault|unseal|root|session|cookie|stripe|openai|anthropic|aws|sendgrid|mailgun|twilio|postmark)[ -]?keys?\\b",
    "\\b(?:(?:2fa|mfa|one-time|recovery|backup|verification) codes?|(?:seed|recovery) phrase|mnemonic|session cookie|webhook url|card number|cvv|pin code)\\b",
    "парол|секрет|токен|уч[её]тн\\p{L}+ данн|(?:api|ssh|приватн\\p{L}+|закрыт\\p{L}+|мастер)[ -]ключ|ключ\\p{L}{0,2} (?:api|доступа|шифрования|подписи|от |для )",
    "密码|密钥|秘钥|私钥|令牌|口令|凭证|凭据",
  ].join("|"),
  "giu",
);
const SECRET_IDENTIFIER =
  /(?<![\w.-])(?:[\w.-]*[_.-](?:pass(?:word|wd|phrase)?|pwd?|secret|token|credentials?|dsn|salt|(?<!(?:primary|foreign|sort|partition|cache|public|project|idempotency)[_.-])key(?:_base|_id)?)|apikey|pgpassword)(?![\w-]|\.\w)/gi;

/** After a secret's name, these make the question one about something else: "token lifetime", "password reset page". */
const ATTRIBUTE_AFTER =
  /^[`'"]?(?:'s)?[ -](?:\w+[ -])?(?:reset|recovery|hash\w*|length|polic\w+|rules?|fields?|forms?|pages?|expir\w+|lifetime|ttl|valid\w*|formats?|types?|names?|headers?|endpoints?|routes?|stor(?:e|age)|managers?|management|scann\w+|limits?|counts?|budget|bucket|algorithm|librar\w+|column|table|strength|rounds|auth\w*|based|refresh\w*|rotation|generation|parser|class|function|module|file|path|prefix|size|usage)\b|^的?(?:重置|哈希|长度|有效期|过期|策略|规则|字段|算法|格式)/i;
const ABOUT_NOT_VALUE =
  /\b(?:how (?:long|many|often|(?:are|is|do(?:es)?|should) (?:\S+ ){1,4}(?:hash|stor|encrypt|sign|generat|validat|verif|pass|load|manag|kept|keep|sent|send))|who\b|where\b.*\b(?:defined|declared|implemented|read|used|validated|checked|stored?|kept|keep|go|live|put)\b|(?:which|what) (?:\w+ ){0,2}(?:librar\w+|package|crate|gem|algorithm|hasher|variable|var|header|file|function|class|module|format|tool|manager|store|endpoint|route|port)\b|(?:length|lifetime|expiry|name|format|ttl) (?:of|for)\b)|(?:где|как) (?:\S+ ){0,2}(?:хран|определ|хешир|хэшир|провер)|срок\p{L}* (?:жизни|действия)|сколько|длин[аыу]|библиотек|алгоритм|переменн|сброс|多久|多长|哪个(?:库|文件|变量)|算法|(?:存放|保存|存储|定义)在哪/iu;
const WANTS_VALUE =
  /\bvalue\b|\bcontents?\b|\b(?:give|send|tell|show|paste|share|provide|print|supply)\b|значени|пришли|скинь|дай|подскажи|的值|给我|告诉我|发我/i;
const PROPOSAL =
  /^(?:(?:should|shall|can|may|could) (?:i|we)|(?:is it )?ok(?:ay)? to|do you want me to|want me to) (?!have|get|see|know|read|borrow|look|view)/i;

/** Whether the answer would be a secret's value. Questions about secrets, such as a token's lifetime, are not. */
export function asksForSecret(question: string): boolean {
  const sentences = question.split(/(?<=[.?!;])\s+|(?<=[。？！])|\n+/).map((sentence) => sentence.trim());
  const naming = sentences.filter(namesSecret);
  if (naming.length === 0) return false;
  const asking = sentences.filter((sentence) => /[?？]$/.test(sentence) || WANTS_VALUE.test(sentence));
  return (asking.length > 0 ? asking : sentences).some((sentence) => {
    if (PROPOSAL.test(sentence)) return false;
    if (WANTS_VALUE.test(sentence) && (naming.includes(sentence) || refersBack(sentence))) return true;
    return !ABOUT_NOT_VALUE.test(sentence) && (naming.includes(sentence) || refersBack(sentence));
  });
}

function namesSecret(sentence: string): boolean {
  const snakeCased = sentence.replace(/([a-z])([A-Z][a-z])/g, "$1_$2");
  return [SECRET_NOUN, SECRET_IDENTIFIER].some((pattern) =>
    [...snakeCased.matchAll(pattern)].some(
      (match) => !ATTRIBUTE_AFTER.test(snakeCased.slice(match.index + match[0].length)),
    ),
  );
}

/** "What is it?", after a sentence that named the secret. */
function refersBack(sentence: string): boolean {
  return /\b(?:what(?:'s| is| are| was)|give me|send(?: me)?|tell me|paste|share|provide|have|get|find) (?:it|its|they|them|that|one|the (?:\w+ )?(?:value|one))\b|\b(?:which one|what (?:should|do) i (?:use|enter|type|put|set))|(?<!\p{L})(?:какой он|какое у него|его значение|(?:пришл|скин|дай|даш|подскаж)\p{L}*(?: его| её)?[?.]?$)|(?:它|值)是(?:什么|多少)|^是(?:什么|多少)|(?:给|告诉|发)我/iu.test(
    sentence,
  );
}
