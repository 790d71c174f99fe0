// Draws one board. Every sign has a shape of its own, so that none depends on its colour.
import { boardFrame, caption } from "./charts.js";
import { html, svg } from "./dom.js";
import { columnAndRow } from "./words.js";

/** How many moves of a track are drawn, and how many turns until a shot at a moving fleet has faded. */
const TRAIL_LENGTH = 12;
const DIAMOND = "M0-.46L.46 0 0 .46-.46 0z";
const AIM_SHAPES = {
  shot: "M-.5-.22V-.5H-.22M.22-.5H.5V-.22M.5 .22V.5H.22M-.22 .5H-.5V.22",
  mine: "M0-.62V-.4M0 .62V.4M-.62 0H-.4M.62 0H.4M-.44-.44L-.29-.29M.44-.44L.29-.29M.44 .44L.29 .29M-.44 .44L-.29 .29M0-.4A.4 .4 0 1 1-.001-.4",
  identification: "M-.47-.47H.47V.47H-.47z",
};
const CLUE_WORDS = { miss: "miss", hit: "hit", maybe_hit: "perhaps a hit", sighted: "sighted", maybe_sighted: "perhaps sighted" };

/** @param {string} cell */
function centreOf(cell) {
  return columnAndRow(cell).map((along) => along + 0.5).join(" ");
}

/** @param {string} cell @param {Attributes} attributes @param {Child[]} children */
function onCell(cell, attributes, ...children) {
  return svg("g", { transform: `translate(${centreOf(cell)})`, "data-cell": cell, ...attributes }, children);
}

/** @param {string} first @param {string} last @param {number} inset */
function spanning(first, last, inset) {
  const [[west, north], [east, south]] = [columnAndRow(first), columnAndRow(last)];
  return { x: west + inset, y: north + inset, width: east - west + 1 - 2 * inset, height: south - north + 1 - 2 * inset };
}

/** @param {string} cell @param {number} turn @param {Clue} clue */
function shotSign(cell, turn, clue, age = 0) {
  return onCell(cell, { class: `mark ${clue}`, opacity: Math.max(0.4, 1 - age / TRAIL_LENGTH) },
    svg("title", {}, `${cell}, turn ${turn}: ${CLUE_WORDS[clue]}`),
    clue.endsWith("hit") && svg("circle", { r: 0.34 }),
    clue.endsWith("sighted") && svg("path", { d: DIAMOND }),
    clue === "miss" && svg("circle", { class: "dot", r: 0.08 }),
    caption(0, 0, turn));
}

/** @param {Ship} ship @param {boolean} moving */
function shipSign({ cells, letter, hits, hull, sunk, class: kind }, moving) {
  const pips = Array.from({ length: moving && hull > 1 && hull <= 6 ? hull : 0 }, (_, at) =>
    svg("circle", { class: at < hits ? "pip lost" : "pip", cx: (at - (hull - 1) / 2) * 0.13, cy: 0.24, r: 0.045 }));
  return svg("g", { class: `ship ${sunk ? "sunk" : ""}`, "data-cells": cells.join(" "), "data-hits": hits },
    svg("title", {}, `${kind} on ${cells.join(" ")}: ${sunk ? "sunk" : `${hits} of ${hull} hits`}`),
    svg("rect", { ...spanning(cells[0], cells[cells.length - 1], 0.08), rx: moving ? 0.26 : 0.42 }),
    cells.map((cell) => onCell(cell, {}, caption(0, pips.length > 0 ? -0.09 : 0, letter), pips)));
}

/** @param {string[]} track */
function trackSign(track) {
  const recent = track.slice(-TRAIL_LENGTH - 1);
  return recent.length > 1 && svg("g", { class: "track" },
    svg("polyline", { points: recent.map(centreOf).join(" ") }),
    recent.slice(0, -1).map((cell) => onCell(cell, {}, svg("circle", { r: 0.08 }))));
}

