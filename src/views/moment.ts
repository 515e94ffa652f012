/** The journal keeps milliseconds, which a reader does not want. */
export function toSeconds(time: string): string {
  return time.replace(/\.\d+Z$/, "Z");
}
