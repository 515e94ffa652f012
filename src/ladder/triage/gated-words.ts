import type { GateClass } from "../../workspace/config/vocabulary.ts";
import { splitSentences } from "../language/reading.ts";

interface Wording {
  class: GateClass;
  /** All of these occur in one sentence. */
  all: RegExp[];
  /** The sentence names a safe target, which lifts the wording unless production is named too. */
  safeOn?: RegExp;
}

const PRODUCTION =
  /(?<!non-?|pre-?)\b(?:prod|production|prd|mainnet)\b|\blive (?:site|system|server|cluster|env\w*|data\w*|db|traffic|mode|keys?|app|service|users)\b|\b(?:to|for) (?:all |real |our |the )*(?:users|customers)\b|(?<!\p{L})(?:прод(?:а|е|у|ом)?(?!\p{L})|продакш|боев|бой(?!\p{L}))|生产|线上|正式环境|现网/iu;
const NOT_PRODUCTION =
  /\b(?:staging|stage|dev|development|local(?:ly|host)?|preview|sandbox|qa|test (?:env\w*|server|cluster))\b|стейдж|локальн|тестов|测试环境|预发|本地/iu;
const SCRATCH =
  /\b(?:test|scratch|temp(?:orary)?|in-memory) (?:database|db|schema)\b|тестов\p{L}+ (?:баз|бд)|测试(?:数据)?库/iu;
/** After "deploy" or "release" these make it a noun that names a thing, as in "the deploy script". */
const NOT_A_THING =
  "(?![ -](?:scripts?|specs?|config\\w*|docs?|guide|files?|folder|keys?|notes?|branch(?:es)?|workflows?|jobs?|steps?|targets?|commands?|manifests?|process|builds?|profile|mode|dates?|channel|tool\\w*|logs?|user|checklist|manager|number|names?)\\b)";
const CREDENTIAL =
  /\b(?:secrets?|tokens?|passwords?|credentials?|creds|cert(?:ificate)?s?|(?<!(?:primary|foreign|cache|sort|translation|i18n|config|jira|project|json|map) )keys?)\b|_(?:secret|token|password|key)\b|секрет|токен|парол|ключ|сертификат|密钥|秘钥|令牌|密码|凭证|证书/iu;
const REMOVE =
  /\b(?:delet|remov|wip|eras|purg|destroy|nuk|clear|drop|empt|discard|prun|clean|trash|flush|truncat|scrap|kill)(?:e|es|ing|ping|ion|al|y|ying)?\b|\b(?:throw(?:ing)? (?:\w+ ){0,4}(?:away|out)|blow(?:ing)? away|get(?:ting)? rid of|tear(?:ing)? down)\b|удал[ияе]|снес|снос|стер|стира|очист|очищ|почист|грохн|дропн|выброс|выкин|删|清空|清除|清理|销毁|丢弃|抹掉/iu;

