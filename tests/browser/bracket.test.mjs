// A knockout on a projector.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFitsAPhone, Folder, texts } from "./support.mjs";

test("the bracket hides its results, and reveals them tie by tie in large type", async (context) => {
  const folder = new Folder(context);
  const { bracket } = folder.play("league", ...Array(7).fill("builtin:random"), ...folder.tinyRules(), "--style", "knockout", "--games", "3");
  const page = await folder.report();
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.getByText("Hide the results").click();
  await page.getByText("Who goes on?").waitFor();
  const [bye, ...ties] = bracket.flat();
  assert.deepEqual(await texts(page, ".stage + .stage .name, .points, .list"), [bye.a]);
  const type = await page.locator(".tie .name").first().evaluate((name) => parseFloat(getComputedStyle(name).fontSize));
  assert.ok(type >= 720 / 25, `${type} pixels`);
  assert.ok(await page.locator(".bracket").evaluate((tree) => tree.scrollHeight <= tree.clientHeight && tree.scrollWidth <= tree.clientWidth));
  for (const [at, { winner }] of ties.entries()) {
    await (at === 0 ? page.getByText("Reveal", { exact: true }).click() : page.keyboard.press(" "));
    assert.deepEqual(await texts(page, "h1"), [`${winner} ${at === 5 ? "is the champion" : "goes on"}`]);
    assert.deepEqual(await texts(page, ".winner .name"), [bye, ...ties.slice(0, at + 1)].map((tie) => tie.winner));
    assert.equal(await page.locator(".stage + .stage .name").count(), Math.min(6, at + 2));
  }
  await page.keyboard.press("ArrowLeft");
  await page.reload();
  await page.getByText(`${ties[4].winner} goes on`).waitFor();
  await assertFitsAPhone(page);
  await page.leave();
});

test("a drawn tie says why its winner goes on", async (context) => {
  const folder = new Folder(context);
  folder.play("league", folder.bot("ada", "assert game == 1"), folder.bot("bob", "assert game == 2"), "--style", "knockout", "--games", "2");
  const page = await folder.report();
  assert.deepEqual(await texts(page, ".tie .winner .name, .tie .note"), ["ada", "Drawn, so the better seed goes on."]);
  await page.leave();
});
