// The boards at one step, from one point of view.
import { drawBoard } from "./board.js";
import { html } from "./dom.js";

/** @type {Change} */
const NO_CHANGE = { told: null, fleets: [], marks: [] };

/** @param {Step} step @param {number | null} seat */
export function changeFor(step, seat) {
  return step.views[seat === null ? 0 : seat + 1] ?? NO_CHANGE;
}

/** Applies the changes that the referee worked out. @param {Replay} replay @param {Place} place @returns {Sea[]} */
function seasAt(replay, { step, seat }) {
  /** @type {Sea[]} */
  const seas = replay.names.map(() => ({ ships: [], tracks: [], marks: new Map() }));
  for (const { fleets, marks } of replay.steps.slice(0, step + 1).map((each) => changeFor(each, seat))) {
    for (const [board, cell, turn, clue] of marks) seas[board].marks.set(cell, { turn, clue });
    for (const [board, ships] of fleets) {
      seas[board].ships = ships;
      ships.forEach(({ cells }, at) => {
        const track = (seas[board].tracks[at] ??= []);
        if (track.at(-1) !== cells[0]) track.push(cells[0]);
      });
    }
  }
  return seas;
}

/** @param {Replay} replay @param {Sea} sea @param {number} board @param {number | null} seat */
function fleetState(replay, sea, board, seat) {
  if (seat !== null && seat !== board) return replay.gunners[board] === seat ? "fleet hidden" : "never seen";
  if (sea.ships.length === 0) return "no fleet";
  return `${sea.ships.filter((ship) => !ship.sunk).length} of ${sea.ships.length} afloat`;
}

/** @param {Replay} replay @param {Place} place */
export function scene(replay, place) {
  const step = replay.steps[place.step];
  const { told } = changeFor(step, place.seat);
  return seasAt(replay, place).map((sea, board) => {
    const [name, state] = [replay.names[board], fleetState(replay, sea, board, place.seat)];
    const aim = told?.aim?.board === board ? told.aim : null;
    const acts = told !== null && step.seat === board;
    const isDark = place.seat !== null && place.seat !== board && replay.gunners[board] !== place.seat;
    return html("figure", { class: `sea ${acts ? "acts" : ""} ${isDark ? "dark" : ""}` },
      html("figcaption", {}, html("bdi", { class: "name" }, name), html("small", {}, state)),
      drawBoard(replay, sea, `The waters of ${name}: ${state}`, { aim, range: aim || acts ? told?.range : null, turn: step.turn }));
  });
}
