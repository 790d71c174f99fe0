// A ladder's public page, and an entrant's private one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertFitsAPhone, Folder, goTo, texts } from "./support.mjs";

test("the public page charts every version, and a private one adds its author's logs and lessons", async (context) => {
  const folder = new Folder(context);
  const logs = (name, more = "") => folder.bot(name, `print("log of ${name}", file=sys.stderr)${more}`);
  folder.run("ladder", "add", "term", logs("ada"), logs("bob"), "builtin:hunter", "--games", "2", "--turn-time", "60s", "--seed", "s");
  folder.run("ladder", "run", "term", "--matches", "3");
  folder.run("ladder", "add", "term", logs("ada", " # again"));
  folder.run("ladder", "run", "term", "--matches", "2");
  assert.throws(() => folder.run("ladder", "add", "term", folder.bot("ada", "raise Exception('<b>slip</b>')")));
  folder.run("report", "term", "--site", "www");
  const site = pathToFileURL(join(folder.path, "www/")).href;

  const page = await folder.open(site, "index.html");
  assert.equal(await page.locator(".over-time .rating-line > g").count(), 4);
  await assertFitsAPhone(page);
  await goTo(page, "#/bot/ada%401");
  await page.getByText("No longer playing").waitFor();
  assert.deepEqual(await texts(page, "td.number:nth-child(3)"), ["current", "replaced"]);

  await page.goto(site + readFileSync(join(folder.path, "term/links.csv"), "utf8").match(/^ada,.*,(.*)$/m)[1]);
  await page.getByText("Your latest version, 3, was refused").waitFor();
  assert.match((await texts(page, "div.fault")).join(), /<b>slip<\/b>/);
  await assertFitsAPhone(page);
  await page.getByText(/^In game/).first().click();
  await page.getByText("percent chance of a ship").waitFor();
  assert.match((await texts(page, "main")).join(), /log of ada/);
  await goTo(page, "#/bot/bob");
  await page.waitForURL(/index.html/);
  await page.getByText("Watch its games").waitFor();
  await page.leave();
});
