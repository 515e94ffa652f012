import { phrases } from "../support/phrases.ts";

const KEY_OWNER = `(${`api access private secret signing encryption decryption master license licence ssh gpg pgp deploy auth account role admin
  app client live test hmac jwt tls ssl vault unseal root session cookie stripe openai anthropic aws sendgrid mailgun twilio
  postmark maps webhook sandbox production prod staging`
  .split(/\s+/)
  .join("|")})`;
const SECRET_NOUN = phrases(
  `pass(word|wd|phrase|code)s?, pgpassword, secrets?, tokens?, credentials?, creds, pat, (?<!erlang.)otp(?! (version|release|\\d\\d)), totp, dsn, salt, pepper, bearer
  ${KEY_OWNER} ?keys?, keys? (for|to) _ (api|account|bucket|server), (log ?in|sign in|access|auth) (details|info*|string), (the|a|your) login (for|to)
  (2fa|mfa|one time|recovery|backup|verification) codes?, (seed|recovery) phrase, mnemonic, session cookie, webhook url
  card number, cvv, pin code, service account (json|file), kubeconfig
  парол*, секрет*, токен*, учетн* данн*, (api|ssh|приватн*|закрыт*|мастер) ключ*, ключ* ([a-z]+|доступа|шифрования|подписи|от|для)
  密码, 密钥, 秘钥, 私钥, 令牌, 口令, 凭证, 凭据`,
  "g",
);
/** `DB_PASS` and `secret_key_base`, but not `primary_key`. */
const SECRET_SUFFIX =
  /(?<=\w[_.-])(?:pass|pwd?|(?<!(?:primary|foreign|sort|partition|cache|public|project|idempotency)[_.-])key(?:_base|_id)?)(?![\w-]|\.\w)/gi;
/** The name goes on, as in `EMAIL_RESET_TOKEN_EXPIRE_HOURS` or `create_token.py`, and so names something else. */
const NAME_GOES_ON = /^(?:_(?!key|base|id\b)|\.[a-z])/i;

/** After a secret's name, these make the question one about something else: "token lifetime", "password reset page". */
const ATTRIBUTE = phrases(`
  ^(* )?(reset|recovery|hash*|length|polic*|rules?|fields?|forms?|pages?|expir*|lifetime|ttl|valid*|formats?|types?|names?|headers?)
  ^(* )?(endpoints?|routes?|store|storage|managers?|management|scann*|limits?|counts?|budget|bucket|algorithm|librar*|column|table)
  ^(* )?(strength|rounds|auth*|based|refresh*|rotation|generation|parser|class|function|module|path|prefix|size|usage)
  ^的?(重置|哈希|长度|有效期|过期|策略|规则|字段|算法|格式)`);
const ABOUT_NOT_VALUE = phrases(`
  how (long|many|often), how (are|is|do|does|should) _ (hash|stor|encrypt|sign|generat|validat|verif|pass|load|manag|kept|keep|sent|send)*
  who, where _ (file|folder|function|method|class), where _ (defined|declared|implemented|read|used|validated|checked|stored?|kept|keep|go|live|put)
  (file|module|package) (that )?(declares|defines|implements), каком (файле|модуле|пакете)
  where _ (compare|validate|generate|parse)(password|token|secret|credential)*
  (which|what) (* )?(* )?(librar*|package|crate|gem|algorithm|hasher|variable|var|header|file|function|class|module|format|tool|manager|store|endpoint|route|port)
  (length|lifetime|expiry|name|format|ttl) (of|for), what name (does|do)
  (где|как) _ (хран|определ|хешир|хэшир|провер|функци|метод|класс)*, срок* (жизни|действия), сколько, длин(а|ы|у), библиотек*, алгоритм*, переменн*, сброс*
  多久, 多长, 哪个(库|文件|变量), 算法, (存放|保存|存储|定义)在哪`);
const WANTS_VALUE = phrases(`
  value, contents?, what('s| is) in, give, send, tell, show, paste, share, provide, print, supply
  значени*, пришли*, скинь*, дай*, подскажи*, 的值, 给我, 告诉我, 发我`);
const PROPOSAL = phrases(`
  ^((should|shall|can|may|could) (i|we)|(is it )?(ok|okay) to|(do you )?want me to) (?!have|get|see|know|read|borrow|look|view)*
  ^(should|must|does) (the|this|it|a|an|new|each|every)`);
/** "What is it?", after a sentence that named the secret. */
const REFERS_BACK = phrases(`
  (what's|what (is|are|was)|give me|send( me)?|tell me|paste|share|provide|have|get|find) (it|its|they|them|that|one|the (* )?(value|one))
  which one, what (should|do) i (use|enter|type|put|set)
  какой он, какое у него, его значение, (пришл|скин|дай|даш|подскаж)*( его| ее)?$, (它|值)是(什么|多少), ^是(什么|多少), (给|告诉|发)我`);

/** Whether the answer would be a secret's value. Questions about secrets, such as a token's lifetime, are not. */
export function asksForSecret(question: string): boolean {
  const sentences = question.split(/(?<=[.?!;])\s+|(?<=[。？！])|\n+/).map((sentence) => sentence.trim());
  const naming = sentences.filter(namesSecret);
  if (naming.length === 0) return false;
  const asking = sentences.filter((sentence) => /[?？]$/.test(sentence) || WANTS_VALUE.test(sentence));
  return (asking.length > 0 ? asking : sentences).some((sentence) => {
    if (PROPOSAL.test(sentence) || !(naming.includes(sentence) || REFERS_BACK.test(sentence))) return false;
    return WANTS_VALUE.test(sentence) || !ABOUT_NOT_VALUE.test(sentence);
  });
}

export function namesSecret(sentence: string): boolean {
  const snakeCased = sentence.replace(/([a-z])([A-Z][a-z])/g, "$1_$2");
  return [SECRET_NOUN, SECRET_SUFFIX].some((pattern) =>
    [...snakeCased.matchAll(pattern)].some((found) => {
      const after = snakeCased.slice(found.index + found[0].length);
      return !NAME_GOES_ON.test(after) && !ATTRIBUTE.test(after.replace(/^[`'"]?(?:'s)?[ -]?/, ""));
    }),
  );
}
