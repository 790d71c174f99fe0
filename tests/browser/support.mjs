// Runs `broadside` in a folder of its own, and opens its pages in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

// Unlike `import`, `require` looks in NODE_PATH, where the tools are installed.
const { chromium } = createRequire(import.meta.url)("playwright-core");
const repository = fileURLToPath(new URL("../..", import.meta.url));
const binary = process.env.BROADSIDE ?? join(repository, "target/debug/broadside");

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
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

  /** The page's `leave` fails if there was any console message, dialog or request to another address. */
  async open(address, hash) {
    const page = await browser.newPage();
    const troubles = [];
    page.setDefaultTimeout(120_000);
    page.on("console", (message) => troubles.push(message.text()));
    page.on("pageerror", (error) => troubles.push(String(error)));
    page.on("dialog", (dialog) => troubles.push(dialog.message()));
    page.on("request", (request) => request.url().startsWith(address) || troubles.push(request.url()));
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
