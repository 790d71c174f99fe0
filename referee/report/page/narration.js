// A game in words: what happened at a step, the lines exchanged, and the list of all steps.
import { summary } from "./data.js";
import { html, note } from "./dom.js";
import { changeFor } from "./boards-at-step.js";
import { faultText } from "./faults.js";
import { counted, duration } from "./words.js";

const EFFECT_SIGNS = new Map([["sunk", "✕"], ["hit", "●"], ["sighted", "◆"], ["miss", "○"], ["repeat", "↺"]]);

/** @param {Step} step */
export function turnName(step) {
  return step.seat === null ? "Start" : step.turn === 0 ? "Placing" : `Turn ${step.turn}`;
}

/** @param {Replay} replay @param {Step} step @param {number | null} seat */
function sentence(replay, step, seat) {
  const { description } = changeFor(step, seat);
  /** @param {number} who */
  const name = (who) => html("bdi", { class: "who" }, replay.names[who]);
  if (step.seat === null) return [name(replay.first), " will take the first turn"];
  return description ? [name(step.seat), ` ${description.action}`] : [name(seat ?? 0), " hears nothing of this step"];
}

/** @param {Description | null} description @param {boolean} inWords */
function reportChips(description, inWords) {
  const isVerdict = description?.aim?.kind === "identification";
  return html("span", { class: "reports" }, description?.answers.map(([effect, words]) =>
    html("span", { class: `report ${effect}`, title: !isVerdict && words },
      isVerdict ? words : [html("i", { "aria-hidden": inWords && "true" }, EFFECT_SIGNS.get(effect)), inWords && words])));
}

/** @param {Replay} replay */
export function result(replay) {
  const winner = replay.seats.findIndex((seat) => seat.outcome === "win");
  const places = replay.seats.map((seat, at) => `${seat.place}. ${replay.names[at]}`).sort().join(", ");
  const who = winner < 0 ? "No winner" : `${replay.names[winner]} wins after ${counted(replay.seats[winner].turns, "turn")}`;
  return `${who}: ${replay.end}.${replay.seats.length > 2 ? ` Places: ${places}` : ""}`;
}

/** @param {Replay} replay @param {Position} position @param {SalvoOdds | undefined} odds */
export function narration(replay, position, odds) {
  const step = replay.steps[position.step];
  const { description } = changeFor(step, position.seat);
  return [
    html("p", { class: "action" }, html("span", { class: "turn" }, turnName(step)), sentence(replay, step, position.seat)),
    html("p", { class: "answer" }, reportChips(description, true),
      new Set(description?.answers.map(String)).size > 1 && html("small", {}, "sorted, not in the order fired"),
      odds?.worst && html("span", { class: "worst" }, "▲ one of its worst turns"),
      position.step === replay.steps.length - 1 && html("strong", {}, "Game over")),
  ];
}

/** What a bot said beside its reply. @param {Step} step */
function remarks({ log, text, figures, left_out }) {
  return [
    left_out && html("p", { class: "note left-out" }, `${left_out[0].toUpperCase()}${left_out.slice(1)}.`),
    (text || figures) && html("h2", {}, "Its thinking"),
    text && html("pre", { class: "thoughts" }, text.join("\n")),
    figures && html("dl", { class: "sent-figures" }, figures.map(([name, value]) => [html("dt", {}, html("bdi", {}, name)), html("dd", {}, value)])),
    log.length > 0 && [html("h2", {}, "Its log"), html("pre", { class: "log" }, log.join("\n"))],
  ];
}

/** @param {Replay} replay @param {Position} position @param {SalvoOdds | undefined} odds */
export function exchange(replay, { step: at, seat }, odds) {
  const step = replay.steps[at];
  const isOwn = seat === null || seat === step.seat;
  const lines = step.lines.filter((line) => seat === null || line.seat === seat).map((line) =>
    html("li", { class: line.is_reply && "reply" },
      html("small", {}, line.is_reply ? "from " : "to ", html("bdi", {}, replay.names[line.seat]),
        line.is_reply && step.micros !== null && `, after ${duration(step.micros)}`),
      html("code", {}, line.text.split(/(?<=,)/).map((piece) => [piece, html("wbr")]))));
  return [
    isOwn && step.fault && [html("h2", {}, "Fault"), faultText(step.fault)],
    odds && odds.mistakes.length > 0 && [html("h2", {}, "Against the odds"), html("ul", { class: "mistakes" }, odds.mistakes.map((words) => html("li", {}, words)))],
    isOwn && remarks(step),
    html("h2", {}, "Lines exchanged"),
    lines.length > 0 ? html("ol", { class: "messages" }, lines) : note("None."),
    summary.public && note("This page leaves out logs, debug and seeds."),
  ];
}

/**
 * A link for each step that the seat knew of.
 * @param {Replay} replay @param {number | null} seat @param {(step: number) => string} address @param {(step: Step) => boolean} isWorst
 */
export function stepLinks(replay, seat, address, isWorst) {
  return replay.steps.map((step, at) => {
    const { description } = changeFor(step, seat);
    return (description || at === 0) && html("a", { href: address(at), "data-step": at, tabindex: -1 },
      html("small", {}, step.turn || "–"), isWorst(step) && html("span", { class: "worst", title: "One of its worst turns" }, "▲"),
      html("span", { class: "what" }, sentence(replay, step, seat)), reportChips(description, false));
  });
}
