// One player's target under two layers, side by side: the heat that the bot sent, and the true odds.
import { drawBoard } from "./board.js";
import { changeFor, statesAt } from "./boards-at-step.js";
import { isServed, summary } from "./data.js";
import { html, note } from "./dom.js";
import { cellAt, significant } from "./words.js";

/** Whole percent, which rounding never turns into a certainty. @param {number} chance */
function chanceLabel(chance) {
  if (chance === 0) return "";
  return chance < 0.005 ? "<1" : String(chance < 1 ? Math.min(99, Math.round(100 * chance)) : 100);
}

/** Heat from 0 to 1 is labelled in percent, and any other on a scale of 100. @param {Record<string, number>} heat */
function heatLayer(heat) {
  const [least, most] = [Math.min(0, ...Object.values(heat)), Math.max(0, ...Object.values(heat))];
  const isChance = least === 0 && most <= 1;
  const cells = Object.entries(heat).map(([cell, value]) => {
    const shade = (value / 2 - least / 2) / (most / 2 - least / 2) || 0;
    return { cell, shade, label: isChance ? chanceLabel(value) : String(Math.round(100 * shade)), words: significant(value) };
  });
  /** @type {Layer} */
  const layer = { kind: "heat", cells };
  return { layer, remark: isChance ? "in percent" : `0 is ${significant(least)}, 100 is ${significant(most)}` };
}

/** The shades are scaled to the likeliest cell that has not been fired at. @param {SalvoOdds} odds @param {number} columns */
function oddsLayer({ chances, best_cell }, columns) {
  const named = chances.map((chance, at) => ({ cell: cellAt(at, columns), chance }));
  const best = named.find(({ cell }) => cell === best_cell)?.chance || 1;
  const cells = named.map(({ cell, chance }) =>
    ({ cell, shade: Math.min(1, chance / best), label: chanceLabel(chance), words: `${significant(100 * chance)}% chance of a ship` }));
  /** @type {Layer} */
  const layer = { kind: "odds", cells, best: best_cell };
  return { layer, remark: chances.length > 0 ? "percent chance of a ship" : "too hard to work out" };
}

export class Layers {
  /** @param {string} id @param {Replay} replay */
  constructor(id, replay) {
    this.id = id;
    this.replay = replay;
    /** The odds of each seat: `undefined` while they load, and `null` if there are none. @type {SalvoOdds[][] | null | undefined} */
    this.odds = replay.moving ? null : undefined;
    this.hasHeat = replay.seats.map((_, seat) => replay.steps.some((step) => step.seat === seat && step.heat));
  }

  /** Whether a seat has a layer to show, or may have once the odds are loaded. @param {number} seat */
  exist(seat) {
    return this.hasHeat[seat] || (this.odds !== null && !(summary.own && this.odds?.[seat].length === 0));
  }

  /** The odds before a step, if it was a salvo. @param {Step} step */
  oddsAt(step) {
    const kind = changeFor(step, null).description?.aim?.kind;
    const salvos = step.seat !== null && (kind === "shot" || kind === "mine") ? this.odds?.[step.seat] : undefined;
    return salvos?.find((salvo) => salvo.turn === step.turn);
  }

  /** The steps of a seat's worst turns. @param {number} seat */
  worstSteps(seat) {
    return this.replay.steps.flatMap((step, at) => (step.seat === seat && this.oddsAt(step)?.worst ? [at] : []));
  }

  /** The seat's target as it was before the seat's latest action, once for each layer. @param {number} seat @param {Position} position */
  boards(seat, position) {
    const { replay } = this;
    const latest = replay.steps.findLastIndex((step, at) => step.seat === seat && at <= position.step);
    const step = replay.steps[Math.max(0, latest)];
    const board = replay.attackers.indexOf(seat);
    const state = statesAt(replay, { step: step.turn === 0 ? position.step : latest - 1, seat: position.seat })[board];
    const { aim, range } = changeFor(step, position.seat).description ?? {};
    const odds = this.oddsAt(step);
    /** @param {string} title @param {{ layer?: Layer, remark: string }} shown */
    const figure = (title, { layer = { kind: "heat", cells: [] }, remark }) => html("figure", { class: "player-board" },
      html("figcaption", {}, html("bdi", { class: "name" }, title), html("small", {}, remark)),
      drawBoard(replay, state, `${title}, on the waters of ${replay.names[board]}`, { aim, range, turn: step.turn, layer }));
    const when = step.turn > 0 ? `, turn ${step.turn}` : "";
    return [
      this.hasHeat[seat] && figure(`Its heat${when}`, step.heat ? heatLayer(step.heat) : { remark: step.left_out ? "none kept" : "none sent" }),
      this.odds !== null && figure(`True odds${when}`, odds ? oddsLayer(odds, replay.columns) : { remark: this.odds ? "no salvo" : "working them out…" }),
    ].filter((each) => each !== false);
  }

  /** How to read the layers. */
  key() {
    const odds = this.odds !== null && " The odds use only what this player had been told, and a ring marks the likeliest cell left.";
    return note("The board is as it was before the player's latest salvo, which is in brackets. A dot is an earlier miss, and a disc a hit.", odds);
  }

  /** Why the odds are missing, if they are. */
  notice() {
    if (this.odds !== null || this.replay.moving || summary.own) return null;
    return note(isServed
      ? ["The server gave no true odds for this game, which may be too long. Try ", html("code", {}, "broadside coach"), "."]
      : ["This file has true odds for only a few games. For this one, make the page again with ", html("code", {}, `--game ${this.id}`), ", or use ", html("code", {}, "--serve"), "."]);
  }
}
