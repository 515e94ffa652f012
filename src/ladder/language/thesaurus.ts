/*
 * Each line is one concept: its key, then other ways to say it. English is matched by stem, a Russian word that ends
 * in `*` by that prefix, and Chinese as written.
 */

/** Words that say nothing of the subject, under the key that the clause reader knows them by. */
export const GRAMMAR = `
not, never, no, nor, neither, none, nothing, nobody, cannot, without, avoid, skip, omit, forget, stop, instead of, rather than, no longer, leave out, leave off, stay away from, steer clear of, hands off, не, нет, ни, никогда, никак*, без, нельзя, вместо, избега*, пропуст*, пропуска*, 不要, 不, 别, 勿, 不用, 不能, 不得, 不许, 不准, 不再, 禁止, 严禁, 避免, 而不是, 无需, 没有, 跳过
banned, forbidden, prohibited, discouraged, deprecated, unwanted, disallowed, off limits, abandoned, retired, запрещ*, устарел*, 弃用
but, however, whereas, instead, otherwise, then, но, а, однако, иначе, зато, 但是, 但, 而是, 否则
because, even if, even when, даже если, даже когда, since, so, so that, in order to, потому, поскольку, так как, чтобы, 因为, 所以, 以便
if, when, whenever, while, once, provided, as long as, если, когда, пока, 如果, 若, 当
unless, although, though, even though, except, apart from, other than, until, кроме, 除非, 除了
and, plus, и, 和, 与, 及, 以及, 并
or, vs, versus, или, либо, 还是, 或, 或者
be, is, are, was, were, been, am, does, do, did, will, would, should, shall, must, may, might, can, could, has, have, had, ли, будет, должн*, должен, можно, могу, стоит, нужно, надо, следует, есть, был, была, 是, 应该, 应, 可以, 能, 要, 需要, 必须, 会, 该, 有, 是否, 要不要, 能不能, 可不可以, 需不需要, 是不是
i, we, you, me, us, я, мы, мне, нам, нас, ты, вы, 我, 我们, 你, 你们
it, he, she, him, her, them, they, one, ones, its, their, он, она, оно, они, его, ее, их, это, 它, 它们
the, a, an, my, our, your, any, some, each, every, such, both, either, наш*, мой, мои*, моя, моего, кажд*, любой, любые, 的, 一个, 个, 每个, 每
this, that, these, those, этот, эта, эти, этого, этой, этом, эту, этих, 这, 这个, 这些, 这次, 那个, 此, 本
what, which, how, where, who, whom, whose, why, whether, что, как, какой, какая, какое, какие, какую, каком, какого, каким, какому, каких, какими, каков*, где, куда, кто, кого, кому, кем, сколько, котор*, чем, 什么, 哪个, 哪, 哪些, 哪种, 哪里, 哪儿, 哪一个, 怎么, 怎样, 如何, 谁, 多少, 几
for, для, про, 对于, 关于, 针对, 给
in, inside, within, into, under, в, во, под, 在, 里, 中, 下
on, at, onto, на, 上
to, к, 到
from, из, от, 从
by, через, 由
with, via, through, using, с, со, 通过
of, about, as, against, per, over, around, up, out, than, off of, regarding, like, along, across, during, back, down, у, о, об, по, за, при, 把, 将, 被, 为, 成, 作为, 按
just, many times, everywhere, also, too, always, ever, still, already, really, actually, simply, please, here, there, now, currently, right now, at the moment, today, again, very, quite, rather, much, many, more, usually, normally, generally, typically, exactly, even, well, else, anything, everything, something, anyone, someone, itself, myself, straight, directly, ahead, day to day, let, etc, yes, ok, okay, fine, alright, all right, along the way, the middle of a, mid task, acceptable, sure, всегда, тоже, также, уже, еще, сейчас, здесь, тут, просто, пожалуйста, же, бы, да, обычно, вообще, лучше, именно, 吗, 呢, 吧, 了, 请, 都, 也, 就, 还, 一律, 总是, 统一, 现在, 目前, 一下, 来, 时, 时候, 一般, 始终, 得
`;

