// The tables, the pages of bots, hostile text, and following a live run.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Folder, texts } from "./support.mjs";

const FIELD = ["builtin:hunter", ...Array(4).fill("builtin:random")];

async function assertFitsAPhone(page) {
  await page.setViewportSize({ width: 360, height: 700 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
}

test("the standings, the crosstable and a bot's page agree with the run", async (context) => {
  const folder = new Folder(context);
  const { standings, head_to_head } = folder.play("league", ...FIELD, "--games", "10");
  const page = await folder.report();
  assert.deepEqual(await texts(page, ".list td.bot"), standings.map((row) => row.name));
  assert.equal(await page.locator(".interval .span").count(), 5);
  const [{ wins, draws }] = head_to_head;
  assert.equal((await texts(page, ".crosstable td a"))[0], String(10 * wins + 5 * draws));
  await assertFitsAPhone(page);
  await page.locator(".list").getByText("hunter").click();
  await page.getByText("From all its 40 games").waitFor();
  const laid = await texts(page, ".chart:has-text('Where it lays ships') .heat title");
  assert.equal(laid[0], "a1: 0.0% of games");
  assert.equal(laid.reduce((total, title) => total + parseFloat(title.split(" ")[1]), 0), 20 * 100);
  await assertFitsAPhone(page);
  await page.getByText("Watch its games").click();
  await page.getByText("Games of hunter").waitFor();
  assert.equal(await page.locator("a.game").count(), 40);
  await page.locator("a.game").first().click();
  await page.locator(".board").first().waitFor();
  await assertFitsAPhone(page);
  await page.leave();
});

for (const [style, key] of [["swiss", "swiss_rounds"], ["knockout", "bracket"]]) {
  test(`a ${style} shows every pairing and its winner`, async (context) => {
    const folder = new Folder(context);
    const pairings = folder.play("league", ...FIELD, "--games", "3", "--style", style)[key].flat();
    const page = await folder.report();
    assert.deepEqual(await texts(page, ".tie .name"), pairings.flatMap(({ a, b }) => (b ? [a, b] : [a])));
    assert.deepEqual(await texts(page, ".tie .winner .name"), pairings.flatMap(({ winner }) => winner ?? []));
    await assertFitsAPhone(page);
    await page.leave();
  });
}

test("a comparison shows its verdict", async (context) => {
  const folder = new Folder(context);
  folder.play("compare", "builtin:hunter", "builtin:random");
  const page = await folder.report();
  assert.equal((await texts(page, ".tiles dd"))[0], "Stronger");
  await page.leave();
});

test("target practice shows its means, and its games", async (context) => {
  const folder = new Folder(context);
  const { bots } = folder.play("score", "builtin:random", "builtin:hunter", "--fleets", "10");
  const page = await folder.report();
  assert.ok((await texts(page, "td.strong"))[0].startsWith(bots[1].turns.mean.toFixed(1)));
  await page.locator("#to-games").click();
  await page.locator("a.game").first().click();
  await page.locator(".board").first().waitFor();
  await page.keyboard.press("End");
  assert.equal(await page.locator(".player-board:has-text('the target') .ship.sunk").count(), 10);
  await page.leave();
});

test("hostile names, titles, logs and replies stay text, and a fault leads to its game", async (context) => {
  const folder = new Folder(context);
  const names = ["<img src=x onerror=alert(1)>clumsy", "<!--<script>{{}}?#%&\"'", "__proto__"];
  const title = "</script></title><b>";
  folder.play("league", ...folder.scribes(...names), "--games", "1");
  const page = await folder.report("", "--title", title);
  const assertNoMarkup = async () => assert.equal(await page.locator("img, h1 b, pre *, code :not(wbr), main script").count(), 0);
  assert.deepEqual(await texts(page, "h1"), [title]);
  assert.deepEqual((await texts(page, ".list td.bot")).sort(), [...names].sort());
  for (const name of names.toReversed()) {
    await page.locator("#to-overview").click();
    await page.locator(".list").getByText(name, { exact: true }).click();
    await page.getByText("Where it lays ships").waitFor();
    assert.deepEqual(await texts(page, "h1"), [name]);
    await assertNoMarkup();
  }
  await page.locator(".fault a").first().click();
  await page.locator(".exchange .fault").waitFor();
  assert.match((await texts(page, ".messages .reply code"))[0], /<b>/);
  await assertNoMarkup();
  await page.locator(".steps [data-step='1']").click();
  assert.match((await texts(page, ".log"))[0], /^<\/script><img src=x onerror=alert\(1\)><!--/);
  await assertNoMarkup();
  await page.leave();
});

test("a served page follows a league as it runs, and fetches any game", async (context) => {
  const folder = new Folder(context);
  const league = folder.start("match", "builtin:hunter", "builtin:random", "--games", "10000000", "--out", "run", "--turn-time", "60s");
  while (!existsSync(join(folder.path, "run/record.jsonl"))) await sleep(10);
  league.kill("SIGSTOP");
  const [address] = await once(folder.start("report", "run", "--serve", "--port", "0").stdout, "data");
  const page = await folder.open(String(address).trim(), "").finally(() => league.kill("SIGCONT"));
  await page.waitForFunction(() => document.querySelector(".progress").textContent.match(/[\d,]+/)[0].replaceAll(",", "") > 600);
  league.kill();
  assert.deepEqual(await texts(page, "#live"), ["Live"]);
  await page.locator("#to-games").click();
  await page.getByLabel("Match and game").fill("1.599");
  await page.keyboard.press("Enter");
  await page.locator("[rel=next]").click();
  await page.getByText("Game 1.600").waitFor();
  assert.equal(await page.locator(".board .ship").count(), 20);
  await page.leave();
});
