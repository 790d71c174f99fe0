// A bot's heat, figures and text, the true odds, and the worst turns.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFitsAPhone, Folder, goTo, texts } from "./support.mjs";

const MARKUP = "<img src=x onerror=alert(1)>";
const THINKS = `message["turn"] == 3 or reply.update(debug={"heat": {"a1": 0.25, "b1": message["turn"] / 200}, "text": "${MARKUP}", "figures": {"${MARKUP}": game, "twice": 2 * message["turn"]}})`;

/** The tooltip of each cell of a layer. */
async function layer(page, kind) {
  return Object.fromEntries((await texts(page, `.${kind}-layer title`)).map((title) => title.split(": ")));
}

test("heat is drawn beside the odds that coach gives, and the worst turns lead to both", async (context) => {
  const folder = new Folder(context);
  folder.play("match", folder.bot("ada", THINKS), "builtin:hunter", "--games", "1");
  const { turns } = JSON.parse(folder.run("coach", "run", "--bot", "ada", "--game", "1", "--format", "json"));
  const worst = turns.filter((turn) => turn.worst);
  const page = await folder.report("#/game/1.1?turn=3&as=ada");
  const links = page.locator(".worst-turns", { hasText: "ada" }).locator("a");
  await links.first().waitFor();
  assert.deepEqual(await links.allTextContents(), worst.map(({ turn }) => `turn ${turn}`));
  assert.equal(await page.locator(".steps .worst").count(), worst.length);
  assert.equal((await texts(page, ".player-board small"))[0], "none sent");

  await page.getByText("Plain boards").click();
  await page.reload();
  await links.last().waitFor();
  assert.equal(await page.locator(".layered").count(), 0);
  await links.last().click();
  const { turn, cells, chances, best_cell, mistakes } = worst.at(-1);
  assert.deepEqual(await texts(page, ".player-board .name"), [`Its heat, turn ${turn}`, `True odds, turn ${turn}`]);
  assert.deepEqual(await layer(page, "heat"), { a1: "0.25", b1: String(turn / 200) });
  const odds = await layer(page, "odds");
  cells.forEach((cell, at) => assert.ok(Math.abs(parseFloat(odds[cell]) - 100 * chances[at]) < 0.11, cell));
  assert.equal(await page.locator(".values .best").getAttribute("data-cell"), best_cell);
  assert.equal(await page.locator(".layered").last().locator(".mark").count(), 3 * (turn - 1));
  assert.equal(await page.locator(".mistakes li").count(), mistakes.length);
  assert.deepEqual(await texts(page, ".thoughts, .sent-figures :is(dt, dd)"), [MARKUP, MARKUP, "1", "twice", String(2 * turn)]);
  assert.equal(await page.locator("img").count(), 0);
  await assertFitsAPhone(page);

  await page.keyboard.press("l");
  assert.deepEqual(await texts(page, ".layer-choice [aria-pressed=true]"), ["Odds of hunter"]);
  await goTo(page, "#/game/1.1?layers=nobody");
  await page.getByText("nobody did not play in this game").waitFor();
  await page.leave();
});

test("a file says how to get the odds that it lacks, and a server works them out", async (context) => {
  const folder = new Folder(context);
  folder.play("score", "builtin:random", "--fleets", "12");
  const file = await folder.report("#/game/1.12?layers=random");
  await file.getByText("--game 1.12").waitFor();
  assert.equal(await file.locator(".layered, .layer-choice").count(), 0);
  await file.leave();
  const served = await folder.serve("#/game/1.12?turn=9&layers=random");
  await served.locator(".odds-layer").waitFor();
  assert.equal(Object.keys(await layer(served, "odds")).length, 100);
  await served.leave();
});

test("moving fleets have heat of any size but no odds, and a cap is said where it struck", async (context) => {
  const folder = new Folder(context);
  const ada = folder.bot("ada", 'print("." * 9000, file=sys.stderr); reply["debug"] = {"heat": {"a1": -5, "b1": 15, "c1": 5}}');
  folder.play("match", ada, "builtin:random", "--rules", "moving", "--games", "1");
  const page = await folder.report("#/game/1.1?turn=2&as=ada");
  assert.deepEqual(await texts(page, ".layer-choice button"), ["Plain boards", "Heat of ada"]);
  assert.deepEqual(await texts(page, ".values text"), ["0", "100", "50"]);
  assert.match((await texts(page, ".left-out"))[0], /^Log left out here.*--logs all/);
  await page.leave();
});

test("a bot's page charts each figure by turn, in games won and lost", async (context) => {
  const folder = new Folder(context);
  folder.play("match", folder.bot("ada", THINKS), "builtin:random", "--games", "12");
  const { figures } = JSON.parse(folder.run("standings", "run", "--bot", "ada", "--format", "json"));
  const page = await folder.report("#/bot/ada");
  assert.deepEqual(await texts(page, ".figures h3"), [MARKUP, "twice"]);
  const chart = page.locator(".figures .chart").last();
  const means = (await chart.locator(".legend li").allTextContents()).map((words) => Number(words.split(": ")[1]));
  assert.deepEqual(means, ["mean", "mean_won", "mean_lost"].map((key) => Number(figures[1][key].toPrecision(4))));
  const points = await chart.locator(".lost title").allTextContents();
  assert.deepEqual(points.slice(0, 3), ["Turn 1, lost: 2", "Turn 2, lost: 4", "Turn 4, lost: 8"]);
  assert.equal(await page.locator("img").count(), 0);
  await assertFitsAPhone(page);
  await page.leave();
});
