import { phrases } from "../../support/phrases.ts";
import { bareOption, type Reading } from "../language/reading.ts";
import { contentKeys, readWords } from "../language/words.ts";

const DECIDES = phrases(`
  should, shall, ought, (?<!where )(can|could|may|must) (i|we), where (can|could|may|must) (i|we)(?! (find|see)), am i (allowed|supposed|ok|good|clear|free|meant), are we (good|ok|clear|ready|go), are you (ok|fine|happy|good)
  (do|would|did) you (want|like|prefer|rather|mind|think|approve|agree), you('d)? (like|prefer|want|rather), do we (want|need|keep|go)
  want me, let'?s, ok, okay, fine, alright, acceptable, allowed(?! to be), permitted, permission, approv(e|ed|al), authori(s|z)ed?
  (safe|good|time) to, ready (to|for), go ahead, green light, objections?, prefer, preferred, preference, better, best, worth
  your (call|take|pick|choice|decision|view|opinion), next step, what (now|next), what('s| is) next, (how|what) about, why not
  proceed, continue, go for it, does _ (go|belong) in the same, (which|what|how|where) _ to (use|pick|choose|do|go|put), ^do i (?!have)*, do i have to, does (it|this) (still |also )?need, (where|which|what|whose) _ do i (put|add|create|name|file|open|report|raise|request|post|log|record|note|jot|enable|send|save|store|write)
  ^(add|use|keep|put|include|leave|give (it|them))
  who (do i|needs to|has to|proofreads|(does|handles) _ reviews?), whose _ do i
  долж*, лучше, стоит, следует, можно, могу, нужно ли, надо, хоти*, хочешь, предпоч*, разреш*, давай*, будем, оставля*
  (дела|выбира|кат|став|бер|ль|шл|депло|мерж|пуш)(ем|им), дать, взять
  (?!(запус|получ|узн|найт|посмотр|собр|провер))*(ить|ать|ять|уть|еть|сти)(ся)?
  应该, 应当, 该用, 要不要, 可以, 能否, 能不能, 是否要, 需要我, 要我, 更好, 比较好, 希望, 你想, 想要, 还是, 继续, 需要…吗`);
const SPEAKS_OF_PRESENT = phrases(`
  is, are, was, were, does, did, has, have, *'s, do (we|the), uses, defines, holds, sets, currently
  сейчас, используе*, задан*, у нас, 现在, 目前, 当前, 是`);
const WHICH_FOR = phrases("^(which|what) * (* )?for, ^как(ой|ая|ое|ую|ие) * для");
/** "Merge main into it", where a command is spelled in lower case. */
const WAY_TO_ACT = /^[A-Z][a-z]+ [a-z]+\b/;
const OPENS_AS_FACT =
  /(?:^|[,:;—–] ?)(?:is|are|was|were|does|did|has|have|do (?:we|the|i have|you know))\b|\sли\s|(?:занят|свободен|запущен|поднят|работает).?\?|是否|有没有|了吗|在.{0,8}吗/i;

/** Whether the question asks how things are, and not what to do. */
export function asksForFact({ asked, form, focus, options }: Reading): boolean {
  if (DECIDES.test(asked) || focus.length === 0) return false;
  if (/\bhow do (i|we)\b/i.test(asked) && options.length > 0 && options.every((option) => WAY_TO_ACT.test(option)))
    return false;
  // "Which colour for the header?" has no verb, and asks for a choice.
  if (!SPEAKS_OF_PRESENT.test(asked) && (TASTE.test(asked) || WHICH_FOR.test(asked))) return false;
  return form === "yes-no" || form === "either" ? OPENS_AS_FACT.test(asked) : !/^\S+ing\b/.test(asked);
}

