// A bot's faults, by cause.
import { html, section } from "./dom.js";
import { gameAddress } from "./links.js";
import { counted, figure, sum } from "./words.js";

/** Long lines wrap under their own indent, but the rows of a diagram never wrap. @param {string} text */
export function faultText(text) {
  const lines = text.split("\n").map((line) => {
    const indent = line.length - line.trimStart().length;
    const isDiagram = indent >= 4 && line[indent] !== "|";
    return html("pre", { class: isDiagram ? "diagram" : "line", "--indent": indent }, line, "\n");
  });
  return html("div", { class: "fault" }, lines);
}

/** @param {string} name @param {Cause} cause @param {boolean} open */
function causeCard(name, { count, title, message, games }, open) {
  const [headline, ...details] = message.split("\n");
  return html("article", { class: "card fault" },
    html("h3", {}, html("span", { class: "faulty" }, `${figure(count)} ×`), " ", title),
    html("p", { class: "examples" }, games.map((game) => html("a", { href: gameAddress(game, { fault: name }) }, `Watch game ${game}`))),
    details.length === 0
      ? html("p", { class: "note" }, headline)
      : html("details", { open, "data-pane": headline }, html("summary", {}, headline), faultText(details.join("\n"))));
}

/** @param {string} name @param {Cause[]} causes @param {number} total */
export function faultsByCause(name, causes, total) {
  const others = total - sum(causes.map((cause) => cause.count));
  const remark = ["Each cause, with its count and its first games.", others > 0 && ` Other causes account for ${counted(others, "more fault")}.`];
  return total > 0 && section("Faults", remark, causes.map((cause, at) => causeCard(name, cause, at === 0)));
}
