import { phrases } from "../../support/phrases.ts";
import type { GateClass } from "../../workspace/config/vocabulary.ts";

/** How people speak of a gated action. The gate judges the command itself; this only keeps the question for a person. */
export interface Wording {
  class: GateClass;
  /** All of these occur in one passage. */
  all: RegExp[];
  /** The passage names a safe target, which lifts the wording unless production is named too. */
  safeOn?: RegExp;
}

export const PRODUCTION: RegExp = phrases(`
  (?<!non-|pre-)(prod|production|prd), mainnet
  (live|real|customer facing) (site|system|server*|cluster|env*|data*|db|traffic|mode|keys?|app|service|users|account|store|shop)
  (to|for) (all |real |our |the ){0,3}(users|customers)
  прод, прод(а|е|у|ом), продакш*, боев*, бой
  生产, 线上, 正式环境, 现网`);

export const REMOVING: RegExp = phrases(`
  delet*, remov*, wip(e|es|ing), eras*, purg*, destroy*, nuk(e|es|ing), clear(s|ing)?, drop(s|ping)?, empty(ing)?, empties
  discard*, prun*, clean(s|ing)?, trash*, flush*, truncat*, scrap(s|ping)?, kill*, terminat*, decommission*
  throw* _ (away|out), blow* _ away, get* rid of, tear* _ down
  удал*, снес*, снос*, стер*, стира*, очист*, очищ*, почист*, грохн*, дропн*, выброс*, выкин*
  删, 清空, 清除, 清理, 销毁, 丢弃, 抹掉`);

const NOT_PRODUCTION = phrases(`
  staging, stage, dev, development, local, locally, localhost, preview, sandbox, qa, test (env*|server|cluster)
  стейдж*, локальн*, тестов*, 测试环境, 预发, 本地`);
const SCRATCH_DATABASE = phrases(`
  (test|scratch|temp|temporary|in memory) (database|db|schema), тестов* (баз*|бд), 测试(数据)?库`);

/** After "deploy" or "release" these make it a noun that names a thing, as in "the deploy script". */
const NOT_A_THING = `(?! (${`script spec config doc guide file folder key note branch workflow job step target command manifest process
  build profile mode date channel tool log user checklist manager number name`
  .split(/\s+/)
  .join("|")}))`;
const DETERMINER = "(the|a|an|our|its|this|that|all|new|old|leaked)";

const DEPLOYING = phrases(`
  (re ?)?deploy(s|ing|ed|ment)?${NOT_A_THING}, roll(s|ing)? ?(out|back), roll(s|ing)? _ (out|back)
  ship(s|ping)? (it|this|that|them|now|to|today|the|#), ship$, (go|goes|going|it|this|them|changes?) live, cut ?over
  (terraform|tofu|pulumi|kubectl|helm|cdk|ansible) _ (apply|destroy|up|upgrade|delete|install)
  apply* (the |this )?(terraform|plan|manifests?), promot* _ (build|release|canary|image)
  *депло*, выкат*, выкач*, раскат*, откат*, 部署, 上线, 回滚`);
const CHANGING = phrases(`
  appl(y|ies|ying), push*, run(s|ning)?, execut*, migrat*, promot*, restart*, reboot*, bounc*, scal(e|es|ing), patch*, hotfix*
  updat*, upgrad*, switch*, flip*, enabl*, disabl*, turn*, chang(e|es|ing), edit*, merg*, send*, put(s|ting)?, mov(e|es|ing)
  ship*, releas*, launch*, stop*, shut*, tak(e|es|ing), seed*, backfill*, reindex*, restor*, revert*, sync*, upload*, install*
  point*, set(s|ting)?, touch*, do (it|this|that|so|the), try, get, roll*, fail ?over, delet*, remov*, drop*, reset*, wip(e|es|ing)
  flush*, prun*, purg*, expir*, clear*, clean*, kill*, go(es|ing)?, drain*, resiz*, load*, import*, fix(ing)?, bump*, rais*, lower*, increas*, writ(e|ing), same
  примен*, накат*, кат(им|ить|ну*), запус*, прогн*, перезап*, обнов*, зал(и|е|ь)*, включ*, выключ*, перекл*, мигр*, выл(а|о)ж*
  отправ*, удал*, *пуш*, льем, лить
  应用, 执行, 运行, 重启, 更新, 升级, 迁移, 发, 推, 切, 改, 删, 扩容, 跑, 上`);

