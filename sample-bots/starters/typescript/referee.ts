// The lines to and from the referee. You need not read this.

import { existsSync, readFileSync } from "node:fs";
import process from "node:process";
import { createInterface } from "node:readline";

import type { Report, Rules } from "./game.ts";
import { stop, takeInputFile } from "./options.ts";

export interface Start {
  type: "start";
  turn_ms: number;
  seed: number;
  secret: string;
  rules: Rules;
}

export interface SentShip {
  class: string;
  cell: string;
  hits: number;
}

export type Message =
  | Start
  | { type: "place" | "identify"; ms: number }
  | { type: "turn"; turn: number; ms: number; shots: number; ships?: SentShip[]; must_fire: boolean }
  | { type: "result" | "enemy_fire"; cells: string[]; reports: Report[]; ship?: string }
  | { type: "enemy_move"; ship: string; move: string }
  | { type: "end"; outcome: string; reason: string };

const file = takeInputFile();

// Only replies may reach stdout, so all other printing goes to the log.
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

export async function* messages(): AsyncGenerator<Message> {
  const lines = file === undefined ? createInterface({ input: process.stdin }) : readLines(file);
  for await (const line of lines) {
    if (line.trim() !== "") yield JSON.parse(line);
  }
}

export function send(reply: object): void {
  write(`${JSON.stringify(reply)}\n`);
}

function readLines(path: string): string[] {
  if (!existsSync(path)) stop(`cannot read ${path}: there is no such file`);
  const bytes = readFileSync(path);
  // Windows PowerShell's > saves UTF-16.
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes).split("\n");
}
