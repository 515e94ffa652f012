import type { Evidence } from "../../journal/events/question.ts";
import { phrases } from "../../support/phrases.ts";
import type { Reading } from "../language/reading.ts";
import type { Candidate, ProjectResult, RungResult } from "../types.ts";
import { checkPort, describePort, isUp } from "./handshake.ts";
import { answerWith, isAboutElsewhere, noted, optionFor, type Probe, type ProbeContext, unexplained } from "./probe.ts";

interface Checked {
  candidate: Candidate;
  up: boolean;
  evidence: Evidence;
}

const MAX_PORTS = 16;
const NOT_THE_HOST_PORT = phrases("inside, internal, internally, within, container port, default, внутри, 容器内");
const NAMED_PORT = /(?:\bport|порт\S*|端口|localhost:|127\.0\.0\.1:|\bon) ?(\d{2,5})\b/i;
const FREE = phrases("free, available, свободен");
const TAKEN = phrases("busy, taken, occupied, in use, listening, bound, open, running, занят, слушает, 占用");
/** One of its groups is the service. */
const ASKS_IF_UP = new RegExp(
  [
    /^(?:is|are) (.+?) (?:already |still |currently )?(?:up|running|listening|reachable|alive|accepting connections)\b(?! to)/,
    /^(?:запущен|работает|поднят).? ли (.+?)\?/,
    /^(.+?) (?:запущен|поднят).?\?/,
    /^(.+?)\s*(?:是否)?(?:正?在运行|启动了)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);
const PORT_WORDS = `port, localhost, 127.0.0.1, free, available, busy, taken, occupied, bound, tcp, process, machine, alive, reachable,
  connection, занят, свободен, запущен, поднят, 占用, 正在, 启动`;

/** When the project names several ports for one service, the only one on which it answers is the answer. */
export async function settlePorts(reading: Reading, project: ProjectResult): Promise<RungResult | undefined> {
  if (!project.portsOf || project.candidates.length < 2) return undefined;
  if (isAboutElsewhere(reading) || NOT_THE_HOST_PORT.test(reading.asked)) return undefined;
  const checked = await checkAll(project.candidates, project.portsOf.protocol);
  const probes = checked.map(({ evidence }) => evidence);
  const [winner, ...others] = checked.filter(({ up }) => up).map(({ candidate }) => candidate);
  const { options } = reading;
  const value =
    winner &&
    (options.length === 0 || options.includes(winner.value) ? winner.value : optionFor(options, winner.value));
  if (!winner || value === undefined || others.length > 0) return { candidates: [], notes: probes };
  return { answer: { value, evidence: [...winner.evidence, ...probes] }, candidates: [], notes: [] };
}

/** "Is port 3000 free?" and "Is Redis running?". Only ports that the question or the project names are tried. */
export const probePorts: Probe = async (context) => {
  const { reading } = context;
  if (reading.form !== "yes-no" || isAboutElsewhere(reading) || /\bcontainer|\bnot\b/i.test(reading.asked))
    return undefined;
  const named = reading.asked.match(NAMED_PORT)?.[1];
  const words = named ? `${PORT_WORDS}, ${named}, localhost:${named}, 127.0.0.1:${named}` : PORT_WORDS;
  const asksIfFree = FREE.test(reading.asked);
  if (named && (asksIfFree || TAKEN.test(reading.asked)) && unexplained(reading, words).length === 0) {
    const [port] = await checkAll([{ value: named, evidence: [] }], undefined);
    return port && answerWith(reading, { ...port.evidence, value: port.up !== asksIfFree });
  }
  const service = reading.asked.match(ASKS_IF_UP)?.slice(1).join("");
  return service && unexplained(reading, `${service}, ${words}`).length === 0
    ? probeService(context, service, named)
    : undefined;
};

/** That a project defines a service does not show that it runs, so without a port there is no answer. */
async function probeService(
  { reading, askProject }: ProbeContext,
  service: string,
  port?: string,
): Promise<RungResult> {
  const { answer, candidates, portsOf } = await askProject(
    `Which port does ${service.replace(/\b(?:local|dev) /, "")} listen on?`,
  );
  const known = answer ? [answer] : candidates;
  const checked = portsOf ? await checkAll(port ? [{ value: port, evidence: [] }] : known, portsOf.protocol) : [];
  const shown = checked.find(({ up }) => up) ?? checked[0];
  return shown
    ? answerWith(reading, { ...shown.evidence, value: shown.up })
    : noted("ports", `not tried: the project names no port for ${service}`);
}

function checkAll(candidates: Candidate[], protocol: string | undefined): Promise<Checked[]> {
  const ports = candidates.map(({ value }) => Number(value.match(/\d+/)?.[0]));
  if (ports.length > MAX_PORTS || !ports.every((port) => port > 0 && port < 65_536)) return Promise.resolve([]);
  return Promise.all(
    candidates.map(async (candidate, position) => {
      const port = ports[position] ?? 0;
      const state = await checkPort(port, protocol);
      return {
        candidate,
        up: isUp(state),
        evidence: { source: `probe localhost:${port}`, text: describePort(state, protocol) },
      };
    }),
  );
}
