// The replay of one game.
import { legend } from "./board.js";
import { isServed, loadOdds, loadReplay, summary } from "./data.js";
import { botLink, button, fill, html, note, notice, pageHeading } from "./dom.js";
import { gamesHeld } from "./games.js";
import { gameAddress } from "./links.js";
import { rewriteAddress } from "./memory.js";
import { changeFor, boardsAtStep } from "./boards-at-step.js";
import { exchange, narration, result, stepLinks, turnName } from "./narration.js";
import { Controls } from "./controls.js";
import { layerButtons, layerChoices, worstTurnLinks } from "./layer-choice.js";
import { Layers } from "./layers.js";

/** Browsers refuse to rewrite the address as often as a slider moves. */
const ADDRESS_DELAY_MS = 150;

/**
 * The position that a link names by its `step`, `turn` or `fault`, `as` and `layers`; and whatever it names that the game lacks.
 * Unless it says whose layers to show, they are those of the first player that sent heat.
 * @param {Layers} layers @param {URLSearchParams} query @returns {Position & { layered: number | null, mistakes: string[] }}
 */
function linkedPosition({ replay: { steps, names, seats }, hasHeat }, query) {
  const [as, step, turn, fault, layers] = ["as", "step", "turn", "fault", "layers"].map((key) => query.get(key));
  const seat = as === null ? -1 : names.slice(0, seats.length).indexOf(as);
  const layered = layers === null ? hasHeat.indexOf(true) : names.slice(0, seats.length).indexOf(layers);
  const own = steps.filter((each) => each.seat !== null && (seat < 0 || each.seat === seat));
  /** @type {[asked: string | null, found: Step | undefined, lack: string][]} */
  const ways = [
    [step, steps.find((_, at) => String(at) === step), `This game has no step ${step}: its last is ${steps.length - 1}.`],
    [turn, own.find((each) => String(each.turn) === turn), `${seat < 0 ? "This game" : as} has no turn ${turn}: its last is ${own.at(-1)?.turn ?? 0}.`],
    [fault, steps.find((each) => each.fault && names[each.seat ?? 0] === fault), `${fault} has no fault in this game.`],
  ];
  const [, found, lack] = ways.find(([asked]) => asked !== null) ?? [];
  const mistakes = [
    as !== null && seat < 0 && `${as} did not play in this game, so it shows the whole truth.`,
    Boolean(layers) && layered < 0 && `${layers} did not play in this game, so it has no heat or odds.`,
    !found && lack,
  ];
  return {
    step: found ? steps.indexOf(found) : names.length,
    seat: seat < 0 ? null : seat,
    layered: layered < 0 ? null : layered,
    mistakes: mistakes.filter((each) => typeof each === "string"),
  };
}

/**
 * Links to the games on either side, which keep the point of view and the layers if those bots play in them.
 * @param {string} id @param {Replay} replay @param {Record<string, string>} choices
 */
function neighbours(id, replay, choices) {
  const [number, game] = id.split(".").map(Number);
  /** @param {string} other */
  const order = (other) => Number(other.split(".")[0]) - number || Number(other.split(".")[1]) - game;
  const ids = summary.listings.map((listing) => listing.id);
  const before = isServed && game > 1 ? `${number}.${game - 1}` : ids.findLast((other) => order(other) < 0);
  const after = game < (replay.match_length ?? 0) ? `${number}.${game + 1}` : ids.find((other) => order(other) > 0);
  /** @param {string} other */
  const address = (other) => {
    const players = summary.listings.find((listing) => listing.id === other)?.players ?? replay.names;
    return gameAddress(other, Object.fromEntries(Object.entries(choices).filter(([, name]) => name === "" || players.includes(name))));
  };
  return [
    before && html("a", { href: address(before), rel: "prev" }, `‹ ${before}`),
    after && html("a", { href: address(after), rel: "next" }, `${after} ›`),
  ];
}

class Viewer {
  /** @param {Layers} layers @param {Position & { layered: number | null }} position */
  constructor(layers, position) {
    const { id, replay } = layers;
    this.id = id;
    this.replay = replay;
    this.layers = layers;
    this.seat = position.seat;
    /** The seat whose heat and odds are shown in place of the plain boards. */
    this.layered = position.layered;
    this.layerChoice = html("div");
    this.hasLeft = false;
    this.addressTimer = 0;
    this.boards = html("div", { class: "player-boards", "--shape": (replay.columns + 0.9) / (replay.rows + 0.8) });
    this.narration = html("div", { class: "narration", "aria-live": "polite" });
    this.messages = html("div", { class: "card exchange", tabindex: 0 });
    this.list = html("nav", { class: "card steps", "aria-label": "Steps" });
    this.key = html("div");
    this.neighbours = html("nav", { class: "neighbours", "aria-label": "Other games" });
    this.link = html("a", {}, "Link to this step");
    this.controls = new Controls(replay.steps.length - 1, (step) => this.show(step));
    this.viewpoints = [null, ...replay.seats.keys()].map((seat) =>
      button({}, () => this.lookAs(seat), seat === null ? "Whole truth" : ["What ", html("bdi", {}, replay.names[seat]), " knew"]));
    for (const links of [this.list, this.key]) links.addEventListener("click", (event) => this.followStepLink(event));
    this.controls.step = position.step;
    this.lookAs(position.seat);
  }

