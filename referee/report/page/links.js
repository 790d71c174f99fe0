// Links to games. A link is made only where it leads to one.
import { summary } from "./data.js";
import { html } from "./dom.js";

/** @param {string[]} players */
export function gamesOf(players) {
  return summary.listings.filter((listing) => players.every((name) => listing.players.includes(name)));
}

/** A link to the games between all of `players`, or `false` if none is listed. @param {string[]} players @param {Attributes} attributes @param {Child} content */
export function gamesLink(players, attributes, content) {
  const query = new URLSearchParams(players.map((name) => ["bot", name]));
  return gamesOf(players).length > 0 && html("a", { ...attributes, href: `#/games?${query}` }, content);
}

/** @param {string} id @param {Record<string, string>} position */
export function gameAddress(id, position = {}) {
  const query = String(new URLSearchParams(position));
  return `#/game/${id}${query && "?"}${query}`;
}
