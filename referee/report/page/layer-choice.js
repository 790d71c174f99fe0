// The buttons that choose whose heat and odds are shown, and the links to each player's worst turns.
import { button, html } from "./dom.js";

/** @typedef {import("./layers.js").Layers} Layers */

/** `null`, for the plain boards, and then each seat that has a layer. @param {Layers} layers */
export function layerChoices(layers) {
  return [null, ...[...layers.replay.seats.keys()].filter((seat) => layers.exist(seat))];
}

/** @param {Layers} layers @param {number | null} chosen @param {(seat: number | null) => void} choose */
export function layerButtons(layers, chosen, choose) {
  /** @param {number} seat */
  const words = (seat) => (layers.hasHeat[seat] ? (layers.odds === null ? "Heat" : "Heat and odds") : "Odds");
  const choices = layerChoices(layers);
  return choices.length > 1 && html("div", { class: "layer-choice", role: "group", "aria-label": "Layers" }, choices.map((seat) =>
    button({ "aria-pressed": String(seat === chosen) }, () => choose(seat),
      seat === null ? "Plain boards" : [`${words(seat)} of `, html("bdi", {}, layers.replay.names[seat])])));
}

/** @param {Layers} layers @param {(step: number, seat: number) => string} address */
export function worstTurnLinks(layers, address) {
  const { seats, names, steps } = layers.replay;
  return seats.map((_, seat) => {
    const links = layers.worstSteps(seat).map((step) => html("a", { href: address(step, seat), "data-step": step, "data-layers": seat }, `turn ${steps[step].turn}`));
    return links.length > 0 && html("p", { class: "note worst-turns" },
      html("span", { class: "worst" }, "▲ "), "Worst turns of ", html("bdi", {}, names[seat]), ":", links);
  });
}