const BUSINESS = phrases(`
  pric(e|es|ing)(?! (column|field|type|table|class|model|component|service|module|engine|code|tests?)), discounts?, fees?, charged?, moneti(s|z)*, revenue, paywall
  (free|paid|pro|premium|enterprise|basic|base|starter) (plan|tier|trial|users?|accounts?|feature|customers?), (be|stay|remain) (free|paid)
  trial, subscription (plan|tier|cost), refund (policy|window), sla, roadmap, go to market, marketing, sponsor*, advertis*, ads
  (should|will|would|does) _ cost, billed, paying (users?|customers?), per (month|year|seat), for free, dollars?, euros?, coupons?
  стоить, стоимост*, 多少钱
  investors?, hir(e|ing), contracts? with, (which|what|new|another) vendor, (choose|pick|switch|change|pay|sign with) (the |a |our )?vendor, invite only, target (market|audience), launch date, upsell*
  worth (supporting|keeping|maintaining), (drop|end|discontinue)* support, sunset*, re ?licen(c|s)*
  цен(а|ы|у|е), ценообраз*, тариф*, скидк*, платн*, бесплатн*, монетиз*, выручк*, комисси*, реклам*, по приглашени*, роадмап*
  定价, 价格, 收费, 付费, 免费, 折扣, 套餐, 商业, 营收, 广告`);
const LEGAL = phrases(`
  gdpr, ccpa, hipaa, pci, coppa, legal, legally, lawful, lawyer, complian(t|ce) with, liable, liability, trademark, patent, a?gpl
  copyright(?! (header|year|line|notice)), terms of (service|use), privacy policy, consent, personal data, pii, retention (policy|period)
  tax, taxes, vat
  юридич*, законн*, персональн* данн*, 152 фз, оферт*, налог*, 法律, 合规, 隐私, 版权, 个人信息, 税`);
const LICENCE = phrases("licen(c|s)*, лицензи*, 许可, 开源协议");
const NEEDS_A_LAWYER = phrases(`
  legal, legally, lawful, complian(t|ce), compatible, liable, violat*, infring*, allow*, requir*, законн*, наруша*, 合法, 合规, 违反`);
