// The replay viewer, against the record and against what the bots themselves wrote down.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Folder, goTo, inFirefox, texts } from "./support.mjs";

/** Steps from the start of the game to its end, reading the screen at each step. */
function readEveryStep(page) {
  return page.evaluate(() => {
    const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
    const all = (root, selector, read) => [...root.querySelectorAll(selector)].map(read);
    const readBoard = (board) => ({
      ships: all(board, ".ship", (ship) => ship.dataset.cells.split(" ").sort().join()).sort(),
      shots: all(board, ".mark", (mark) => mark.dataset.cell).sort().join(),
      hits: all(board, ".mark.hit", (mark) => mark.dataset.cell).sort().join(),
      aimed: all(board, ".aim", (aim) => aim.dataset.cell).sort().join(),
    });
    press("Home");
    return Array.from({ length: document.querySelector("[type=range]").max }, () => {
      press("ArrowRight");
      return {
        boards: all(document, ".board", readBoard),
        actor: all(document, ".player-board", (board) => board.classList.contains("acts")).indexOf(true),
        reports: all(document, ".answer .report[title]", (report) => report.title),
        heard: all(document, ".messages li:not(.reply) code", (line) => line.textContent),
      };
    });
  });
}

function moved(cell, steps) {
  const count = (letter) => steps.split(letter).length - 1;
  return String.fromCharCode(cell.charCodeAt(0) + count("E") - count("W")) + (Number(cell.slice(1)) + count("S") - count("N"));
}

/** Follows the bots' own transcripts, and gives what the boards should show after each action. */
function* expectedSteps(transcripts, actors) {
  const fleets = transcripts.map(() => ({ ships: [], shots: new Set() }));
  const listed = (cells) => [...new Set(cells)].sort().join();
  for (const actor of actors) {
    const lines = transcripts[actor];
    const { reply } = lines.splice(0, lines.findIndex((line) => line.reply) + 1).at(-1);
    const target = (actor + 1) % fleets.length;
    if (reply.ships) fleets[actor].ships = reply.ships;
    const mover = reply.move && fleets[actor].ships.find((ship) => ship.class === reply.ship);
    if (mover) mover.cells = [moved(mover.cells[0], reply.move)];
    reply.fire?.forEach((cell) => fleets[target].shots.add(cell));
    yield {
      reports: reply.fire ? lines[0].read.reports.map((report) => [report.class, report.result].join(" ").trim()) : [],
      boards: fleets.map(({ ships, shots }, board) => ({
        ships: ships.map((ship) => listed(ship.cells)).sort(),
        shots: listed(shots),
        hits: listed(ships.flatMap((ship) => ship.cells).filter((cell) => shots.has(cell))),
        aimed: listed(board === target ? reply.fire ?? reply.cells ?? [] : []),
      })),
    };
  }
  assert.deepEqual(transcripts.flat().filter((line) => line.reply), [], "the viewer left out an action");
}

// The script knows no rule, so a second browser needs only one game of each kind.
for (const rules of ["salvo", "duel", ...(inFirefox ? [] : ["ring", "sighting", "moving", "classic", "russian"])]) {
  test(`every step of a game of ${rules} shows what was played`, async (context) => {
    const folder = new Folder(context);
    const names = ["ada", "bob", "cy"].slice(0, rules === "ring" ? 3 : 2);
    folder.play("match", ...folder.scribes(...names), "--rules", rules, "--games", "1");
    const page = await folder.report("#/game/1.1");
    const truth = await readEveryStep(page);
    const expected = [...expectedSteps(names.map((name) => folder.transcript(name)), truth.map((step) => step.actor))];
    const moving = ["moving", "duel"].includes(rules);
    const comparable = ({ reports, boards }) => ({ reports, boards: boards.map((board) => ({ ...board, hits: moving || board.hits })) });
    truth.forEach((step, at) => assert.deepEqual(comparable(step), comparable(expected[at]), `step ${at + 1}`));

    await page.keyboard.press("v");
    const known = await readEveryStep(page);
    const recorded = folder.run("replay", "run", "--game", "1", "--input-for", "ada").trim().split("\n");
    assert.deepEqual(known.flatMap((step) => step.heard), recorded.slice(1));
    known.forEach(({ boards: [own, target, third] }, at) => {
      assert.deepEqual({ ...own, aimed: "" }, { ...truth[at].boards[0], aimed: "" });
      assert.deepEqual([target.ships, target.shots], [[], truth[at].boards[1].shots]);
      if (third) assert.deepEqual(third, { ships: [], shots: "", hits: "", aimed: "" });
    });
    if (rules === "salvo") assert.notEqual(known.at(-1).boards[1].hits, truth.at(-1).boards[1].hits);
    await page.leave();
  });
}

