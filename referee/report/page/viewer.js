// The replay of one game.
import { legend } from "./board.js";
import { isServed, loadReplay, summary } from "./data.js";
import { botLink, button, fill, html, note, notice, pageHeading } from "./dom.js";
import { gamesHeld } from "./games.js";
import { gameAddress } from "./links.js";
import { rewriteAddress } from "./memory.js";
import { changeFor, boardsAtStep } from "./boards-at-step.js";
import { exchange, narration, result, stepLinks, turnName } from "./narration.js";
import { Controls } from "./controls.js";

/** Browsers refuse to rewrite the address as often as a slider moves. */
const ADDRESS_DELAY_MS = 150;

/**
 * The position that a link names by its `step`, `turn` or `fault`, and `as`; and whatever it names that the game lacks.
 * @param {Replay} replay @param {URLSearchParams} query @returns {Position & { mistakes: string[] }}
 */
function linkedPosition({ steps, names, seats }, query) {
  const [as, step, turn, fault] = ["as", "step", "turn", "fault"].map((key) => query.get(key));
  const seat = as === null ? -1 : names.slice(0, seats.length).indexOf(as);
  const own = steps.filter((each) => each.seat !== null && (seat < 0 || each.seat === seat));
  /** @type {[asked: string | null, found: Step | undefined, lack: string][]} */
  const ways = [
    [step, steps.find((_, at) => String(at) === step), `This game has no step ${step}: its last is ${steps.length - 1}.`],
    [turn, own.find((each) => String(each.turn) === turn), `${seat < 0 ? "This game" : as} has no turn ${turn}: its last is ${own.at(-1)?.turn ?? 0}.`],
    [fault, steps.find((each) => each.fault && names[each.seat ?? 0] === fault), `${fault} has no fault in this game.`],
  ];
  const [, found, lack] = ways.find(([asked]) => asked !== null) ?? [];
  const mistakes = [as !== null && seat < 0 && `${as} did not play in this game, so it shows the whole truth.`, !found && lack];
  return { step: found ? steps.indexOf(found) : names.length, seat: seat < 0 ? null : seat, mistakes: mistakes.filter((each) => typeof each === "string") };
}

/** Links to the games on either side, which keep the point of view if that bot plays in them. @param {string} id @param {Replay} replay @param {number | null} seat */
function neighbours(id, replay, seat) {
  const [number, game] = id.split(".").map(Number);
  /** @param {string} other */
  const order = (other) => Number(other.split(".")[0]) - number || Number(other.split(".")[1]) - game;
  const ids = summary.listings.map((listing) => listing.id);
  const before = isServed && game > 1 ? `${number}.${game - 1}` : ids.findLast((other) => order(other) < 0);
  const after = game < (replay.match_length ?? 0) ? `${number}.${game + 1}` : ids.find((other) => order(other) > 0);
  /** @param {string} other */
  const address = (other) => {
    const players = summary.listings.find((listing) => listing.id === other)?.players ?? replay.names;
    return gameAddress(other, seat !== null && players.includes(replay.names[seat]) ? { as: replay.names[seat] } : {});
  };
  return [
    before && html("a", { href: address(before), rel: "prev" }, `‹ ${before}`),
    after && html("a", { href: address(after), rel: "next" }, `${after} ›`),
  ];
}

class Viewer {
  /** @param {string} id @param {Replay} replay @param {Position} position */
  constructor(id, replay, position) {
    this.id = id;
    this.replay = replay;
    this.seat = position.seat;
    this.addressTimer = 0;
    this.boards = html("div", { class: "player-boards", "--boards": replay.names.length, "--shape": (replay.columns + 0.9) / (replay.rows + 0.8) });
    this.narration = html("div", { class: "narration", "aria-live": "polite" });
    this.messages = html("div", { class: "card exchange", tabindex: 0 });
    this.list = html("nav", { class: "card steps", "aria-label": "Steps" });
    this.key = html("div");
    this.neighbours = html("nav", { class: "neighbours", "aria-label": "Other games" });
    this.link = html("a", {}, "Link to this step");
    this.controls = new Controls(replay.steps.length - 1, (step) => this.show(step));
    this.viewpoints = [null, ...replay.seats.keys()].map((seat) =>
      button({}, () => this.lookAs(seat), seat === null ? "Whole truth" : ["What ", html("bdi", {}, replay.names[seat]), " knew"]));
    this.list.addEventListener("click", (event) => this.followStepLink(event));
    this.controls.step = position.step;
    this.lookAs(position.seat);
  }

