// The tables, the pages of bots, and hostile text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFitsAPhone, Folder, goTo, texts } from "./support.mjs";

const FIELD = ["builtin:hunter", ...Array(4).fill("builtin:random")];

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
  assert.ok(!(await texts(page, "th")).includes("Rating"), "the verdict has the only gap in Elo");
  await page.locator(".list").getByText("hunter").click();
  await page.getByText("Habits").waitFor();
  assert.deepEqual(await texts(page, ".tiles dt"), ["Rank", "Score", "Faults"]);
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

test("in a large field, every link of the crosstable leads to a game of that pair", async (context) => {
  const folder = new Folder(context);
  folder.play("league", ...Array(45).fill("builtin:random"), ...folder.tinyRules(), "--games", "1");
  for (const [page, isServed] of [[await folder.report(), false], [await folder.serve(), true]]) {
    const [links, pairs] = await page.evaluate(() => [
      [...document.querySelectorAll(".crosstable td a")].map((link) => new URLSearchParams(link.hash.split("?")[1]).getAll("bot").sort().join()),
      JSON.parse(document.getElementById("summary").textContent).listings.map((listing) => listing.players.sort().join()),
    ]);
    assert.deepEqual(links.filter((pair) => !pairs.includes(pair)), []);
    assert.ok(isServed ? links.length === 40 * 39 : links.length > 0);
    await page.locator(".crosstable td a").last().click();
    await page.locator("a.game").waitFor();
    await page.leave();
  }
});

test("a rare crash is listed beside a common one, each with its count, and a fault is readable", async (context) => {
  const folder = new Folder(context);
  const bot = folder.bot("a-bot-with-quite-a-long-name", "reply = 1 / 0 if game == 9 else {}[game]");
  folder.play("match", bot, "builtin:random", "--games", "10");
  const page = await folder.report();
  await assertFitsAPhone(page);
  await goTo(page, "#/bot/a-bot-with-quite-a-long-name");
  await page.locator("article.fault").first().waitFor();
  assert.deepEqual(await texts(page, "article.fault h3"), ["9 × crash: KeyError: 1", "1 × crash: ZeroDivisionError: division by zero"]);
  await assertFitsAPhone(page);
  await page.getByText("Watch game 1.9").click();
  await page.locator(".exchange .fault").getByText("| ZeroDivisionError").waitFor();
  await assertFitsAPhone(page);
  await page.setViewportSize({ width: 1280, height: 720 });
  assert.ok((await page.locator(".exchange .fault").boundingBox()).width > 480);
  await page.leave();
});

for (const [what, words, line] of [
  ["a ring's score", ["match", ...FIELD.slice(0, 3), "--rules", "ring", "--games", "1"], "second of three scores 50%"],
  ["the order of a Swiss", ["league", ...FIELD, "--style", "swiss", "--games", "1"], "then by Sonneborn-Berger"],
]) {
  test(`a line explains ${what}`, async (context) => {
    const folder = new Folder(context);
    folder.play(...words);
    const page = await folder.report();
    await page.getByText(line).waitFor();
    await page.leave();
  });
}

test("a line explains a mean that includes forfeits", async (context) => {
  const folder = new Folder(context);
  folder.play("score", folder.bot("quitter", "sys.exit(1)"), "--fleets", "2");
  const page = await folder.report();
  const [mean] = (await texts(page, "td.strong"))[0].split(".");
  await page.getByText(`forfeited or not sunk counts as the limit of ${mean} turns`).waitFor();
  await assertFitsAPhone(page);
  await page.leave();
});

test("a score that ends in an exact half is rounded as in the terminal", async (context) => {
  const folder = new Folder(context);
  // One of the two forfeits each game, so the scores are 11 and 5 of 16.
  folder.play("match", folder.bot("ada", "assert game > 5"), folder.bot("bob", "assert game <= 5"), "--games", "16");
  const page = await folder.report();
  assert.deepEqual(await texts(page, "td.strong"), ["68.8%", "31.2%"]);
  assert.match(folder.run("standings", "run"), /68\.8%[^]*31\.2%/);
  await page.leave();
});
