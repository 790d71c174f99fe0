// A knockout for a projector: the bracket begins without results, and each key press reveals a tie.
import { summary } from "./data.js";
import { button, fill, html, note, pageHeading } from "./dom.js";
import { rewriteAddress } from "./memory.js";
import { bracketTree, DRAWN_TIE, isDrawn, roundName } from "./rounds.js";
import { figure } from "./words.js";

/** A round of more ties leaves the screen once it is over, so that the rest can be drawn larger. */
const TIES_KEPT = 4;

/** The whole bracket, as it stood when only the ties in `revealed` had been played. @param {Pairing[][]} rounds @param {Set<Pairing>} revealed */
function knownRounds(rounds, revealed) {
  /** @type {Pairing[][]} */
  const known = [];
  for (let ties = rounds[0].length; ties >= 1; ties /= 2) {
    const [played, earlier] = [rounds[known.length], known.at(-1)];
    known.push(Array.from({ length: ties }, (_, at) => {
      const real = played?.[at];
      if (real && (real.b === null || revealed.has(real))) return real;
      const names = earlier ? [earlier[2 * at].winner ?? "", earlier[2 * at + 1].winner ?? ""] : [real.a, real.b];
      // The better seed stands first, once both are known. Before that, the order would tell who is coming.
      const [a, b] = real && !names.includes("") ? [real.a, real.b] : names;
      return { a: a ?? "", b, points: null, winner: null };
    }));
  }
  return known;
}

/** @param {Pairing} tie @param {number} ties how many its round has */
function announcement(tie, ties) {
  const { a, b, points, draws = 0, winner } = tie;
  const [won, lost] = (points ?? []).toSorted((x, y) => y - x).map((each) => figure(each, draws % 2));
  return pageHeading(roundName(ties), [html("bdi", {}, winner), ties === 1 ? " is the champion" : " goes on"],
    html("p", { class: "result" }, `${won} to ${lost} against `, html("bdi", {}, winner === a ? b : a), ". ", isDrawn(tie) && DRAWN_TIE));
}

/** @param {URLSearchParams} query @returns {View} */
export function revealPage(query) {
  const { rounds } = summary.bracket;
  if (rounds.length === 0) return { title: "Bracket", content: pageHeading("Not found", "This run is not a knockout") };
  const contested = rounds.flat().filter((tie) => tie.b !== null);
  const unplayed = contested.findIndex((tie) => tie.winner === null);
  const ties = unplayed < 0 ? contested : contested.slice(0, unplayed);
  const [banner, tree] = [html("div", { "aria-live": "polite" }), html("div", { class: "tree" })];
  const [back, next] = [button({}, () => show(shown - 1), "Back"), button({ class: "primary" }, () => show(shown + 1), "Reveal")];
  let shown = 0;

  /** @param {number} count */
  function show(count) {
    shown = Math.max(0, Math.min(ties.length, count));
    const [last, known] = [ties[shown - 1], knownRounds(rounds, new Set(ties.slice(0, shown)))];
    const round = Math.max(0, rounds.findIndex((each) => each.includes(last)));
    const kept = known.filter((each, at) => at >= round || each.length <= TIES_KEPT);
    fill(banner, last
      ? announcement(last, rounds[round].length)
      : pageHeading(roundName(rounds[0].length), summary.title ?? "Knockout", html("p", { class: "result" }, "Who goes on?")));
    fill(tree, bracketTree(kept, last));
    tree.style.setProperty("--ties", String(kept[0].length));
    tree.style.setProperty("--rounds", String(kept.length));
    tree.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    [back.disabled, next.disabled] = [shown === 0, shown === ties.length];
    rewriteAddress(`#/bracket?shown=${shown}`);
  }

  /** A presenter's remote sends Page Up and Page Down. @param {string} key */
  function press(key) {
    const goal = new Map([
      [" ", shown + 1], ["ArrowRight", shown + 1], ["PageDown", shown + 1],
      ["ArrowLeft", shown - 1], ["PageUp", shown - 1], ["Home", 0],
    ]).get(key);
    if (goal !== undefined) show(goal);
    return goal !== undefined;
  }

  show(Math.trunc(Number(query.get("shown"))) || 0);
  const buttons = html("div", { class: "buttons" }, note("Space or → reveals a tie, and ← hides it again."), back, next);
  return { title: "Bracket", content: html("div", { class: "reveal" }, banner, tree, buttons), press };
}
