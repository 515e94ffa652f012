import chalk, { Chalk, type ChalkInstance, chalkStderr } from "chalk";
import { printable } from "../support/text.ts";

const plain = new Chalk({ level: 0 });
export const colour: ChalkInstance = process.env.NO_COLOR ? plain : chalk;
export const colourOnStderr: ChalkInstance = process.env.NO_COLOR ? plain : chalkStderr;

/** A result, for stdout. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

/** Progress or evidence, for stderr. */
export function inform(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function warn(text: string): void {
  process.stderr.write(`${colourOnStderr.yellow("dr: warning:")} ${printable(text)}\n`);
}

export function complain(text: string): void {
  process.stderr.write(`${colourOnStderr.red("dr: error:")} ${printable(text)}\n`);
}