  /** The replay does not wait for the odds, which a server has yet to work out. */
  async addOdds() {
    this.layers.odds = await loadOdds(this.id).catch(() => null);
    if (!this.hasLeft) this.draw();
  }

  element() {
    return html("div", { class: `viewer ${this.replay.steps.some((step) => step.fault) ? "with-fault" : ""}` },
      html("div", { class: "card replay" },
        html("div", { class: "view-choices" },
          html("div", { class: "viewpoints", role: "group", "aria-label": "Point of view" }, this.viewpoints), this.layerChoice),
        this.boards, html("div", { class: "dock" }, this.narration, this.controls.element()), this.key,
        note(html("span", { class: "wide" }, "← → step · Space plays · V changes the point of view, and L the layers · "), this.link)),
      html("aside", {}, this.messages, this.list));
  }

  /** The point of view and the layers, as an address names them. Where a bot sent heat, the plain boards need naming too. */
  choices(layered = this.layered) {
    const { names } = this.replay;
    const namesLayers = layered !== null || this.layers.hasHeat.includes(true);
    return { ...(this.seat !== null && { as: names[this.seat] }), ...(namesLayers && { layers: layered === null ? "" : names[layered] }) };
  }

  /** @param {number} step */
  address(step, layered = this.layered) {
    return gameAddress(this.id, { step: String(step), ...this.choices(layered) });
  }

  /** @param {number | null} seat */
  lookAs(seat, layered = this.layered) {
    this.seat = seat;
    this.layered = layered;
    this.draw();
    if (this.boards.isConnected) rewriteAddress(this.address(this.controls.step));
  }

  draw() {
    const { replay, layers, seat } = this;
    const hadFocus = this.layerChoice.contains(document.activeElement);
    if (!layerChoices(layers).includes(this.layered)) this.layered = null;
    this.viewpoints.forEach((each, at) => (each.ariaPressed = String(at - 1 === (seat ?? -1))));
    fill(this.layerChoice, layerButtons(layers, this.layered, (layered) => this.lookAs(seat, layered)));
    if (hadFocus) /** @type {HTMLElement | null} */ (this.layerChoice.querySelector("[aria-pressed=true]"))?.focus();
    fill(this.list, stepLinks(replay, seat, (step) => this.address(step), (step) => this.oddsAt(step)?.worst === true));
    fill(this.key,
      this.layered === null ? legend(replay, replay.steps.map((step) => changeFor(step, seat))) : layers.key(),
      worstTurnLinks(layers, (step, layered) => this.address(step, layered)), layers.notice());
    fill(this.neighbours, neighbours(this.id, replay, this.choices()));
    this.controls.go(this.controls.step);
  }

  /** A player's point of view has only its own odds. @param {Step} step */
  oddsAt(step) {
    return this.seat === null || this.seat === step.seat ? this.layers.oddsAt(step) : undefined;
  }

  /** @param {number} step */
  show(step) {
    const { replay, layers, layered } = this;
    const [position, odds] = [{ step, seat: this.seat }, this.oddsAt(replay.steps[step])];
    const boards = layered === null ? boardsAtStep(replay, position) : layers.boards(layered, position);
    this.boards.style.setProperty("--boards", String(boards.length));
    fill(this.boards, boards);
    fill(this.narration, narration(replay, position, odds));
    fill(this.messages, exchange(replay, position, odds));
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
    const { step, layers } = (event.target instanceof Element && event.target.closest("a")?.dataset) || {};
    if (!step || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.controls.jump(Number(step));
    if (layers) this.lookAs(this.seat, Number(layers));
  }

  /** @param {string} key */
  press(key) {
    const [nextSeat, choices] = [(this.seat ?? -1) + 1, layerChoices(this.layers)];
    if (key.toLowerCase() === "v") this.lookAs(nextSeat < this.replay.seats.length ? nextSeat : null);
    else if (key.toLowerCase() === "l") this.lookAs(this.seat, choices[choices.indexOf(this.layered) + 1] ?? null);
    else return this.controls.press(key);
    return true;
  }

  leave() {
    this.hasLeft = true;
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
  const layers = new Layers(id, replay);
  const position = linkedPosition(layers, query);
  const viewer = new Viewer(layers, position);
  if (!replay.moving) viewer.addOdds();
  const joint = replay.seats.length > 2 ? html("span", { class: "versus", title: "fires at" }, " → ") : html("span", { class: "versus" }, " v ");
  const players = replay.seats.map((_, at) => [at > 0 && joint.cloneNode(true), botLink(replay.names[at])]);
  const content = [
    html("div", { class: "game-heading" }, pageHeading(`${title} · ${summary.rules}`, players, note(result(replay))), viewer.neighbours),
    position.mistakes.length > 0 && notice(position.mistakes.join(" ")),
    viewer.element(),
  ];
  return { title, content, isReplay: true, press: (key) => viewer.press(key), leave: () => viewer.leave() };
}