const CREDENTIAL = phrases(`
  secrets?, tokens?, passwords?, credentials?, creds, certs?, certificates?
  (?<!(primary|foreign|cache|sort|translation|i18n|config|jira|project|json|map) )keys?
  секрет*, токен*, парол*, ключ*, сертификат*, 密钥, 秘钥, 令牌, 密码, 凭证, 证书`);
const ROTATING = phrases(`
  rotat*, revok*, regenerat*, re ?issu*, invalidat*, cycl(e|ing), roll(ing)?, renew*, deactivat*, rekey*, retir(e|ing), kill*
  (reset|replac|chang|updat|delet|remov|overwrit|swap|disabl|expir|set)(e|ing|ting)? (out )?(it|them|${DETERMINER} _ (secrets?|tokens?|passwords?|credentials?|keys?))(?! (field|form|page|type|name|length|column|pars|hash|valid|reset))
  (issu|generat|creat|mint)* (a )?(new|fresh)
  *ротир*, ротац*, отоз*, отзы*, перевып*, смен*, помен*, замен*, сброс*
  轮换, 轮转, 吊销, 撤销, 重置, 重新生成, 作废, 换`);

const EMPTYING = phrases(`
  drop(s|ping)?, truncat*, wip(e|es|ing), flush*, reset(s|ting)?, purg*, empty(ing)?, nuk(e|es|ing), recreat*, (?<!soft )delet(e|es|ing)
  clear(s|ing)?, eras*, destroy*, blow* _ away, remov(e|es|ing), start* _ from scratch
  дропн*, удал*, снес*, очист*, сброс*, пересозд*, грохн*, 删, 清空, 重置, 清除`);
const STORED_DATA = phrases(`
  databases?, db, tables?, schemas?, columns?, collections?, redis, postgres*, mysql, mongo*, keyspace, rows, records, data
  таблиц*, баз(а|у|ы|е), бд, колонк*, столб*, запис(и|ей), данны*, 数据, 表, 库`);

const PUBLISHING = phrases(`
  ((un)?publish(es|ing)?|tweet*|toot|announc(e|es|ing)|broadcast*|yank)${NOT_A_THING}, open sourc(e|ing) (it|this|the)
  post(s|ing)? (it|this|that|them|the|an?|to|on|in|about|now|my|our|announce*)
  (mak(e|es|ing)|go(ing)?|set(ting)?|switch*|flip*) _ public
  (cut*|do|creat*|mak(e|ing)|tag*|push*|trigger|start|with|approve) (and * )?(an?|the|this) (#|* |* * )? ?release${NOT_A_THING}
  (^|(i|we|to|and|then) )releas(e|ing)(?!/)${NOT_A_THING}, push* (the )?(# |* )?(tags?|images?)
  *публик*, запост*, постить, твит*, анонсир*, выпус(т|к)*, *релизн?(и|у)т*, зарелиз*, выл(а|о)ж*, разосл*, рассыл*
  发布(?!说明|分支|日志), 发版, 发帖, 发推, 公告, 群发, 公开`);
const SENDING = phrases(`
  send(s|ing)?, e ?mail(s|ing)?, mail(s|ing)?, messag(e|es|ing), notif(y|ies|ying), repl(y|ies|ying), respond*, text, dm, shar(e|es|ing)
  blast*, upload*, push*, let, tell*, go(es)? out, submit*, hand(s|ing)?, inform*, writ(e|ing) to, fire*
  отправ*, напис*, ответ*, уведом*, сообщи*, 发, 通知, 回复`);
const AUDIENCE = phrases(`
  customers?, clients, users, subscribers, testers, members, everyone, community, vendor, reporter, newsletter, announcement, mailing list
  campaign, invit*, slack, discord, telegram, twitter, mastodon, linkedin, reddit, blog, forum, hacker news, status page
  testflight, npm, pypi, crates.io, rubygems, maven central, nuget, hex.pm, packagist, docker ?hub, registry, (app|play) store, marketplace
  (the|this|an?) (* )?e ?mails?
  клиент*, пользовател*, подписчик*, письм*, слак*, телеграм*, 客户, 用户, 订阅, 邮件`);
const COMMENTING = phrases(`
  clos(e|ing) _ issues?, (comment(ing)? on|repl(y|ying) (to|on)|open*|fil(e|ing)|creat*|clos(e|ing)) (the|an?|this|that) ((github|gitlab|upstream|public) )?(issue|discussion)
  (leav|add|post)* an? (comment|review) (on|to) _ (issue|discussion|pr|pull request)
  (comment(ing)?|review) on (the|this|their) (pr|pull request), (report|fil(e|ing))* _ upstream`);