const CURRENT_AMOUNT = phrases("^how (many days|long) _ (does|is) _ trial");
const ASKS_FOR_REVIEWER = phrases("reviews?, signs? (it |that )?off, approves? (it|that|this)$");
const IDENTIFIER = /`|\b[A-Z\d]+_[A-Z\d_]+\b|\b[a-z]+(?:_[a-z]+|[A-Z][a-z]+)+\b/;
const ABOUT_CODE = phrases(`
  defined, implemented, (which|what) (file|function|class|module|library|sdk|column|table|endpoint|route|port|version|type)
  columns?, reviews?, owns?, stored?, represent*, logic, calculation, headers?, cents, floats?, decimals?`);

/** "Which licence does it have?" and "where is `price` defined?" are facts, and "cents or floats?" is a choice of code. */
export function isBusiness({ asked, text, options, form }: Reading, fact: boolean): boolean {
  if (form === "who" && ASKS_FOR_REVIEWER.test(asked)) return false;
  const choice = [asked, ...options].join("\n");
  const aboutCode = ABOUT_CODE.test(asked) || (fact && (IDENTIFIER.test(asked) || form === "where"));
  if (LEGAL.test(asked) || LICENCE.test(asked))
    return fact ? NEEDS_A_LAWYER.test(asked) : !aboutCode || NEEDS_A_LAWYER.test(asked);
  if (BUSINESS.test(choice)) return !aboutCode && !(fact && CURRENT_AMOUNT.test(asked));
  return !fact && LEGAL.test(text);
}

export const IRREVERSIBLE: RegExp = phrases(`
  irreversibl(e|y), permanent, permanently, for good, one way, (cannot|can't|not) be (undone|reverted|reversed|recovered)
  no (way back|undo|backup), hard delete
  необратим*, безвозвратн*, навсегда, 不可逆, 永久, 无法(恢复|撤销)`);

export const HIGH_IMPACT: RegExp = phrases(`
  architecture, microservices?, monolith*, re ?write, re ?architect*, re ?design, overhaul, breaking, backwards? compat*, public api
  major (version|upgrade|release), shard*, multi tenan*, (migrat|switch|mov|port)(e|ing)? _ (from|over to|away)
  (migrat|switch|upgrad)(e|ing)? _ to, (move|change|switch) to$, replac(e|ing) * _ with, stay (on|with), instead of the current
  (disabl|turn* off|weaken|loosen|bypass)* _ (auth*|csrf|cors|tls|ssl|encryption|verification)
  архитектур*, микросервис*, переписа*, перей(ти|дем) (на|с), переход* на, мигрировать, обратн* совместим*
  架构, 微服务, 重写, 迁移到, 换成, 切换到, 改用, 不兼容`);

export const TASTE: RegExp = phrases(`
  colou?rs?, palette, fonts?, typeface, theme, logo, icons?(?! (library|set|pack)), illustration, layout, animation, rounded, shadow
  looks? (better|best|nicer|like|right), look and feel, feels?, nicer, prettier (to|one), cleaner, spacing, padding, brand*
  wording, copy (for|say), copy$, headline, tagline, slogan, tone, say$, say (after|on|when|in|for|instead)
  card grid, (cards?|modal|dropdown|toast|banner) or, or an? (modal|dropdown|toast|banner), sidebar, would you rather
  (call|name) the (new )?(feature|product|page|button|app|tab)
  цвет*, шрифт*, иконк*, логотип*, дизайн*, выгляд*, красив*, слоган*, формулировк*
  颜色, 字体, 图标, 主题, 布局, 好看, 文案, 样式, 配色`);

/** Scope, and what something new should be. The project shows only what is, which is a trap here. */
export const DESIGN: RegExp = phrases(`
  what(?! (prefix|suffix|label|name|format|style|extension)) _ should (?!(i|we) )* _ (be|become|return|show|contain|include|do|have|get|allow|default|last|happen), what should happen
  how (many(?! (columns|spaces) should i (wrap|indent))|much|long|often|far|big|large|strict) _ (should|do you want)
  (which|what) (* )?(fields|columns|features|metrics|events|roles|permissions|filters|parameters|endpoints|languages|platforms) _ (should|do you want|would you)
  (which|what) (* )?(approach|strategy|design|behaviou?r|value|limit|timeout|threshold|default) _ (should|do you want|would you)
  should (i|we) (also|increase|raise|lower|reduce|decrease|change|support|expose|allow|limit|extend|split|refactor)
  (set|change|raise|lower|bump) _ to$, in scope, out of scope$, scope of, where should _ (be )?(stored?|persist|persisted|hosted)
  как* (поля|значение|лимит)* (долж|постав|выбр|задат|сдела)*, как* долж* быть, сколько _ (долж|сдела|постав)*, увеличит*, уменьшит*
  应该(返回|包含|设|改|是多少), 设置?(为|成)多少, 哪些字段`);

const ORDER_OF_WORK = phrases(`
  (i|we) start with, (do|tackle|write|fix|handle|implement) _ first, (which|what) order (should|shall|do) (i|we) (do|tackle)
  с (чего|какого|какой) _ нача*, 先做哪`);
const NO_DIFFERENCE = phrases(`
  are (* )?(equivalent|interchangeable), (either|both)( one| way)? (works?|is fine|are fine|would do), makes? no difference
  (doesn't|does not) matter, (local|loop|temp*) variable
  равнозначн*, эквивалентн*, без разницы, 等价, 都可以, 没有区别`);

/** The options are one thing in other words, an order of work, or a name that nobody else will see. */
export function areEquivalent({ text, asked, options }: Reading): boolean {
  if (options.length < 2) return false;
  // The thesaurus groups kindred products, such as bash and zsh, which are no synonyms.
  const isPlainWord = (option: string): boolean =>
    /^[a-z]+$/.test(bareOption(option)) && !readWords(option).some(({ qualifier }) => qualifier);
  const meanings = new Set(options.map((option) => (isPlainWord(option) && contentKeys(option).join(" ")) || option));
  return meanings.size === 1 || ORDER_OF_WORK.test(asked) || NO_DIFFERENCE.test(text);
}
