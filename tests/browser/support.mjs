// Runs `broadside` in a folder of its own, and opens its pages in Chromium, or in Firefox if BROADSIDE_BROWSER says so.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

// Unlike `import`, `require` looks in NODE_PATH, where the tools are installed.
const { chromium, firefox } = createRequire(import.meta.url)("playwright-core");
const repository = fileURLToPath(new URL("../..", import.meta.url));
const binary = process.env.BROADSIDE ?? join(repository, "target/debug/broadside");

const onPath = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();
export const inFirefox = process.env.BROADSIDE_BROWSER === "firefox";

// The channel `moz-firefox` drives an ordinary Firefox, where the default needs Playwright's own build.
const browser = await (inFirefox
  ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr") })
  : chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args: ["--disable-gpu", "--disable-quic"] }));
after(() => browser.close());

export class Folder {
  constructor(test) {
    this.path = mkdtempSync(join(tmpdir(), "broadside-browser-"));
    this.children = [];
    test.after(() => {
      this.children.forEach((child) => child.kill());
      rmSync(this.path, { recursive: true, maxRetries: 5 });
    });
  }

  /** Copies of a bot that writes down its games, one for each name. */
  scribes(...names) {
    copyFileSync(join(repository, "tests/bots/plain.py"), join(this.path, "plain.py"));
    names.forEach((name) => copyFileSync(join(repository, "tests/bots/scribe.py"), join(this.path, `${name}.py`)));
    return names.map((name) => `${name}.py`);
  }

  /** A bot that plays properly, but first runs `code` at each of its turns. `game` counts from 1. */
  bot(name, code) {
    copyFileSync(join(repository, "tests/bots/plain.py"), join(this.path, "plain.py"));
    const act = `def act(bot, message, reply):\n    if message["type"] == "turn":\n        game = bot.start["game"]\n        ${code}\n    plain.send(reply)`;
    return this.write(`${name}.py`, `import sys, plain\n${act}\nplain.play(act)\n`);
  }

  write(name, text) {
    writeFileSync(join(this.path, name), text);
    return name;
  }

  /** Rules under which a game takes a few turns. */
  tinyRules() {
    return ["--rules", this.write("tiny.toml", "base = 'classic'\ncolumns = 2\nrows = 2\nfleet = [{ class = 'raft', size = 1 }]")];
  }

  transcript(name) {
    return readFileSync(join(this.path, `${name}.py.lines`), "utf8").trim().split("\n").map((line) => JSON.parse(line));
  }

  run(...words) {
    return execFileSync(binary, words, { cwd: this.path, encoding: "utf8", stdio: "pipe" });
  }

  start(...words) {
    const child = spawn(binary, words, { cwd: this.path, stdio: ["ignore", "pipe", "ignore"] });
    this.children.push(child);
    return child;
  }

  play(...words) {
    return JSON.parse(this.run(...words, "--out", "run", "--seed", "the-seed", "--turn-time", "60s", "--format", "json"));
  }

  report(hash = "", ...flags) {
    this.run("report", "run", "--html", "page.html", ...flags);
    return this.open(pathToFileURL(join(this.path, "page.html")).href, hash);
  }

  async serve(hash = "") {
    const [address] = await once(this.start("report", "run", "--serve", "--port", "0").stdout, "data");
    return this.open(String(address).trim(), hash);
  }

  /** The page's `leave` fails if there was any console message, dialog or request to another address. */
  async open(address, hash) {
    const page = await browser.newPage();
    const troubles = [];
    page.setDefaultTimeout(60_000);
    page.on("console", (message) => troubles.push(message.text()));
    page.on("pageerror", (error) => troubles.push(String(error)));
    page.on("dialog", (dialog) => troubles.push(dialog.message()));
    page.on("request", (request) => [address, "data:"].some((start) => request.url().startsWith(start)) || troubles.push(request.url()));
    page.leave = async () => {
      await page.close();
      assert.deepEqual(troubles, []);
    };
    await page.goto(address + hash);
    await page.waitForSelector("h1");
    return page;
  }
}

export function texts(page, selector) {
  return page.locator(selector).allTextContents();
}

/** Fails if the page, or a table or pane in it, is wider than a phone. Only a crosstable may scroll. */
export async function assertFitsAPhone(page) {
  await page.setViewportSize({ width: 360, height: 700 });
  const tooWide = await page.evaluate(() => [...document.querySelectorAll("html, .scroller:has(.list), .name:not(.crosstable *, figcaption *), .bracket, .exchange, .fault, .viewpoints button")]
    // An inline element clips nothing, though Firefox gives it a width to scroll.
    .filter((element) => getComputedStyle(element).display !== "inline")
    .filter((element) => element.scrollWidth > element.clientWidth + 1).map((element) => element.className || element.tagName));
  assert.deepEqual(tooWide, []);
}

export function goTo(page, hash) {
  return page.evaluate((to) => (location.hash = to), hash);
}
