// The bot's command line, as in: broadside score "my-bot --spread 0.3"

import process from "node:process";

const words = process.argv.slice(2);

/**
 * The number after `name`, such as "--spread", or else `fallback`.
 * @param {string} name @param {number} fallback @returns {number}
 */
export function option(name, fallback) {
  if (!words.includes(name)) return fallback;
  const value = Number(words[words.indexOf(name) + 1]);
  return Number.isNaN(value) ? stop(`${name} must be followed by a number`) : value;
}

/** Removes --input FILE, so that a strategy sees only its own arguments. @returns {string | undefined} */
export function takeInputFile() {
  const at = words.indexOf("--input");
  if (at < 0) return undefined;
  const [, file] = words.splice(at, 2);
  process.argv.splice(2, Infinity, ...words);
  return file ?? stop("--input must be followed by a file");
}

/** Ends the bot with a message, and no stack trace to bury it. @param {string} message @returns {never} */
export function stop(message) {
  console.error(message);
  process.exit(1);
}