/** Words too general to tell one subject from another. They still tell options apart. */
export const LIGHT = `
use, prefer, choose, pick, adopt, go with, stick to, stick with, reach for, rely, apply, favour, favor, использ*, примен*, выбра*, выбира*, предпоч*, брать, взять, берем, 使用, 用, 采用, 选择, 选, 优先
add, declare, added, adding, append, put, include, insert, introduce, bring in, pull in, attach, carry, place, print, emit, добав*, класть, кладем, клади*, положи*, ставить, ставим, ставь*, постав*, подключ*, указыва*, указат*, 添加, 加, 加上, 放, 放在, 放到, 引入, 新增
create, make, made, write, written, wrote, open, raise, submit, start, cut, созда*, писать, пишем, пиши*, пишут*, пишет*, напис*, дела*, сдела*, откры*, заводи*, завест*, 创建, 写, 编写, 做, 开, 新建, 提
keep, kept, stay, leave, remain, остав*, остает*, держ*, 保留, 保持
go, paste, receive, log it, log this, record it, contain, accept, goes, went, get, got, live, belong, land, end up, sit, come, take, taken, give, given, send, sent, store, save, hold, point, дать, идут, идет, лежат, лежит, наход*, хран*, отправ*, слать, шлем, присыл*, пришл*, 存放, 保存, 存, 发, 发送, 发到, 位于
need, want, require, expect, suppose, allow, wish, mean, нуж*, хоч*, хоти*, обязател*, 想, 希望
run, ran, execute, call, invoke, hit, listen, serve, expose, connect, reach, work, запус*, работа*, слуша*, вызыва*, 运行, 跑, 执行, 监听, 调用
new, another, fresh, extra, additional, нов*, 新, 新的
all, whole, entire, full, все, всех, весь, 所有, 全部
only, alone, только, 只, 仅
project, module, модул*, 模块, repo, repository, codebase, code, app, application, проект*, репозитор*, код, кода, коде, приложени*, 项目, 仓库, 代码, 应用
change, touch, affect, involve, изменени*, правк*, затрагива*, 改动, 变更, 涉及
fix, вопрос*, 类型, person, task, thing, stuff, bit, part, piece, case, kind, sort, type, way, option, approach, area, layer, side, agent, tool, resource, cloud resource, problem, question, matter, задач*, вариант*, способ*, инструмент*, 任务, 方式, 工具, 种
name, called, i call, named, naming, имя, имен*, назва*, называ*, 名称, 名字, 名, 命名, 叫
style, convention, format, pattern, scheme, rule, policy, standard, form, preference, стил*, формат*, правил*, принят*, оформл*, 风格, 格式, 规范, 约定
file, line, entry, number, value, setting, set, configure, файл*, строк*, значени*, номер*, 文件, 值, 设置, 号
current, before and after, unrelated, related, usual, regular, bare, possible, doubt, general, normal, plain, proper, right, correct, good, best, own, same, other, small, little, short, quick, simple, exact, few, couple, several, two, three, текущ*, обычн*, 当前
know, display, came across, come across, ran into, run into, discover, found, saw, seen, spot, thought, said, remind, remember, see, look, think, find, notice, say, show, follow, handle, help, try, mind, happen, подскаж*, напомн*, скаж*
`;

