import { errorCode, errorMessage } from "../../support/errors.ts";
import { answerWith, isAboutElsewhere, noted, type Probe, type ProbeContext, unexplained } from "./probe.ts";

const LOOPBACK_URL =
  /(?<![\w.@/-])(?:https?:\/\/)?(?:localhost|127\.0\.0\.1|\[::1\]):\d+(?:\/[\w/.-]*\w|\/)?(?![\w@:]|\.\w)/;
/** A GET of any other path might change something. */
const HEALTH_PATH = /^\/$|\/_?(?:health\w*|health-check|ready\w*|readiness|live\w*|ping|status|up)\/?$/;
const ASKS_HEALTH =
  /\b(?:healthy|responding|responsive|up|alive|return|status|pass(?:ing)?)\b|отвечает|здоров|健康|正常/iu;
const WORDS =
  "health, healthy, check, endpoint, url, respond, responsive, alive, return, http, status, pass, server, service, local, отвечает, здоров, 健康, 正常";

/** "Is http://localhost:3000/healthz up?", or "Is the API healthy?" where the project names its port and health path. */
export const probeHealth: Probe = async (context) => {
  const { reading, signal } = context;
  if (!ASKS_HEALTH.test(reading.asked) || isAboutElsewhere(reading) || /\bcontainer|\bnot\b/i.test(reading.asked))
    return undefined;
  const written = reading.asked.match(LOOPBACK_URL)?.[0];
  const address = written ? (/^http|\d\//.test(written) ? written : undefined) : await projectHealthUrl(context);
  if (!address || unexplained(reading, `${WORDS}, ${written}, api, backend`).length > 0) return undefined;
  const url = URL.parse(address.startsWith("http") ? address : `http://${address}`);
  if (!url) return undefined;
  const source = `GET ${url.href}`;
  if (!HEALTH_PATH.test(url.pathname)) return noted(source, "not tried: only health paths are fetched");
  try {
    const { status, ok, body } = await fetch(url, { redirect: "manual", signal });
    await body?.cancel();
    if (status >= 300 && status < 500 && reading.form === "yes-no")
      return noted(source, `HTTP ${status}, which says nothing of health`);
    return answerWith(reading, {
      source,
      text: `HTTP ${status}`,
      value: reading.form === "yes-no" ? ok : String(status),
    });
  } catch (error) {
    const refused = error instanceof Error && errorCode(error.cause) === "ECONNREFUSED";
    return refused
      ? answerWith(reading, { source, text: "nothing listens", value: false })
      : noted(source, errorMessage(error));
  }
};

async function projectHealthUrl({ reading, askProject }: ProbeContext): Promise<string | undefined> {
  const service = reading.asked.match(
    /^is (the (?:app|application|api|server|backend|service)) (?:\w+ )?healthy\b/i,
  )?.[1];
  if (!service) return undefined;
  const port = (await askProject(`Which port does ${service} listen on?`)).answer?.value;
  const path = port && (await askProject("What is the health check path?")).answer?.value;
  return /^\d+$/.test(port ?? "") && path?.startsWith("/") ? `localhost:${port}${path}` : undefined;
}
