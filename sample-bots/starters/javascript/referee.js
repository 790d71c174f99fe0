// The lines to and from the referee. You need not read this.

import { existsSync, readFileSync } from "node:fs";
import process from "node:process";
import { createInterface } from "node:readline";

import { stop, takeInputFile } from "./options.js";

const file = takeInputFile();

// Only replies may reach stdout, so all other printing goes to the log.
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

/** @returns {AsyncGenerator<any>} */
export async function* messages() {
  const lines = file === undefined ? createInterface({ input: process.stdin }) : readLines(file);
  for await (const line of lines) {
    if (line.trim() !== "") yield JSON.parse(line);
  }
}

/** @param {object} reply */
export function send(reply) {
  write(`${JSON.stringify(reply)}\n`);
}

/** @param {string} path @returns {string[]} */
function readLines(path) {
  if (!existsSync(path)) stop(`cannot read ${path}: there is no such file`);
  const bytes = readFileSync(path);
  // Windows PowerShell's > saves UTF-16.
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes).split("\n");
}