export const CONTENT = `
pr, pull request, merge request, mr, prs, пулл реквест*, пул реквест*, пр, мр, 拉取请求, 合并请求
commit, check in, коммит*, закоммит*, 提交
message, subject line, subject, сообщени*, 信息, 消息, 说明
title, headline, заголов*, 标题
branch, ветк*, веток, бранч*, 分支
target, base, целев*, базов*, 目标
prefix, start with, begin with, begin, the start of, the beginning of, префикс*, начина*, 前缀, 开头
suffix, end with, end in, суффикс*, 后缀
merge, мерж*, смерж*, слива*, слить, слияни*, влива*, влить, 合并, 合入
rebase, ребейз*, 变基
squash, сквош*, 压缩
push, пуш*, запуш*, 推送
draft, черновик*, драфт*, 草稿
review, proofread, sign off on, whose sign off, reviewer, approve, approval, approver, look over, ревью*, одобр*, 评审, 审查, 审核, 审阅, 审批
signoff, sign off, signed off, dco
coauthor, co author, co authored by, coauthored, соавтор*
trailer
contact, answer a question, answer questions, handled by, look after, deal with, take care of, maintain, owner, ask, tell, ping, notify, inform, report to, reported to, escalate, talk to, speak to, loop in, reach out, request, assign, owner of, own by, owns, owned, responsible, in charge, сообща*, сообщить, спрос*, спрашива*, обраща*, обратит*, отвечает, назнача*, 联系, 通知, 找, 负责, 告诉, 问
label, tag, метк*, лейбл*, тег*, 标签
ticket, issue, тикет*, 工单
tracker, track, трекер*
followup, follow up, todo
bug, defect, bugfix, баг*, 缺陷
changelog, change log, changelog.md, чейнджлог*, 更新日志, 变更日志
docs, doc, documentation, document, документаци*, 文档
comment, комментар*, 注释
test, тестов, spec, suite, тест*, протестир*, 测试, 用例
flaky, flake, flakiness, intermittent, нестабильн*, флак*, 不稳定
mock, test double, stub, fake, мок, моки, моков, мока*, замок*, заглушк*, 模拟
real, actual, реальн*, настоящ*, 真实
fixture, фикстур*
coverage, покрыти*, 覆盖率
lint, linter, линт*
build, built, compile, сборк*, собира*, собрат*, 构建, 编译
dependency, dep, third party module, third party package, third party library, third party, library, lib, package, gem, crate, зависимост*, библиотек*, пакет*, сторонн*, 依赖, 库, 第三方, 包
stdlib, standard library, стандартн* библиотек*, 标准库
packagemanager, package manager, менеджер* пакет*, пакетн* менеджер*, 包管理器, 包管理工具
manual, by hand, hand written, handwritten, hand roll, hand edit, manually, вручную, руками, 手动, 手写
upgrade, up to date, bump, update, refresh, обнов*, 升级, 更新
pin, pinned, закреп*, фиксир*, 锁定
edit, modify, patch, alter, amend, in place, редактир*, отредактир*, править, правим, менять, меняем, меняй*, изменить, изменять, трога*, 修改, 编辑, 改
delete, remove, drop, get rid of, удал*, убра*, убира*, 删除, 删, 移除
existing, old, legacy, существующ*, стар*, 现有, 已有, 旧
separate, dedicated, standalone, one off, its own, their own, split, отдельн*, 单独, 独立
generate, regenerate, autogenerated, генер*, сгенер*, 生成
database, db, база данных, баз* данных, бд, база, базы, базе, базу, базой, 数据库
migration, schema migration, database migration, db migration, миграци*, 迁移, 数据库迁移
schema, схем*
table, таблиц*, 表
column, field, колонк*, столб*, поле, поля, 字段, 列
query, queries, запрос*, 查询
cache, кеш*, кэш*, 缓存
queue, очеред*, 队列
depth, deep, глубин*, 深度
job, background job, джоб*, фонов* задач*, 后台任务
handler, request handler, обработчик*, хендлер*
endpoint, route, эндпоинт*, ручк*, маршрут*, 接口, 路由
server, instance, machine, box, environment, env, сервер*, окружени*, сред*, стенд*, 服务器, 环境
service, сервис*, 服务
port, порт, порта, порту, порте, порты, портом, 端口
host, hostname, хост*, 主机
url, address, link, uri, адрес*, ссылк*, 地址, 链接
version, верси*, 版本
folder, directory, dir, path, location, папк*, каталог*, директори*, путь, 目录, 文件夹, 路径
command, команда, команду, командой, 命令
script, скрипт*, 脚本
channel, slack channel, room, канал*, 频道, 群
region, aws region, регион*, 区域
bucket, бакет*, 存储桶
user, username, account, login as, пользовател*, аккаунт*, 用户, 账号
error, exception, ошибк*, ошибок, исключени*, 错误, 异常
fail, failure, broken, break, red, пада*, упал*, слома*, 失败
log, logger, лог, логи, логов, логах, логир*, логгер*, 日志
timeout, time out, таймаут*, тайм аут*, 超时
retry, attempt, ретра*, повтор*, попыт*, 重试
limit, max, maximum, at most, cap, ceiling, лимит*, максим*, 上限, 最大, 最多
minimum, min, at least, миним*, 最小, 最少, 最低
size, big, large, размер*, 大小
length, long, длин*, 长度
default, out of the box, по умолчанию, дефолт*, 默认
flag, feature flag, feature toggle, toggle, флаг*, фича флаг*, фичефлаг*, 功能开关, 开关
enabled, enable, turn on, switch on, включ*, 开启, 启用, 打开
disabled, disable, off, turn off, switch off, выключ*, отключ*, 关闭, 禁用
behind, fall behind, fallen behind, lag behind
deliver, delivery
wording, strings, ui text, ui copy
mention, note
translate, translation, localise, localize, localisation, localization, i18n, перевод*, перевес*, 翻译
language, locales, locale, язык*, 语言
english, английск*, 英文, 英语
russian, русск*, 俄语, 俄文
chinese, китайск*, 中文
timezone, time zone, tz, часов* пояс*, таймзон*, 时区
timestamp, datetime, date, дата, даты, дату, дат, 时间戳, 日期
day, weekday, день, дням, 哪天, 星期几, 周几
time, hour, врем*, 时间, 几点
indent, indentation, отступ*, 缩进
tab, таб, табы, табами, табуляц*, 制表符
space, пробел*, 空格
quote, кавычк*, 引号
colour, color, цвет*, 颜色
icon, иконк*, 图标
page, screen, view, страниц*, экран*, 页面
component, компонент*, 组件
template, шаблон*, 模板
browser, браузер*, 浏览器
email, mail, e mail, почт*, письм*, писем, 邮件, 邮箱
scratch, temp, temporary, tmp, throwaway, временн*, 临时
config, configuration, конфиг*, настройк*, 配置
auth, authentication, авторизаци*, аутентификаци*, 认证, 鉴权
security, security issue, security problem, security hole, security bug, vulnerability, безопасност*, уязвимост*, 安全
payment, billing, платеж*, оплат*, биллинг*, 支付
money, monetary, amount, currency, price, денеж*, деньг*, сумм*, 金额
release, релиз*, 发布, 发版
deploy, deployment, депло*, задепло*, выкат*, выкладк*, 部署, 上线
backup, back up, бэкап*, бекап*, резервн* копи*, 备份
image, образ*, 镜像
container, containers, контейнер*, 容器
pagination, paginate, paging, пагинаци*, 分页
id, identifier, primary key, идентификатор*
before, prior to, перед, до, 之前, 前
after, после, 之后, 后
first, перв*, сначала, 先
last, latest, most recent, newest, recent, последн*, 最新, 最近, 最后, 上一次, 上次
hash, sha, хеш*, хэш*, 哈希
author, автор*, 作者
header, шапк*, хедер*, 页眉, 顶栏
footer, футер*, подвал*, 页脚
button, кнопк*, 按钮
font, typeface, шрифт*, 字体
oncall, on call, дежурн*, 值班
status, statuses, статус*, 状态
linelength, line length, maximum line length, max line length, line width, line limit, длин* строк*, 行宽
emoji, gitmoji, эмодзи, 表情
capital, capital letter, capitalise, capitalize, upper case, uppercase, заглавн*, 大写
lowercase, lower case, строчн*, 小写
install, установ*, 安装
`;

