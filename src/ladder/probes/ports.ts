import type { Evidence } from "../../journal/events/question.ts";
import type { Reading } from "../language/reading.ts";
import type { Candidate, ProjectResult, RungResult } from "../types.ts";
import { checkPort, describePort, isUp } from "./handshake.ts";
import { answerWith, isAboutElsewhere, optionFor, type Probe, unexplained } from "./probe.ts";

interface Checked {
  candidate: Candidate;
  up: boolean;
  evidence: Evidence;
}

const MAX_PORTS = 16;
const NOT_THE_HOST_PORT = /\b(?:inside|internal(?:ly)?|within|container port|by default|default)\b|внутри|容器内/iu;
const ASKS_IF_UP =
  /^(?:is|are) (.+?) (?:(?:already|still|currently) )?(?:up(?: and running)?|running|listening|reachable|alive|accepting connections)\b|^(?:запущен\p{L}?|работает|поднят\p{L}?) ли (.+?)\?|^(.+?)(?: (?:запущен\p{L}?|поднят\p{L}?)\?|\s*(?:是否)?(?:正?在运行|启动了))/iu;
const PORT_WORDS =
  "port, localhost, 127.0.0.1, free, available, busy, taken, occupied, bound, tcp, process, machine, занят, свободен, 占用";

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
export const probePorts: Probe = async ({ reading, askProject }) => {
  if (reading.form !== "yes-no" || isAboutElsewhere(reading) || /\bcontainer|\bnot\b/i.test(reading.asked))
    return undefined;
  const named = reading.asked.match(/(?:\bport|порт\p{L}*|端口|localhost:|127\.0\.0\.1:|\bon) ?(\d{2,5})\b/iu)?.[1];
  const asksAboutPort =
    /\b(?:free|available|busy|taken|occupied|in use|listening|bound|open|running)\b|занят|свободен|слушает|占用/iu.test(
      reading.asked,
    );
  if (
    named &&
    asksAboutPort &&
    unexplained(reading, `${PORT_WORDS}, ${named}, localhost:${named}, 127.0.0.1:${named}`).length === 0
  ) {
    const [port] = await checkAll([{ value: named, evidence: [] }], undefined);
    const asksIfFree = /\b(?:free|available)\b|свободен/iu.test(reading.asked);
    return port && answerWith(reading, { ...port.evidence, value: port.up !== asksIfFree });
  }
  const service = reading.asked.match(ASKS_IF_UP)?.slice(1).join("");
  if (
    !service ||
    unexplained(
      reading,
      `${service}, ${PORT_WORDS}, ${named}, alive, reachable, accept, connection, запущен, поднят, 正在, 启动`,
    ).length > 0
  )
    return undefined;
  const { answer, candidates, portsOf } = await askProject(
    `Which port does ${service.replace(/\b(?:local|dev) /, "")} listen on?`,
  );
  if (!portsOf) return undefined;
  const checked = await checkAll(
    named ? [{ value: named, evidence: [] }] : answer ? [answer] : candidates,
    portsOf.protocol,
  );
  const shown = checked.find(({ up }) => up) ?? checked[0];
  return shown && answerWith(reading, { ...shown.evidence, value: shown.up });
};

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
