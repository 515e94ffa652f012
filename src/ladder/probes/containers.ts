import { contentKeys } from "../language/words.ts";
import { answerWith, isAboutElsewhere, noted, type Probe, unexplained } from "./probe.ts";
import { runTool } from "./tools.ts";

interface Container {
  name: string;
  service: string;
  image: string;
  status: string;
  ports: string;
}

const ASKS = /\bcontainers?\b|контейнер|容器/iu;
const LIVE = /\b(?:running|up|healthy|started|right now|currently)\b|запущен|поднят|работа|运行/iu;
const WORDS =
  "container, docker, compose, local, healthy, status, port, image, publish, map, host, запущен, поднят, 正在";
const FORMAT = '{{.Names}}\t{{.Label "com.docker.compose.service"}}\t{{.Image}}\t{{.Status}}\t{{.Ports}}';

/** The running containers of this project's compose files, on a local engine. */
export const probeContainers: Probe = async (context) => {
  const { reading, session } = context;
  if (
    !ASKS.test(reading.asked) ||
    !LIVE.test(reading.asked) ||
    isAboutElsewhere(reading) ||
    /\bnot\b/.test(reading.asked)
  )
    return undefined;
  const source = "docker ps";
  const endpoint =
    session.env.DOCKER_HOST ||
    (await runTool(context, "docker", ["context", "inspect", "--format", "{{.Endpoints.docker.Host}}"]));
  if (!endpoint?.startsWith("unix://")) return noted(source, "not tried: there is no local Docker engine");
  const filter = `label=com.docker.compose.project.working_dir=${session.project}`;
  const listing = await runTool(context, "docker", ["ps", "--all", "--filter", filter, "--format", FORMAT]);
  if (!listing)
    return noted(source, listing === undefined ? "Docker did not answer" : "this project has no containers");
  const containers = listing.split("\n").map(parseContainer);
  const named = containers.filter(
    ({ name, service, image }) =>
      unexplained(reading, `${WORDS}, ${name}, ${service}, ${image.replace(/:.*/, "").replaceAll("/", ", ")}`)
        .length === 0,
  );
  if (unexplained(reading, WORDS).length === 0) {
    const running = containers.filter(isRunning).map(({ name }) => name);
    if (!/\b(?:which|what) (?:docker )?containers\b|какие|哪些/iu.test(reading.asked)) return noted(source, listing);
    return answerWith(reading, { source, text: listing, value: running.join(", ") || "none" });
  }
  const [container] = named;
  const value = container && named.length === 1 ? describe(container, contentKeys(reading.asked)) : undefined;
  if (!container || value === undefined) return noted(source, listing);
  return answerWith(reading, { source, text: Object.values(container).join(" "), value });
};

function parseContainer(line: string): Container {
  const [name = "", service = "", image = "", status = "", ports = ""] = line.split("\t");
  return { name, service, image, status, ports };
}

function isRunning({ status }: Container): boolean {
  return status.startsWith("Up") && !status.includes("Paused");
}

function describe(container: Container, asked: string[]): string | boolean | undefined {
  if (asked.includes("image")) return container.image;
  if (asked.includes("port")) {
    const published = new Set(container.ports.match(/\d+(?=->)/g));
    return published.size === 1 ? [...published][0] : undefined;
  }
  if (!asked.includes("healthi")) return isRunning(container);
  return isRunning(container) && !container.status.includes("health")
    ? undefined
    : container.status.includes("(healthy)");
}