/** @param {NonNullable<Description["aim"]>} aim */
function aimSigns({ cells, kind }) {
  return [...new Set(cells)].map((cell) => {
    const shots = cells.filter((other) => other === cell).length;
    return onCell(cell, { class: `aim ${kind}` }, svg("path", { d: AIM_SHAPES[kind] }),
      shots > 1 && caption(0.42, -0.42, `×${shots}`));
  });
}

/** @param {[string, string]} corners */
function rangeSign([first, last]) {
  return svg("rect", { class: "range", ...spanning(first, last, 0.02), rx: 0.12 });
}

/** A cell that is `marked` with a shot gets its shade, but no label. @param {Layer} layer @param {Set<string>} marked */
function layerSigns({ kind, cells, best }, marked) {
  const square = { x: -0.47, y: -0.47, width: 0.94, height: 0.94, rx: 0.1 };
  return {
    shades: svg("g", { class: `shades ${kind}-layer` }, cells.map(({ cell, shade, words }) =>
      onCell(cell, { "--shade": shade }, svg("title", {}, `${cell}: ${words}`), svg("rect", square)))),
    values: svg("g", { class: "values" }, cells.map(({ cell, label }) => label && !marked.has(cell) &&
      onCell(cell, { class: cell === best && "best" }, cell === best && svg("circle", { r: 0.36 }), caption(0, 0, label)))),
  };
}

/**
 * @param {Replay} replay @param {BoardState} state @param {string} label
 * @param {{ aim?: Description["aim"], range?: Description["range"], turn: number, layer?: Layer }} now
 */
export function drawBoard({ columns, rows, moving }, state, label, { aim, range, turn, layer }) {
  const { viewBox, labels } = boardFrame(columns, rows);
  const across = Array.from({ length: rows - 1 }, (_, at) => `M0 ${at + 1}H${columns}`);
  const down = Array.from({ length: columns - 1 }, (_, at) => `M${at + 1} 0V${rows}`);
  const ships = [...state.ships].sort((a, b) => Number(b.sunk) - Number(a.sunk)).map((ship) => shipSign(ship, moving));
  const marks = [...state.marks].map(([cell, mark]) => shotSign(cell, mark.turn, mark.clue, moving ? Math.max(0, turn - mark.turn) : 0));
  const over = layer && layerSigns(layer, new Set(moving ? [] : state.marks.keys()));
  return svg("svg", { class: `grid board ${layer ? "layered" : ""}`, viewBox, role: "img", "aria-label": label },
    labels,
    svg("rect", { class: "water", width: columns, height: rows, rx: 0.12 }),
    svg("path", { class: "lines", d: across.join("") + down.join("") }),
    over?.shades,
    range && rangeSign(range),
    moving ? [!layer && [state.tracks.map(trackSign), marks], ships] : [ships, marks],
    over?.values,
    aim && aimSigns(aim));
}

/** The signs that a game uses from one point of view. @param {Replay} replay @param {Change[]} changes */
export function legend(replay, changes) {
  const clues = new Set(changes.flatMap((change) => change.marks.map((mark) => mark[3])));
  const aims = new Set(changes.flatMap((change) => change.description?.aim?.kind ?? []));
  const boat = { class: "ship", letter: "S", cells: ["a1"], hits: 0, hull: 1, sunk: false };
  /** @param {Child} sign @param {string} words */
  const entry = (sign, words) => html("li", {}, svg("svg", { class: "grid", viewBox: "-.1 -.1 1.2 1.2", "aria-hidden": "true" }, sign), words);
  return html("ul", { class: "legend" },
    entry(shipSign(boat, replay.moving), "ship"),
    entry(shipSign({ ...boat, sunk: true }, replay.moving), "sunk"),
    [...clues].sort().map((clue) => entry(shotSign("a1", 7, clue), clue === "miss" ? "miss, on turn 7" : CLUE_WORDS[clue])),
    [...aims].map((kind) => entry(aimSigns({ board: 0, kind, cells: ["a1"] }), kind === "shot" ? "this salvo" : kind)),
    replay.moving && [entry(rangeSign(["a1", "a1"]), "range"), entry(svg("path", { class: "track", d: "M0 .5H1" }), "track")]);
}