  element() {
    return html("div", { class: `viewer ${this.replay.steps.some((step) => step.fault) ? "with-fault" : ""}` },
      html("div", { class: "card replay" },
        html("div", { class: "viewpoints", role: "group", "aria-label": "Point of view" }, this.viewpoints),
        this.boards, html("div", { class: "dock" }, this.narration, this.controls.element()), this.key,
        note(html("span", { class: "wide" }, "← → step · Space plays · V changes the point of view · "), this.link)),
      html("aside", {}, this.messages, this.list));
  }

  /** @param {number} step */
  address(step) {
    return gameAddress(this.id, { step: String(step), ...(this.seat !== null && { as: this.replay.names[this.seat] }) });
  }

  /** @param {number | null} seat */
  lookAs(seat) {
    this.seat = seat;
    this.viewpoints.forEach((each, at) => (each.ariaPressed = String(at - 1 === (seat ?? -1))));
    fill(this.list, stepLinks(this.replay, seat, (step) => this.address(step)));
    fill(this.key, legend(this.replay, this.replay.steps.map((step) => changeFor(step, seat))));
    fill(this.neighbours, neighbours(this.id, this.replay, seat));
    this.controls.go(this.controls.step);
    if (this.boards.isConnected) rewriteAddress(this.address(this.controls.step));
  }

  /** @param {number} step */
  show(step) {
    const position = { step, seat: this.seat };
    fill(this.boards, boardsAtStep(this.replay, position));
    fill(this.narration, narration(this.replay, position));
    fill(this.messages, exchange(this.replay, position));
    this.controls.slider.ariaValueText = turnName(this.replay.steps[step]);
    this.link.href = this.address(step);
    requestAnimationFrame(() => this.markInList());
    clearTimeout(this.addressTimer);
    const shownAt = location.hash;
    this.addressTimer = setTimeout(() => location.hash === shownAt && rewriteAddress(this.address(step)), ADDRESS_DELAY_MS);
  }

  markInList() {
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.list.querySelector(`[data-step="${this.controls.step}"]`);
    if (!(current instanceof HTMLElement)) return;
    current.ariaCurrent = "step";
    this.list.scrollTop = current.offsetTop - this.list.clientHeight / 2;
  }

  /** @param {MouseEvent} event */
  followStepLink(event) {
    const step = event.target instanceof Element && event.target.closest("a")?.dataset.step;
    if (!step || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.controls.jump(Number(step));
  }

  /** @param {string} key */
  press(key) {
    if (key.toLowerCase() !== "v") return this.controls.press(key);
    const nextSeat = (this.seat ?? -1) + 1;
    this.lookAs(nextSeat < this.replay.seats.length ? nextSeat : null);
    return true;
  }

  leave() {
    this.controls.pause();
    clearTimeout(this.addressTimer);
  }
}

/** @param {string} id @param {URLSearchParams} query @returns {Promise<View>} */
export async function gamePage(id, query) {
  const title = `Game ${id}`;
  const replay = /^\d+\.\d+$/.test(id) ? await loadReplay(id) : null;
  if (!replay) {
    const advice = isServed ? "It has not been played." : [gamesHeld(), " To add one, make the page again with ", html("code", {}, "--game"), "."];
    return { title, content: pageHeading(title, "That game is not here", note(advice), html("a", { href: "#/games" }, "See the games that are")) };
  }
  const position = linkedPosition(replay, query);
  const viewer = new Viewer(id, replay, position);
  const joint = replay.seats.length > 2 ? html("span", { class: "versus", title: "fires at" }, " → ") : html("span", { class: "versus" }, " v ");
  const players = replay.seats.map((_, at) => [at > 0 && joint.cloneNode(true), botLink(replay.names[at])]);
  const content = [
    html("div", { class: "game-heading" }, pageHeading(`${title} · ${summary.rules}`, players, note(result(replay))), viewer.neighbours),
    position.mistakes.length > 0 && notice(position.mistakes.join(" ")),
    viewer.element(),
  ];
  return { title, content, isReplay: true, press: (key) => viewer.press(key), leave: () => viewer.leave() };
}