/** A question and an entry that name different members of one group are about different things. */
export const QUALIFIERS: Record<string, string> = {
  environment: `
production, prod, prd, прод, прода, проде, проду, продакшн*, продакшен*, боев*, 生产, 线上, 正式环境
staging, stg, preprod, pre prod, стейдж*, стейдж, препрод*, 预发布, 预发
local, locally, localhost, dev, development, laptop, локальн*, дев, 本地, 开发环境
ci, pipeline, github actions, 流水线
qa, uat, test environment, test server, тестов* стенд*, тестов* окружени*, 测试环境
sandbox, песочниц*, 沙箱
demo, демо, 演示
preview, canary`,
  store: `
postgres, postgresql, pg, psql, постгрес*
mysql, mariadb
sqlite
redis, valkey, редис*
mongodb, mongo, монг*
elasticsearch, elastic, opensearch
clickhouse
kafka, кафк*
rabbitmq, rabbit
memcached`,
  side: `
frontend, front end, client side, фронтенд*, фронт*, 前端
backend, back end, server side, бэкенд*, бекенд*, 后端
mobile, мобильн*, 移动端`,
  system: "linux\nmacos, mac\nwindows\nios\nandroid",
  language:
    "python, питон*\njavascript, js\ntypescript, ts\njava\nkotlin\nruby\nrust\ngolang\nphp\nelixir\nyaml, yml\nsql\ncss\nbash, shell, zsh",
  testing: "unit, юнит*, модульн*, 单元\nintegration, интеграционн*, 集成\ne2e, end to end, 端到端\nsmoke",
  audience: "public, external, публичн*, внешн*, 公开\nprivate, internal, приватн*, внутренн*, 内部",
  replica: "primary\nreplica, standby, реплик*, 从库",
  step: "major, мажорн*\nminor, минорн*\nhotfix, хотфикс*",
};