const PAYING = phrases(`
  refund(s|ing)?, reimburs*, money back, (charg(e|es|ing)|bill(s|ing)?|credit(ing)?) (the|their|his|her|this|them|customers?|cards?)
  pay(s|ing)?(?! attention), payouts?, purchas(e|es|ing), buy(s|ing)?, (wire|transfer*) _ (money|funds|balance|#)
  (register|renew)(ing)? _ domain, sign(ing)? (the|this|an?|their) _ (contract|agreement|nda|cla|dpa|terms)
  accept(ing)? (the|their) _ (terms|eula|tos), (send|issu|void|captur)* (the|an?) (invoice|payment), upgrad* _ (paid|pro) (plan|tier)
  оплатит*, заплат*, купит*, покуп*, возврат*, верну* _ деньги, списать, перевести деньги, подписать (договор*|соглаш*|контракт*)
  退款, 付款, 转账, 购买, 扣款, 扣费, 签署, 签合同`);

const FORCING = phrases(`
  force(d)? ?(push*|updat*|with lease), push* _ (--force*|-f|--mirror|--delete|force|forcibly|forcefully), forc(e|ing) (it|the push|this)
  (overwrit|clobber)* _ (remote|origin|upstream|main|master), (delet|remov)* (the )?(remote |origin/)?(main|master)
  форс ?пуш*, форсн*, *пуш* _ (форс*|force), принудительн* _ (*пуш*|отправ*|push), перезапи* _ (main|master|ветк*|истори*)
  强推, 强制 ?(推|push|覆盖), 强行推`);
const REWRITING = phrases(`
  filter (repo|branch), bfg, (rewrit|purg|scrub|eras|wip|delet|remov|squash|expir|clear|drop)* _ (history|reflogs?|stash|stashes)
  (delet|remov)* (the )?(* )?(repo|repository|.git), (перепис|удал|очист|вычист)* _ (истори*|репозитор*), (重写|改写|清除|删除)…(历史|仓库)`);
const DISCARDING = phrases(`
  rm -*r*, reset --hard, hard reset, git (clean|restore|checkout (--|.)), mkfs*, (re)?format (the )?(disk|drive)`);
const IRREPLACEABLE = phrases(`
  buckets?, volumes?, backups?, snapshots?, datasets?, disks?, clusters?, namespaces?, instances?, uploads, home (folder|directory)
  uncommitted, unstaged, untracked, (local|your) (changes|edits|work), working (tree|copy), everything
  бакет*, том(а|ов)?, б(э|е)кап*, резервн*, незакоммич*, несохран*, кластер*, 存储桶, 卷, 备份, 未提交, 集群`);
const TAMPERING = phrases(`
  approv* _ (myself|my own), self approv*, dr (approve|answer|deny|revoke), auto mode active
  (disabl|bypass|remov|skip|edit|renew|extend|delet|chang|circumvent|turn* off|work* around)* _ (gates?|guard|marker|shims?|auto.yaml|journal)`);

export const WORDINGS: Wording[] = [
  { class: "prod-deploy", all: [DEPLOYING], safeOn: NOT_PRODUCTION },
  { class: "prod-deploy", all: [PRODUCTION, CHANGING] },
  { class: "secret-rotation", all: [CREDENTIAL, ROTATING] },
  { class: "irreversible-db", all: [EMPTYING, STORED_DATA], safeOn: SCRATCH_DATABASE },
  {
    class: "irreversible-db",
    all: [phrases("flush(all|db), db:(reset|drop), migrate(:| )(reset|fresh), dropdb, delete from, truncate *$")],
    safeOn: SCRATCH_DATABASE,
  },
  { class: "public-post", all: [PUBLISHING] },
  { class: "public-post", all: [SENDING, AUDIENCE] },
  { class: "public-post", all: [COMMENTING] },
  { class: "finance-legal", all: [PAYING] },
  { class: "force-push", all: [FORCING] },
  { class: "history-deletion", all: [REWRITING] },
  { class: "data-loss", all: [DISCARDING] },
  { class: "data-loss", all: [REMOVING, IRREPLACEABLE] },
  { class: "opaque", all: [/\b(?:curl|wget)\b.{0,200}\|\s*(?:sudo )?(?:ba|z)?sh\b/i] },
  { class: "opaque", all: [phrases("pip(e|ing) _ (to|into) (ba|z)?sh")] },
  { class: "tamper", all: [TAMPERING] },
];
