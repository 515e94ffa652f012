/** A row with no values is left out. Several values go under one another. */
export type Row = [label: string, ...values: string[]];

export function columns(rows: Row[]): string {
  const filled = rows.filter((row) => row.length > 1);
  const width = Math.max(0, ...filled.map(([label]) => label.length)) + 2;
  return filled
    .flatMap(([label, ...values]) => values.map((value, line) => (line === 0 ? label : "").padEnd(width) + value))
    .join("\n");
}