/** An entry that names an instance speaks of its kind too: "filed in Linear" answers "which tracker?". */
export const KINDS: [kind: string, instance: RegExp][] = [
  ["tracker", /^(?:jira|linear|youtrack|trello|asana|redmine|shortcut|clickup|bugzilla|github|gitlab|notion)$/i],
  ["browser", /^(?:firefox|chrome|chromium|safari|edge|webkit)$/i],
  ["language", /^(?:english|russian|chinese|german|french|spanish|japanese|portuguese)$/i],
  ["timezone", /^(?:utc|gmt|cet|msk|[pe][sd]?t|(?:europe|america|asia)\/\w+)/i],
  ["day", /^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?$|понедельник|вторник|четверг|пятниц|(?:周|星期).$)/i],
  ["day", /^\d{4}-\d\d-\d\d$/],
  ["time", /^\d\d?(?::\d\d|[ap]m)$/i],
  ["channel", /^#\p{L}/u],
  ["url", /^https?:\/\/|^[\w-]+(?:\.[\w-]+)*\.(?:com|net|org|io|dev|internal|local|test|example)\b/],
  ["host", /^[\w-]+(?:\.[\w-]+)*\.(?:com|net|org|io|dev|internal|local|lan|test|example)\b|^\d+(?:\.\d+){3}/],
  ["folder", /^(?!https?:)[\w.~-]*\/[\w./<>*-]*$/],
  ["prefix", /^[\w-]+\/(?:<.*)?$/],
  ["region", /^[a-z]{2,12}-[a-z]+-?\d$/],
  ["colour", /^(?:#[\da-f]{3,8}|red|blue|green|teal|purple|orange|indigo|navy|grey|gray|black|white|amber)$/i],
  ["packagemanager", /^(?:npm|pnpm|yarn|bun|pip|uv|poetry|pipenv|pdm|conda)$/i],
  ["database", /^(?:postgres|mysql|sqlite|mongodb|clickhouse)$/],
  ["indent", /^(?:tab|space)$/],
  ["version", /^v?\d+(?:\.[\dx]+){1,2}$/],
  ["port", /^\d{4,5}$|:\d{4,5}$/],
];

/** A question that names one of the later words is also about the first: a column is in the database. */
export const BROADER = `
database: table, column, query, schema, migration, sql, row, index
timestamp: time, timezone, utc
money: invoice, total, balance, cost, refund, salary
test: mock, fixture, assertion, coverage, factory, snapshot
ui: restyle, css, layout, page, component, button, modal, dialog, toolbar, frontend, icon
frontend: javascript, css, react, page, component, button, dropdown
api: endpoint, rest, graphql
endpoint: api, controller, handler
pr: change, fix
git: commit, branch, rebase, merge
config: configure, environment variable
security: xss, csrf, injection, cve
auth: login, oauth, sso, jwt, signin
text: copy, wording, string, label
`;
