// The bot's command line, as in: broadside score "my-bot --spread 0.3"

import process from "node:process";

const words: string[] = process.argv.slice(2);

/** The number after `name`, such as "--spread", or else `fallback`. */
export function option(name: string, fallback: number): number {
  if (!words.includes(name)) return fallback;
  const value = Number(words[words.indexOf(name) + 1]);
  return Number.isNaN(value) ? stop(`${name} must be followed by a number`) : value;
}

/** Removes --input FILE, so that a strategy sees only its own arguments. */
export function takeInputFile(): string | undefined {
  const at = words.indexOf("--input");
  if (at < 0) return undefined;
  const [, file] = words.splice(at, 2);
  process.argv.splice(2, Infinity, ...words);
  return file ?? stop("--input must be followed by a file");
}

/** Ends the bot with a message, and no stack trace to bury it. */
export function stop(message: string): never {
  console.error(message);
  return process.exit(1) as never;
}
