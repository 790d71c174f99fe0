// A served page, while its run begins, grows, stops, changes and is deleted.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Folder, goTo, texts } from "./support.mjs";

const ENDLESS = ["--out", "run", "--turn-time", "60s", "--jobs", "1"];

function showsBots(page, names) {
  return page.waitForFunction((all) => String([...document.querySelectorAll(".list td.bot")].map((cell) => cell.textContent).sort()) === all, String(names));
}

function showsMoreGamesThan(page, games) {
  return page.waitForFunction((least) => document.querySelector(".progress")?.textContent.match(/[\d,]+/)[0].replaceAll(",", "") > least, games);
}

test("it waits for a league, follows it, fetches any game, and says when it has stopped", async (context) => {
  const folder = new Folder(context);
  const page = await folder.serve();
  await page.getByText("There is no run yet").waitFor();
  const league = folder.start("match", "builtin:hunter", "builtin:random", ...folder.tinyRules(), "--games", "10000000", ...ENDLESS);
  await showsMoreGamesThan(page, 600);
  assert.deepEqual(await texts(page, "#live"), ["Live"]);
  league.kill("SIGKILL");
  await page.locator("#live").getByText("Stopped").waitFor();
  await page.locator("#to-games").click();
  await page.getByLabel("Match and game").fill("1.599");
  await page.keyboard.press("Enter");
  await page.locator("[rel=next]").click();
  await page.getByText("Game 1.600").waitFor();
  assert.equal(await page.locator(".board .ship").count(), 2);
  await page.leave();
});

test("it follows a season that loses a bot, and a run that is begun again; a bot may be called ..", async (context) => {
  const folder = new Folder(context);
  const league = (...names) => {
    folder.write("league.toml", names.map((name) => `[[bot]]\nname = "${name}"\npath = "builtin:random"\n`).join(""));
    folder.play("league", "league.toml", "--games", "2");
    return names;
  };
  league("ada", "bob", "cy");
  const page = await folder.serve();
  await showsBots(page, league("ada", "bob"));
  rmSync(join(folder.path, "run"), { recursive: true });
  await showsBots(page, league("..", "eve"));
  await page.locator(".list").getByText("..", { exact: true }).click();
  await page.getByText("Where it lays ships").waitFor();
  assert.deepEqual(await texts(page, "h1"), [".."]);
  await page.leave();
});

test("open panes and scrolling stay as they are while games arrive", async (context) => {
  const folder = new Folder(context);
  const page = await folder.serve();
  await page.setViewportSize({ width: 400, height: 500 });
  const field = [folder.bot("crasher", "sys.exit('no luck')"), ...Array(9).fill("builtin:random")];
  folder.start("league", ...field, ...folder.tinyRules(), "--games", "1", "--rounds", "100000", ...ENDLESS);
  const nextDrawing = async () => {
    await page.evaluate(() => (document.querySelector("h1").dataset.old = "yes"));
    await page.locator("h1:not([data-old])").waitFor();
  };
  await showsMoreGamesThan(page, 45);
  const positions = () => [Math.round(scrollY), Math.round(document.querySelector(".scroller:has(.crosstable)").scrollLeft)];
  await page.evaluate(() => [scrollTo(0, 300), document.querySelector(".scroller:has(.crosstable)").scrollTo(50, 0)]);
  await nextDrawing();
  assert.deepEqual(await page.evaluate(positions), [300, 50]);
  await goTo(page, "#/bot/crasher");
  await page.locator("details[open] summary").click();
  await nextDrawing();
  assert.equal(await page.locator("details:not([open])").count(), 1);
  await page.leave();
});
