// Every bot against every other, as a heat map.
import { botLink, html, scroller, section } from "./dom.js";
import { gamesLink } from "./links.js";
import { figure, recordOf } from "./words.js";

/** @param {string} name @param {string} other @param {Opponent | undefined} results */
function crosstableCell(name, other, results) {
  if (!results) return html("td", { class: name === other ? "self" : "unmet" });
  const { score } = results;
  const title = `${name} against ${other}: ${recordOf(results)}`;
  return html("td", { class: score >= 0.5 ? "ahead" : "behind", "--heat": Math.abs(2 * score - 1) },
    gamesLink([name, other], { title, "aria-label": title }, figure(100 * score)) || html("span", { title }, figure(100 * score)));
}

/** @param {Summary} run */
export function crosstable(run) {
  const names = run.rows.slice(0, run.crosstable.length).map((row) => row.name);
  const isSmall = names.length <= 8;
  const head = names.map((name, at) =>
    html("th", { scope: "col", title: name }, at + 1, isSmall && html("bdi", { class: "wide" }, name)));
  const body = names.map((name, at) => html("tr", {},
    html("th", { scope: "row" }, html("small", {}, at + 1), botLink(name)),
    names.map((other) => crosstableCell(name, other, run.crosstable[at].find((opponent) => opponent.name === other)))));
  const remark = [
    "The row's score against the column, in percent. An underlined figure leads to their games.",
    names.length < run.rows.length && ` These are the first ${names.length}; every bot's own page lists its opponents.`,
  ];
  return section("Head to head", remark, scroller(html("table", { class: `crosstable ${isSmall ? "small" : ""}` },
    html("thead", {}, html("tr", {}, html("td"), head)), html("tbody", {}, body))));
}
