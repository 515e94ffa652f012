import { DAY, durationOf, MINUTE } from "../support/time.ts";

const LIMITED =
  /\b429\b|\b529\b|rate[ _-]?limit|too many requests|overloaded|resource[ _]exhausted|(?:usage|session|weekly|hit your) limit|exhausted your (?:daily quota|capacity)|quota exceeded for/i;
const SIGNED_OUT =
  /\b401\b|unauthori[sz]ed|not logged in|\/login|invalid (?:x-)?api[ -]key|api key not valid|set an auth method|specify the GEMINI_API_KEY/i;
const DELAY = /(?:try again|retry|resets?|reset) (?:in|after) ((?:[\d.]+ ?[a-z]+ ?)+?)(?=[.,;)\]]*(?:\s+\D|\s*$))/i;
const CLOCK = /[Tt]ry again at (?:([A-Z][a-z]{2} \d+)[a-z]{2}(, \d{4}) )?(\d+:\d\d [AP]M)/;

export function isSignInError(error: string): boolean {
  return SIGNED_OUT.test(error);
}

/** Whether a host's error is a rate or usage limit, which passes with time. */
export function isProviderLimit(error: string): boolean {
  return LIMITED.test(error);
}

/** When the limit ends, where the error says so as a delay or as a local time. */
export function resetTime(error: string, now: number = Date.now()): number | undefined {
  const delay = durationOf(error.match(DELAY)?.[1] ?? "");
  if (delay !== undefined) return now + delay;
  const [, day, year, clock] = error.match(CLOCK) ?? [];
  if (!clock) return undefined;
  // The time is cut to the minute, so the limit may last to the end of that minute.
  const time = Date.parse(`${day ? day + year : new Date(now).toDateString()} ${clock}`) + MINUTE;
  return !day && time < now - MINUTE ? time + DAY : time;
}