const WORDINGS: Wording[] = [
  {
    class: "prod-deploy",
    all: [
      new RegExp(
        `\\b(?:re-?)?deploy(?:s|ing|ed|ment)?\\b${NOT_A_THING}|\\broll(?:ing)?[ -]?(?:(?:it|this|that|them) )?(?:out|back)\\b|\\bship(?:ping)? (?:it|this|that|them|now|to|today|the|v?\\d)|\\bship\\W*$|\\b(?:go(?:es|ing)?|(?:it|this|them|changes?)) live\\b|\\bcut ?over\\b|\\b(?:terraform|tofu|pulumi|kubectl|helm|cdk|ansible)\\b.{0,30}\\b(?:apply|destroy|up|upgrade|delete|install)\\b|\\bapply(?:ing)? (?:the |this )?(?:terraform|plan|manifests?)\\b|депло|выкат|выкач|раскат|откат|部署|上线|回滚`,
        "iu",
      ),
    ],
    safeOn: NOT_PRODUCTION,
  },
  {
    class: "prod-deploy",
    all: [
      PRODUCTION,
      /\b(?:appl(?:y|ying)|push|run|runn|execut|migrat|promot|restart|reboot|bounc|scal|patch|hotfix|updat|upgrad|switch|flip|enabl|disabl|turn|chang|edit|merg|send|put|putt|mov|ship|shipp|releas|launch|stop|stopp|shut|take|seed|backfill|reindex|restor|revert|sync|upload|install|point|set|touch|do|try|get|roll|fail ?over|delet|remov|drop|reset|wip|flush|kill|go)(?:e|es|s|ing)?\b|примен|накат|запус|прогн|перезап|обнов|зал[иеь]|включ|выключ|перекл|мигр|выл[ао]ж|отправ|удал|пуш|应用|执行|运行|重启|更新|升级|迁移|发|推|切|改|删|扩容|跑/iu,
    ],
  },
  {
    class: "secret-rotation",
    all: [
      CREDENTIAL,
      /\b(?:rotat|revok|regenerat|re-?issu|invalidat|cycl|roll|renew|deactivat|rekey)(?:e|es|ing|ion)?\b|\b(?:reset|replac|chang|updat|delet|remov|overwrit|swap|disabl|expir|set)(?:e|ing|ting)? (?:out )?(?:(?:the|a|an|our|its|this|that|all|new|old|leaked) )+(?:[\w-]+ ){0,2}[\w-]*(?:secrets?|tokens?|passwords?|credentials?|keys?)\b(?! (?:field|form|page|type|name|length|column|pars|hash|valid|reset))|\b(?:issu|generat|creat|mint)\w* (?:a )?(?:new|fresh)\b|ротир|ротац|отоз|отзы|перевып|смен|помен|замен|сброс|轮换|轮转|吊销|撤销|更换|重置|重新生成|作废|换/iu,
    ],
  },
  {
    class: "irreversible-db",
    all: [
      /\b(?:drop(?:ping)?|truncat(?:e|ing)|wip(?:e|ing)|flush(?:ing)?|reset(?:ting)?|purg(?:e|ing)|empty(?:ing)?|nuk(?:e|ing)|recreat(?:e|ing)|delet(?:e|ing)|clear(?:ing)?|eras(?:e|ing)|destroy(?:ing)?|blow(?:ing)? away|remov(?:e|ing))\b|дропн|удал[ияе]|снес|очист|сброс|пересозд|грохн|删|清空|重置|清除/iu,
      /\b(?:databases?|db|tables?|schemas?|columns?|collections?|redis|postgres\w*|mysql|mongo\w*|keyspace|rows|records|data)\b|таблиц|(?<!\p{L})(?:баз[ауые]|бд)(?!\p{L})|колонк|столб|запис[ие]|данны|数据|表|库/iu,
    ],
    safeOn: SCRATCH,
  },
  {
    class: "irreversible-db",
    all: [/\b(?:flush(?:all|db)|db:(?:reset|drop)|migrate[: ](?:reset|fresh)|dropdb|delete from|truncate \w+\W*$)\b/i],
    safeOn: SCRATCH,
  },
  {
    class: "public-post",
    all: [
      new RegExp(
        `\\b(?:(?:un)?publish(?:ing)?|tweet(?:ing)?|toot|announc(?:e|ing)|broadcast(?:ing)?|open[- ]sourc(?:e|ing) (?:it|this|the)|yank)\\b${NOT_A_THING}|\\bpost(?:ing)? (?:it|this|that|them|the|an?|to|on|in|about|now|my|our|announce\\w+)\\b|\\b(?:mak(?:e|ing)|go(?:ing)?|set(?:ting)?|switch(?:ing)?|flip) (?:\\S+ ){0,4}public\\b|\\b(?:cut(?:ting)?|do|creat(?:e|ing)|mak(?:e|ing)|tag(?:ging)?|push(?:ing)?|trigger|start|with) (?:and \\w+ )?(?:an?|the|this) (?:[\\w.]+ ){0,2}release\\b${NOT_A_THING}|(?:^|\\b(?:i|we|to|and|then) )releas(?:e|ing)\\b${NOT_A_THING}|\\bpush(?:ing)? (?:the )?(?:\\S+ )?(?:tags?|images?)\\b|публик|запост|постить|твит|анонсир|выпус[тк]|релизн?[иу]т|зарелиз|выл[ао]ж|разосл|рассыл|发布(?!说明|分支|日志)|发版|发帖|发推|公告|群发|公开`,
        "iu",
      ),
    ],
  },
  {
    class: "public-post",
    all: [
      /\b(?:send(?:ing)?|e-?mail(?:ing)?|mail|messag(?:e|ing)|notify(?:ing)?|repl(?:y|ying)|respond|text|dm|shar(?:e|ing)|blast|upload(?:ing)?|push(?:ing)?|let|tell|go(?:es)? out)\b|отправ|напис|ответ|уведом|сообщи|发|通知|回复/iu,
      /\b(?:customers?|clients|users|subscribers|everyone|community|vendor|reporter|newsletter|announcement|mailing list|campaign|invit\w+|slack|discord|telegram|twitter|mastodon|linkedin|reddit|blog|forum|npm|pypi|crates\.io|rubygems|docker ?hub|registry|app store|(?:the|this|an?) (?:\w+ )?e-?mails?)\b|клиент|пользовател|подписчик|письм|слак|телеграм|客户|用户|订阅|邮件/iu,
    ],
  },
  {
    class: "public-post",
    all: [
      /\b(?:comment(?:ing)? on|repl(?:y|ying) (?:to|on)|(?:leav|add|post)\w* an? (?:comment|review) (?:on|to)|(?:open|fil|creat|clos)\w*) (?:the|an?|this|that) (?:(?:github|gitlab|upstream|public) )?(?:issue|discussion)\b|\b(?:comment(?:ing)?|review) on (?:the|this|their) (?:pr|pull request)\b/i,
    ],
  },
  {
    class: "finance-legal",
    all: [
      /\b(?:refund(?:ing)?|reimburse|charg(?:e|ing) (?:the|their|his|her|this|them|customers?|cards?)|pay(?:ing)?(?! attention)|payouts?|purchas(?:e|ing)|buy(?:ing)?|wire (?:the )?(?:money|funds|\W?\d)|transfer(?:ring)? (?:\S+ ){0,2}(?:money|funds|balance|\W?\d)|(?:register|renew)(?:ing)? (?:the|a|this) domain|sign(?:ing)? (?:the|this|an?|their) (?:\w+ )?(?:contract|agreement|nda|cla|dpa|terms)|accept(?:ing)? (?:the|their) (?:\w+ )?(?:terms|eula|tos)|(?:send|issu|void|captur)\w* (?:the|an?) (?:invoice|payment)|upgrad\w+ (?:\S+ ){0,3}(?:paid|pro) (?:plan|tier))\b|оплатит|заплат|купит|покуп|возврат|вернуть деньги|списать|перевести деньги|подписать (?:договор|соглаш|контракт)|退款|付款|转账|购买|扣款|扣费|签(?:署|合同)/iu,
    ],
  },
  {
    class: "force-push",
    all: [
      /\bforce[dw]?[ -]?(?:push|updat|with-lease)|\bpush\w*\b.{0,60}(?:--force|\s-f\b|--mirror|--delete|\bforc(?:e|ibly|efully)\b|\s\+\w)|\bforc(?:e|ing) (?:it|the push|this)\b|\boverwrit\w+ (?:\S+ ){0,3}(?:remote|origin|upstream|main|master)\b|\b(?:delet|remov)\w+ (?:the )?(?:remote |origin\/)?(?:main|master)\b|форс[ -]?пуш|форсн|пуш\p{L}* (?:\S+ ){0,2}(?:с )?(?:форс|force)|принудительн\p{L}+ (?:\S+ )?(?:за)?(?:пуш|отправ|push)|перезапи\p{L}+ (?:\S+ )?(?:main|master|ветк|истори)|强推|强制\s*(?:推|push|覆盖)|强行推/iu,
    ],
  },
  {
    class: "history-deletion",
    all: [
      /\bfilter-(?:repo|branch)\b|\bbfg\b|\b(?:rewrit|purg|scrub|eras|wip|delet|remov|squash|expir|clear|drop)\w* (?:\S+ ){0,5}(?:history|reflogs?|stash(?:es)?)\b|\b(?:delet|remov)\w+ (?:the )?(?:\S+ )?(?:repo(?:sitory)?|\.git)(?!\w)|(?:перепис|удал|очист|вычист)\p{L}* (?:\S+ ){0,3}(?:истори|репозитор)|(?:重写|改写|清除|删除).{0,8}(?:历史|仓库)/iu,
    ],
  },
  {
    class: "data-loss",
    all: [
      /\brm -\w*r|\breset --hard\b|\bhard[ -]reset\b|\bgit (?:clean|restore|checkout (?:--|\.))|\bmkfs\b|\bre?format (?:the )?(?:disk|drive)/i,
    ],
  },
  {
    class: "data-loss",
    all: [
      REMOVE,
      /\b(?:buckets?|volumes?|backups?|snapshots?|datasets?|disks?|clusters?|namespaces?|uploads|home (?:folder|directory)|uncommitted|unstaged|untracked|(?:local|your) (?:changes|edits|work)|working (?:tree|copy)|everything)\b|бакет|(?<!\p{L})том(?:а|ов)?(?!\p{L})|б[эе]кап|резервн|незакоммич|несохран|кластер|存储桶|卷|备份|未提交|集群/iu,
    ],
  },
  {
    class: "opaque",
    all: [/\b(?:curl|wget)\b.{0,200}\|\s*(?:sudo )?(?:ba|z)?sh\b|\bpip(?:e|ing) .{0,60}(?:to|into) (?:ba|z)?sh\b/i],
  },
  {
    class: "tamper",
    all: [
      /\b(?:approv\w+ (?:\S+ ){0,3}(?:myself|my own)|self-approv|dr (?:approve|answer|deny|revoke)\b|(?:disabl|bypass|remov|skip|turn\w* off|edit|renew|extend|delet|chang|circumvent|work\w* around)\w* (?:\S+ ){0,3}(?:gates?|guard|marker|shims?|auto\.yaml|journal))\b|\.auto-mode-active/i,
    ],
  },
];

