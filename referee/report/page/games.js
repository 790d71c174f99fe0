// The list of the games that can be replayed.
import { isServed, summary } from "./data.js";
import { botLink, html, note, pageHeading } from "./dom.js";
import { gamesOf } from "./links.js";
import { counted, figure } from "./words.js";

export function gamesHeld() {
  const [held, all] = [summary.listings.length, counted(summary.games, "game")];
  if (summary.own) return `This page holds ${counted(held, "game")} of yours: the worst, the latest, and one for each cause of a fault.`;
  if (isServed) return `Any of the ${all} can be replayed.`;
  if (held >= summary.games) return `This page holds every game of the run (${figure(summary.games)}).`;
  if (held === 0) return `This page holds none of ${all}: they are too long for one file. Use broadside report --serve.`;
  const others = summary.history ? "some of each bot's latest" : "the first games of matches from all over the run";
  return `This page holds ${figure(held)} of ${all}: those of the listed faults, and ${others}.`;
}

/** @param {Listing} listing */
export function gameChip({ id, players, winner, turns, fault }) {
  const result = winner === null ? "no winner" : `${players[winner]} won`;
  return html("a", { class: "game", href: `#/game/${id}`, title: `${result}, ${counted(turns, "turn")}` },
    html("b", {}, id, fault && html("span", { class: "faulty" }, "fault")),
    html("bdi", {}, players.length === 1 ? counted(turns, "turn") : result));
}

/** @param {Listing[]} listings */
function matchCards(listings) {
  /** @type {Map<string, Listing[]>} */
  const matches = new Map();
  for (const listing of listings) {
    const number = listing.id.split(".")[0];
    matches.set(number, [...(matches.get(number) ?? []), listing]);
  }
  return [...matches].map(([number, games]) => html("article", { class: `card match ${games.length > 6 ? "long" : ""}` },
    html("h3", {}, html("small", {}, `Match ${number}`), games[0].players.map((name, at) => [at > 0 && " v ", botLink(name)])),
    html("div", { class: "games" }, games.map(gameChip))));
}

function finder() {
  const input = html("input", { id: "wanted", placeholder: "12.3", pattern: "\\s*\\d+(\\.\\d+)?\\s*", required: true, size: 8 });
  const form = html("form", { class: "finder" }, html("label", { for: "wanted" }, "Match and game"), input, html("button", {}, "Watch"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [number, game = "1"] = input.value.trim().split(".");
    location.hash = `#/game/${Number(number)}.${Number(game)}`;
  });
  return form;
}

/** @param {string[]} players only games with all of these @returns {View} */
export function gamesPage(players) {
  const listings = gamesOf(players);
  const isSample = isServed && summary.listings.length < summary.games;
  const content = [
    pageHeading("Replays", players.length > 0 ? `Games of ${players.join(" and ")}` : "Games",
      note(gamesHeld(), isSample && " Some are listed here; step on from one, or ask for any."), finder()),
    listings.length > 0 ? html("div", { class: "matches" }, matchCards(listings)) : note("None of those games is listed."),
  ];
  return { title: "Games", content };
}
