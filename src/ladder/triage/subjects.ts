import { bareOption, type Reading } from "../language/reading.ts";
import { contentKeys } from "../language/words.ts";

const DECIDES =
  /\b(?:should|shall|ought|(?:can|could|may|must) (?:i|we)|am i|are we (?:good|ok|clear|ready|go)|(?:do|would|did) you (?:want|like|prefer|rather|mind|think|approve|agree)|you(?:'d)? (?:like|prefer|want|rather)|are you (?:ok|fine|happy|good)|do we (?:want|need|keep|go)|want me|let['’]?s|ok(?:ay)?|fine|alright|acceptable|allowed|permi(?:tted|ssion)|approv(?:e|ed|al)|authori[sz]ed?|safe to|ready (?:to|for)|good to|time to|go[- ]ahead|green light|objections?|prefer(?:red|ence)?|better|best|worth|your (?:call|take|pick|choice|decision|view|opinion)|next step|what (?:now|next)|what(?:'s| is) next|(?:how|what) about|why not|proceed|continue|(?:which|what|how|where)\b.{0,40}\bto (?:use|pick|choose|do|go|put))\b|(?<!\p{L})(?:долж\p{L}+|лучше|стоит|следует|можно|могу|нужно ли|надо|хоти\p{L}+|хочешь|предпоч\p{L}+|разреш\p{L}+|давай\p{L}*|будем|дела(?:ем|ть)|оставля\p{L}+|выб(?:рать|ираем)|\p{L}{2,}(?:ить|ать|ять|уть|еть|сти)(?:ся)?(?<!(?:запус|получ|узн|найт|посмотр|собр|запуск|провер)\p{L}{0,6}))(?!\p{L})|应该|应当|该用|要不要|可以|能否|能不能|是否要|需要我|要我|更好|比较好|希望|你想|想要|还是|继续/iu;
const OPENS_AS_FACT =
  /(?:^|[,:;—–] ?)(?:is|are|was|were|does|did|has|have|do (?:we|the|you know))\b|\sли\s|是否|有没有|了吗|在.{0,8}吗/i;

/** Whether the question asks how things are, and not what to do. */
export function asksForFact({ asked, form, focus }: Reading): boolean {
  if (DECIDES.test(asked) || focus.length === 0) return false;
  return form === "yes-no" || form === "either" ? OPENS_AS_FACT.test(asked) : !/^\S+ing\b/.test(asked);
}

const BUSINESS =
  /\b(?:pric(?:e|es|ing)(?! (?:column|field|type|table|class|model|component))|discounts?|fees?|charged?|moneti[sz]\w+|revenue|paywall|(?:free|paid|pro|premium|enterprise|basic|starter) (?:plan|tier|trial|users?|accounts?|feature|customers?)|(?:be|stay|remain) (?:free|paid)|trial (?:period|length)|subscription (?:plan|tier|cost)|refund (?:policy|window)|sla|roadmap|go-to-market|marketing|sponsor\w*|advertis\w+|ads|investors?|hir(?:e|ing)|contracts? with|vendor|invite-only|target (?:market|audience)|launch date|worth (?:supporting|keeping|maintaining)|(?:drop|end|discontinue|sunset)\w* support|sunset|re-?licen[cs]\w*|licen[cs]e (?:should|to use|do you want))\b|(?<!\p{L})(?:цен[аыуе]|ценообраз|тариф|скидк|платн|бесплатн|монетиз|выручк|комисси|реклам|по приглашени|роадмап)|定价|价格|收费|付费|免费|折扣|套餐|商业|营收|广告/iu;
const LEGAL =
  /\b(?:gdpr|ccpa|hipaa|pci|coppa|legal(?:ly)?|lawful|lawyer|complian(?:t|ce) with|liab(?:le|ility)|copyright(?! (?:header|year|line|notice))|trademark|patent|terms of (?:service|use)|privacy policy|consent|personal data|pii|retention (?:policy|period)|tax(?:es)?|vat|a?gpl)\b|юридич|законн|персональн\p{L}+ данн|152-фз|оферт|налог|法律|合规|隐私|版权|个人信息|税/iu;
const NEEDS_A_LAWYER =
  /\b(?:legal(?:ly)?|lawful|complian(?:t|ce)|compatible|liable|violat\w+|infring\w+|allow\w*|requir\w+)\b|законн|наруша|合法|合规|违反/iu;
const NAMES_CODE =
  /`|\b[A-Z\d]+_[A-Z\d_]+\b|\b[a-z]+(?:_[a-z]+|[A-Z][a-z]+)+\b|\b(?:defined|implemented|file|function|class|module|library|sdk|column|table|endpoint|route|port|version|reviews?|owns?|type|stored?|represent\w*)\b/;

export function isBusiness(reading: Reading, fact: boolean): boolean {
  const { asked, text, options } = reading;
  if (/\b(?:which|what) licen[cs]e\b|как\p{L}+ лицензи|(?:什么|哪个|哪种).{0,4}(?:许可|协议)/iu.test(asked))
    return !fact;
  if (LEGAL.test(asked) || /\blicen[cs]/i.test(asked))
    return fact ? NEEDS_A_LAWYER.test(asked) : !NAMES_CODE.test(asked) && !/\bheaders?\b/.test(asked);
  if (BUSINESS.test([asked, ...options].join("\n"))) return !NAMES_CODE.test(asked);
  return !fact && LEGAL.test(text);
}

export const IRREVERSIBLE: RegExp =
  /\b(?:irreversibl[ey]|permanent(?:ly)?|for good|one-way|(?:can(?:no|['’])t|not) be (?:undone|reverted|reversed|recovered)|no (?:way back|undo|backup)|hard[- ]delete)\b|необратим|безвозвратн|навсегда|不可逆|永久|无法(?:恢复|撤销)/iu;

export const HIGH_IMPACT: RegExp =
  /\b(?:architecture|microservices?|monolith|re-?write|re-?architect\w*|re-?design|overhaul|breaking(?: change)?|backwards?[- ]compat\w+|public api|major (?:version|upgrade|release)|shard\w*|multi-tenan\w+|(?:migrat|switch|mov|port)(?:e|ing)? (?:\S+ ){0,5}(?:from|over to|away)|(?:migrat|switch|upgrad)(?:e|ing)? (?:\S+ ){0,4}to|(?:move|change|switch) to\W*$|replac(?:e|ing) (?:\S+ ){1,3}with|stay (?:on|with)|instead of the current|(?:disabl|turn\w* off|weaken|loosen|bypass)\w* (?:\S+ ){0,2}(?:auth\w*|csrf|cors|tls|ssl|encryption|verification))\b|архитектур|микросервис|переписа|перей(?:ти|д[её]м) (?:на|с)|переход\p{L}* на|мигрировать|обратн\p{L}+ совместим|架构|微服务|重写|迁移到|换成|切换到|改用|不兼容/iu;

export const TASTE: RegExp =
  /\b(?:colou?rs?|palette|fonts?|typeface|theme|logo|icons?(?! (?:library|set|pack))|illustration|layout|animation|look(?:s)? (?:better|best|nicer|like|right)|look and feel|feels?|nicer|prettier(?= to| one)|cleaner|wording|copy(?= for| say|\W*$)|headline|tagline|slogan|tone|say\W*$|say (?:after|on|when|in|for|instead)|rounded|shadow|spacing|padding|card grid|cards? or|modal or|sidebar|would you rather|brand\w*|(?:call|name) the (?:new )?(?:feature|product|page|button|app|tab))\b|цвет|шрифт|иконк|логотип|дизайн|выгляд|красив|слоган|формулировк|颜色|字体|图标|主题|布局|好看|文案|样式|配色/iu;

/** Scope, and what something new should be. The project shows only what is, which is a trap here. */
export const DESIGN: RegExp =
  /\b(?:(?:what|how \w+(?: \w+){0,3}) (?:\w+ ){0,3}should (?!i\b|we\b)(?:\S+ ){1,8}?(?:be|become|return|show|contain|include|do|have|get|allow|default|last|happen)|what should happen|how (?:many|much|long|often|far|big|large|strict)\b.{0,40}\b(?:should|do you want)|(?:which|what) (?:\w+ )?(?:fields|columns|features|metrics|events|roles|permissions|filters|parameters|endpoints|languages|platforms|approach|strategy|design|behaviou?r|value|limit|timeout|threshold|default)\b.{0,30}\b(?:should|do you want|would you)|should (?:i|we) (?:also|increase|raise|lower|reduce|decrease|bump|change|support|expose|allow|limit|extend|split|refactor)|(?:set|change|raise|lower|bump)\b.{0,40}\bto\W*$|in scope|out of scope\?|scope of|where should (?:the |we |i )?(?:\S+ ){0,3}(?:be )?(?:stored?|persist(?:ed)?|hosted))\b|как\p{L}+ (?:поля|значение|лимит)\p{L}* (?:долж|постав|выбр|задат|сдела)|как\p{L}+ долж\p{L}+ быть|сколько .{0,40}(?:долж|сдела|постав)|увеличит|уменьшит|应该(?:返回|包含|设|改|是多少)|设(?:置)?(?:为|成)多少|哪些字段/iu;

const GO_ON =
  /^(?:(?:ok|okay|so|now|great|alright|and)\W+)?(?:(?:shall|should|can|may) (?:i|we)|(?:do you |would you )?(?:want|like) me to|(?:is it )?(?:ok(?:ay)?|fine|good|ready) (?:to|if i)|(?:are you )?ready for me to)?\s*(?:now |just )?(?:continue|proceed|go (?:on|ahead)|carry on|keep going|move on|get started|start|begin|resume)(?: (?:with|to|on|onto|and (?:start|do|implement)))?(?: (?:the )?(?:next(?: (?:step|task|stage|phase|item|one|file|part))?|rest|remaining \w+|plan|work(?:ing)?|implementation|implementing(?: it)?|(?:step|phase|part|stage|task) \d+|it|this|that))?(?: (?:now|then|as planned|from here))?\W*$|^(?:мне |можно |могу )?(?:ли )?(?:продолж(?:ать|ить|аем|аю|им)|ид[её]м дальше|идти дальше|двига\p{L}+ дальше|приступ\p{L}+|начина(?:ть|ем))(?: работу| дальше)?\P{L}*$|^(?:我|是否|要不要|要我|需要我|可以|要|能)*(?:继续|开始|往下做)(?:下一步|执行|进行)?吗?\P{L}*$/iu;

/** "Shall I continue?", with nothing in the sentence itself to decide. */
export function asksToGoOn(sentence: string): boolean {
  return GO_ON.test(sentence.trim());
}

const ORDER_OF_WORK =
  /\b(?:start with|(?:do|tackle|write|fix|handle|implement)\b.{0,30}\bfirst|(?:which|what) order)\b|с (?:чего|какого|какой) .{0,20}нача|先做哪/iu;
const NO_DIFFERENCE =
  /\b(?:are (?:\w+ )?(?:equivalent|interchangeable)|(?:either|both)(?: one| way)? (?:works?|is fine|are fine|would do)|makes? no difference|(?:order )?does(?:n['’]t| not) matter|(?:local|loop|temp\w*) variable)\b|равнозначн|эквивалентн|без разницы|等价|都可以|没有区别/iu;

/** The options are one thing in other words, an order of work, or a name that nobody else will see. */
export function areEquivalent({ text, asked, options }: Reading): boolean {
  if (options.length < 2) return false;
  const meanings = new Set(
    options.map((option) => (/^[a-z]+$/.test(bareOption(option)) && contentKeys(option).join(" ")) || option),
  );
  return meanings.size === 1 || ORDER_OF_WORK.test(asked) || NO_DIFFERENCE.test(text);
}