test("it plays, pauses, scrubs, and links to a turn", async (context) => {
  const folder = new Folder(context);
  folder.play("match", "builtin:hunter", "builtin:random", "--games", "2");
  const page = await folder.report("#/game/1.2?turn=5&as=random");
  const step = async () => Number(await page.locator("[type=range]").inputValue());
  assert.deepEqual(await texts(page, ".turn, .viewpoints [aria-pressed=true]"), ["What random knew", "Turn 5"]);
  const linked = await step();
  await page.keyboard.press("ArrowLeft");
  assert.equal(await step(), linked - 1);
  await page.keyboard.press(" ");
  await page.waitForFunction((from) => document.querySelector("[type=range]").valueAsNumber > from, linked);
  await page.getByLabel("Pause").click();
  const paused = await step();
  await page.waitForTimeout(1200);
  assert.equal(await step(), paused);
  await page.locator("[type=range]").fill("20");
  await page.waitForURL(/step=20&as=random/);
  await page.reload();
  assert.equal(await step(), 20);
  await page.keyboard.press("End");
  await page.getByText("Game over").waitFor();
  await page.locator("[rel=prev]").click();
  await page.getByText("Game 1.1").waitFor();
  await page.leave();
});

test("a duel shows range, tracks, mines and identifications", async (context) => {
  const folder = new Folder(context);
  folder.play("match", "builtin:hunter", "builtin:random", "--rules", "duel", "--games", "30");
  const page = await folder.report("#/games");
  const unseen = new Set([".range", ".track", ".aim.mine", ".aim.identification"]);
  for (let game = 1; game <= 30 && unseen.size > 0; game++) {
    await goTo(page, `#/game/1.${game}`);
    await page.getByText(`Game 1.${game} `).waitFor();
    const seen = await page.evaluate((signs) => Array.from({ length: document.querySelector("[type=range]").max }).flatMap(() => {
      dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      return signs.filter((sign) => document.querySelector(`.board ${sign}`));
    }), [...unseen]);
    seen.forEach((sign) => unseen.delete(sign));
  }
  assert.deepEqual([...unseen], []);
  await page.leave();
});

test("a link to a turn shows the named bot's step, and a wrong link says what is wrong", async (context) => {
  const folder = new Folder(context);
  folder.play("match", "builtin:hunter", "builtin:random", "--games", "1");
  const page = await folder.report();
  for (const name of ["hunter", "random"]) {
    await goTo(page, `#/game/1.1?turn=5&as=${name}`);
    await page.locator(".action", { hasText: `Turn 5${name} fires` }).waitFor();
    assert.deepEqual(await texts(page, "main > .notice"), []);
  }
  for (const [query, notice] of [
    ["as=nobody", "nobody did not play in this game"],
    ["turn=999&as=hunter", "hunter has no turn 999"],
    ["step=x", "This game has no step x"],
    ["fault=hunter", "hunter has no fault in this game"],
  ]) {
    await goTo(page, `#/game/1.1?${query}`);
    await page.getByText(notice).waitFor();
  }
  await page.leave();
});

test("Space plays after a click, and the theme, point of view and scrolling are kept", async (context) => {
  const folder = new Folder(context);
  folder.play("match", "builtin:hunter", "builtin:random", "--games", "60");
  const page = await folder.report("#/games");
  await page.setViewportSize({ width: 500, height: 400 });
  await page.locator("#theme").click();
  const link = page.locator("a.game").nth(50);
  await link.scrollIntoViewIfNeeded();
  const scrolled = await page.evaluate(() => scrollY);
  await link.click();
  await page.getByText("What random knew").click();
  for (const control of [page.getByLabel("Forward"), page.locator("#theme"), page.locator("#theme")]) {
    await control.click();
    await page.keyboard.press(" ");
    await page.getByLabel("Pause").waitFor();
    await page.keyboard.press(" ");
    await page.getByLabel("Play").waitFor();
  }
  await page.locator("[rel=next]").click();
  await page.getByText("Game 1.52 ·").waitFor();
  await page.reload();
  await page.getByText("Game 1.52 ·").waitFor();
  assert.deepEqual(await texts(page, ".viewpoints [aria-pressed=true]"), ["What random knew"]);
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  await page.evaluate(() => history.go(-2));
  await link.waitFor();
  assert.ok(scrolled > 0 && Math.abs(scrolled - await page.evaluate(() => scrollY)) < 2);
  await page.leave();
});
