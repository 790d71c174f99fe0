// The rounds of a Swiss tournament, and the bracket of a knockout.
import { summary } from "./data.js";
import { botLink, html, note, section } from "./dom.js";
import { gamesLink } from "./links.js";
import { counted, figure } from "./words.js";

export const DRAWN_TIE = "Drawn, so the better seed goes on.";

/** Whether a knockout's tie was decided by seeding. @param {Pairing} pairing */
export function isDrawn({ points, winner }) {
  return points !== null && winner !== null && points[0] === points[1];
}

/** @param {string} name */
function seedOf(name) {
  const seed = summary.rows.find((row) => row.name === name)?.seeded;
  return seed !== undefined && html("small", { class: "seed", title: "Seed" }, seed);
}

/** An empty name is a place that is yet to be won. @param {Pairing} pairing */
function tie(pairing) {
  const { a, b, points, draws = 0, winner } = pairing;
  /** @param {number} won */
  const score = (won) => gamesLink([a, b ?? a], { class: "points", title: "Their games" }, figure(won, draws % 2)) ||
    html("span", { class: "points" }, figure(won, draws % 2));
  /** @param {string} name @param {number | undefined} won */
  const side = (name, won) => name === ""
    ? html("div", { class: "vacant" }, "?")
    : html("div", { class: name === winner && "winner" }, seedOf(name), botLink(name), b !== null && won !== undefined && score(won));
  return html("div", { class: "card tie" }, side(a, points?.[0]), b === null ? html("div", { class: "vacant" }, "bye") : side(b, points?.[1]),
    isDrawn(pairing) && note(DRAWN_TIE));
}

/** @param {Rounds} rounds */
function leftOutNote({ left_out }) {
  return left_out > 0 && ` The page has no room for the first ${counted(left_out, "round")}.`;
}

/** @param {Rounds} swiss */
export function swissRounds(swiss) {
  const last = swiss.rounds.length - 1;
  const rounds = swiss.rounds.map((pairings, at) =>
    html("details", { class: "round", "data-pane": swiss.left_out + at, open: at === last || pairings.length * last <= 40 },
      html("summary", {}, `Round ${swiss.left_out + at + 1}`), html("div", { class: "ties" }, pairings.map(tie))));
  return section("Rounds", ["Games won, a draw counting half; ✓ marks the winner of a match.", leftOutNote(swiss)], rounds);
}

/** @param {number} ties */
export function roundName(ties) {
  return new Map([[1, "Final"], [2, "Semi-finals"], [4, "Quarter-finals"]]).get(ties) ?? `Round of ${2 * ties}`;
}

/** @param {Pairing[][]} rounds @param {Pairing} [marked] */
export function bracketTree(rounds, marked) {
  const stages = rounds.map((ties) => html("div", { class: "stage" },
    html("h3", {}, roundName(ties.length)),
    html("ol", {}, ties.map((pairing) => html("li", { "aria-current": pairing === marked && "step" }, tie(pairing))))));
  return html("div", { class: "bracket", "data-pane": "bracket" }, stages);
}

/** @param {Rounds} knockout */
export function bracket(knockout) {
  const remark = [
    "Games won, a draw counting half; ✓ marks who went through. ", leftOutNote(knockout),
    html("a", { href: "#/bracket" }, "Hide the results, and reveal them tie by tie"),
  ];
  return section("Bracket", remark, bracketTree(knockout.rounds));
}
