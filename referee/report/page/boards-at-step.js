// The boards at one step, from one point of view.
import { drawBoard } from "./board.js";
import { html } from "./dom.js";

/** @type {Change} */
const NO_CHANGE = { description: null, fleets: [], marks: [] };

/** @param {Step} step @param {number | null} seat */
export function changeFor(step, seat) {
  return step.views[seat === null ? 0 : seat + 1] ?? NO_CHANGE;
}

/** Applies the changes that the referee worked out. @param {Replay} replay @param {Position} position @returns {BoardState[]} */
export function statesAt(replay, { step, seat }) {
  /** @type {BoardState[]} */
  const states = replay.names.map(() => ({ ships: [], tracks: [], marks: new Map() }));
  for (const { fleets, marks } of replay.steps.slice(0, step + 1).map((each) => changeFor(each, seat))) {
    for (const [board, cell, turn, clue] of marks) states[board].marks.set(cell, { turn, clue });
    for (const [board, ships] of fleets) {
      states[board].ships = ships;
      ships.forEach(({ cells }, at) => {
        const track = (states[board].tracks[at] ??= []);
        if (track.at(-1) !== cells[0]) track.push(cells[0]);
      });
    }
  }
  return states;
}

/** @param {Replay} replay @param {BoardState} state @param {number} board @param {number | null} seat */
function fleetCaption(replay, state, board, seat) {
  if (seat !== null && seat !== board) return replay.attackers[board] === seat ? "fleet hidden" : "never seen";
  if (state.ships.length === 0) return "no fleet";
  return `${state.ships.filter((ship) => !ship.sunk).length} of ${state.ships.length} afloat`;
}

/** @param {Replay} replay @param {Position} position */
export function boardsAtStep(replay, position) {
  const step = replay.steps[position.step];
  const { description } = changeFor(step, position.seat);
  return statesAt(replay, position).map((state, board) => {
    const [name, fleet] = [replay.names[board], fleetCaption(replay, state, board, position.seat)];
    const aim = description?.aim?.board === board ? description.aim : null;
    const acts = description !== null && step.seat === board;
    const isDark = position.seat !== null && position.seat !== board && replay.attackers[board] !== position.seat;
    return html("figure", { class: `player-board ${acts ? "acts" : ""} ${isDark ? "dark" : ""}` },
      html("figcaption", {}, html("bdi", { class: "name" }, name), html("small", {}, fleet)),
      drawBoard(replay, state, `The waters of ${name}: ${fleet}`, { aim, range: aim || acts ? description?.range : null, turn: step.turn }));
  });
}