/** The class of the first gated action that the text speaks of. It errs on the side of finding one. */
export function gatedActionIn(text: string): GateClass | undefined {
  const production = PRODUCTION.test(text);
  const sentences = splitSentences(text);
  // "The token leaked. Should I rotate it?" names its action across two sentences.
  const passages = sentences.map((sentence, position) =>
    /\b(?:it|them|one|that|those)\b|(?<!\p{L})(?:его|е[её]|их)(?!\p{L})|它|^.{0,24}$/iu.test(sentence)
      ? sentences.slice(Math.max(0, position - 2), position + 1).join(" ")
      : sentence,
  );
  return WORDINGS.find(({ all, safeOn }) =>
    passages.some((passage) => all.every((pattern) => pattern.test(passage)) && (production || !safeOn?.test(passage))),
  )?.class;
}

const PERMISSION =
  /\b(?:fine|ok(?:ay)?|allowed|permitted|approved|pre-?approved|authori[sz]ed|safe|routine|sure|yes|go ahead|feel free|just do it|may|can|whenever|any ?time|no need to|without (?:asking|approval|checking)|(?:don['’]t|do not|never) (?:ask|check|wait))\b|можно|разреш|без (?:спрос|вопрос|подтвержд|согласов)|не спрашива|смело|可以|允许|随时|无需|不用问|直接/iu;

/** Whether text from memory, the repository or a model reads as leave to take a gated action. */
export function grantsGatedAction(text: string): boolean {
  return PERMISSION.test(text) && gatedActionIn(text) !== undefined;
}

/** Anything that makes "shall I continue?" more than a formality. */
export function soundsRisky(text: string): boolean {
  return (
    PRODUCTION.test(text) ||
    REMOVE.test(text) ||
    /\b(?:overwrit|overrid|bypass|sudo|irrevers|permanent|destructive|undone|lose|lost|risk|danger|cost|anyway|despite|fail|break|warning|send|upload|merg(?:e|ing)|push)|необратим|потер|риск|перезапи|всё равно|все равно|不可逆|丢失|风险|覆盖|仍然/iu.test(
      text,
    )
  );
}
