import { writeFile } from "../../judge.ts";
import { foreign } from "../../unknown.ts";
import type { Effect, OuterCall } from "../calls.ts";
import { type Arguments, isText, NOTHING, optionOf, toText, toWords, type Value } from "../values.ts";

const LIBRARIES =
  /^(?:requests|httpx|aiohttp|urllib3?|http\.client|axios|got|ky|superagent|needle|undici|node-fetch|cross-fetch|ofetch|https?|fetch|Net\.HTTP|Faraday|HTTParty|RestClient|HTTP|Excon|URI|LWP|GuzzleHttp|Http)(?:\.|$)/;
const VERBS = /^(?:get|head|post|put|patch|delete)$/i;
/** These take the method from their options, and without one send a GET unless there is a body. */
const REQUESTS =
  /^(?:fetch|node-fetch|cross-fetch|ofetch|axios|got|ky|request|Request|urlopen|urlretrieve|open|get_response|file_get_contents)$/;

/** An HTTP request is judged as the `curl` command that would send it. */
export const httpCall: Effect = (call) => {
  const { path, before, list, program } = call;
  if (path.startsWith("curl_")) return phpCurl(call);
  const name = (call.name === "new" ? (before.at(-1)?.name ?? "") : call.name).replace(/_form$/, "");
  if (!VERBS.test(name) && !REQUESTS.test(name)) return undefined;
  const namesMethod = name === "request" && VERBS.test(toText(list[0]));
  const [target, ...rest] = list.slice(namesMethod ? 1 : 0);
  const url = addressOf(target, call);
  if (!/^https?:\/\//.test(url) && !LIBRARIES.test(path)) return undefined;
  const extra =
    optionOf(call, "json", "data", "body", "form", "form_params") ??
    (/^p/i.test(name) || /urlopen|Request/.test(name) ? rest[0] : undefined);
  const stated = namesMethod ? list[0] : VERBS.test(name) ? name : optionOf(call, "method");
  const method = toText(stated ?? (extra === undefined ? "GET" : "POST")).toUpperCase();
  const settings = [...before.flatMap(({ args }) => args ?? []), call];
  program.actAs([
    "curl",
    "-X",
    method,
    url,
    ...settings.flatMap(credentials),
    ...(extra === undefined ? [] : ["-d", toText(extra)]),
  ]);
  const response = foreign(`${path}(${url})`);
  if (name === "urlretrieve" && rest[0]) writeFile(toText(rest[0]), response, false, program.call, program.walk);
  return response;
};

function addressOf(target: Value | undefined, call: OuterCall): string {
  const host = optionOf(call, "hostname", "host");
  if (host !== undefined && !isText(target)) return `https://${toText(host)}${toText(optionOf(call, "path") ?? "")}`;
  const url = toText(target instanceof Map || target === undefined ? optionOf(call, "url") : target);
  const bases = call.before.flatMap(({ name, args }) => {
    const base = args && optionOf(args, "baseURL", "base_url", "prefixUrl", "base_uri", "url");
    return base ?? (/^HTTPS?Connection$/.test(name) ? `https://${toText(args?.list[0])}` : []);
  });
  return bases[0] === undefined || url.includes("://")
    ? url
    : `${toText(bases[0]).replace(/\/$/, "")}/${url.replace(/^\//, "")}`;
}

function credentials(args: Arguments): string[] {
  const headers = optionOf(args, "headers");
  const login = optionOf(args, "auth");
  const lines = headers instanceof Map ? [...headers].map(([name, value]) => `${name}: ${toText(value)}`) : [];
  return [...lines.flatMap((line) => ["-H", line]), ...(login === undefined ? [] : ["-u", toWords(login).join(":")])];
}

/** PHP builds a request over several calls on one handle. */
function phpCurl({ name, list, program }: OuterCall): Value {
  const [handle, key, value] = list;
  if (name === "curl_init") return new Map(handle === undefined ? [] : [["CURLOPT_URL", handle]]);
  if (!(handle instanceof Map)) return NOTHING;
  if (name === "curl_setopt" && value !== undefined && key && typeof key === "object" && "path" in key)
    handle.set(key.path, value);
  if (key instanceof Map) for (const [option, setting] of key) handle.set(option, setting);
  if (name !== "curl_exec") return NOTHING;
  const flags = { CURLOPT_CUSTOMREQUEST: "-X", CURLOPT_POSTFIELDS: "-d", CURLOPT_USERPWD: "-u" };
  const given = Object.entries(flags).flatMap(([option, flag]) =>
    handle.has(option) ? [flag, toText(handle.get(option))] : [],
  );
  program.actAs([
    "curl",
    ...(handle.has("CURLOPT_POST") ? ["-X", "POST"] : []),
    ...given,
    toText(handle.get("CURLOPT_URL")),
  ]);
  return foreign("curl_exec()");
}
