// The rounds of a Swiss tournament, and the bracket of a knockout.
import { gamesAddress } from "./crosstable.js";
import { botLink, html, section } from "./dom.js";
import { counted, figure } from "./words.js";

/** @param {Pairing} pairing */
function tie({ a, b, points, draws = 0, winner }) {
  /** @param {string} name @param {number | undefined} won */
  const side = (name, won) => html("div", { class: name === winner && "winner" }, botLink(name),
    b !== null && won !== undefined &&
      html("a", { class: "points", href: gamesAddress(a, b), title: "Their games" }, figure(won, draws % 2)));
  return html("div", { class: "card tie" }, side(a, points?.[0]), b === null ? html("div", { class: "note" }, "bye") : side(b, points?.[1]));
}

/** @param {Rounds} rounds */
function leftOutNote({ left_out }) {
  return left_out > 0 && ` The page has no room for the first ${counted(left_out, "round")}.`;
}

/** @param {Rounds} swiss */
export function swissRounds(swiss) {
  const last = swiss.rounds.length - 1;
  const rounds = swiss.rounds.map((pairings, at) =>
    html("details", { class: "round", open: at === last || pairings.length * last <= 40 },
      html("summary", {}, `Round ${swiss.left_out + at + 1}`), html("div", { class: "ties" }, pairings.map(tie))));
  return section("Rounds", ["Games won, a draw counting half; ✓ marks the winner of a match.", leftOutNote(swiss)], rounds);
}

/** @param {Rounds} knockout */
export function bracket(knockout) {
  const names = new Map([[1, "Final"], [2, "Semi-finals"], [4, "Quarter-finals"]]);
  const rounds = knockout.rounds.map((ties) => html("div", { class: "stage" },
    html("h3", {}, names.get(ties.length) ?? `Round of ${2 * ties.length}`),
    html("ol", {}, ties.map((pairing) => html("li", {}, tie(pairing))))));
  return section("Bracket", ["Games won, a draw counting half; ✓ marks who went through.", leftOutNote(knockout)],
    html("div", { class: "bracket" }, rounds));
}
