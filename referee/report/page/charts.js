// Intervals, bar charts and heat maps.
import { html, note, svg } from "./dom.js";
import { columnLetter, percent } from "./words.js";

/**
 * Makes a drawer of intervals that share one scale, which runs through all of `values`.
 * @param {(number | null)[]} values @param {number | null} reference where to draw a line
 */
export function intervalsOver(values, reference) {
  const known = [...values, reference].filter((value) => value !== null);
  const least = known.reduce((a, b) => Math.min(a, b), Infinity);
  const span = known.reduce((a, b) => Math.max(a, b), -Infinity) - least || 1;
  /** @param {number} value */
  const at = (value) => `${3 + (94 * (value - least)) / span}%`;
  /** @param {number | null} low @param {number | null} value @param {number | null} high */
  return (low, value, high) => value !== null && svg("svg", { class: "interval", "aria-hidden": "true" },
    svg("line", { class: "axis", x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
    reference !== null && svg("line", { class: "zero", x1: at(reference), x2: at(reference), y1: 0, y2: "100%" }),
    svg("line", { class: "span", x1: at(low ?? value), x2: at(high ?? value), y1: "50%", y2: "50%" }),
    svg("circle", { cx: at(value), cy: "50%", r: "0.28em" }));
}

/** Maps the span of `values` onto the span from `start` to `end`. @param {number[]} values @param {number} start @param {number} end */
export function scaleOver(values, start, end) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  // Halves, since the difference of two figures may be too large for a number.
  const share = (value = 0) => (most === least ? 0.5 : (value / 2 - least / 2) / (most / 2 - least / 2));
  return { ticks: [...new Set([least, least / 2 + most / 2, most])], at: (value = 0) => start + share(value) * (end - start) };
}

/** @param {number} share */
export function meter(share) {
  return html("span", { class: "meter", "--share": share, "aria-hidden": "true" });
}

/** @param {string} title @param {Child} content @param {Child} remark */
export function chartCard(title, content, remark) {
  return html("figure", { class: "card chart" }, html("h3", {}, title), content, html("figcaption", {}, remark));
}

/**
 * A bar for each whole number from the least key of `counts` to the greatest, or for runs of them.
 * @param {Record<string, number>} counts @param {(key: number) => string} label @param {(count: number) => string} amount
 */
export function histogram(counts, label, amount) {
  const keys = Object.keys(counts).map(Number);
  if (keys.length === 0) return note("None.");
  const [least, most] = [Math.min(...keys), Math.max(...keys)];
  const width = Math.ceil((most - least + 1) / 40);
  const bars = Array.from({ length: Math.floor((most - least) / width) + 1 }, () => 0);
  for (const key of keys) bars[Math.floor((key - least) / width)] += counts[key];
  const [tallest, labelEvery] = [Math.max(...bars), Math.ceil(bars.length / 5)];
  const drawn = bars.map((count, at) => {
    const from = least + at * width;
    const title = `${label(from)}${width > 1 ? ` to ${label(from + width - 1)}` : ""}: ${amount(count)}`;
    return html("div", { title, role: "img", "aria-label": title, "--share": count / tallest, class: count > 0 && "some" },
      at % labelEvery === 0 && html("span", {}, label(from)));
  });
  return html("div", { class: "histogram" }, html("small", {}, `tallest bar: ${amount(tallest)}`), drawn);
}

/**
 * Text on a board, sized in hundredths of a cell: browsers misplace fonts of under one unit.
 * @param {number} x @param {number} y @param {string | number} text
 */
export function caption(x, y, text) {
  return svg("text", { transform: `translate(${x} ${y}) scale(.01)`, class: String(text).length > 2 && "long" }, text);
}

/** The letters and numbers round a board whose cells are one unit wide. @param {number} columns @param {number} rows */
export function boardFrame(columns, rows) {
  const letters = Array.from({ length: columns }, (_, at) => caption(at + 0.5, -0.3, columnLetter(at)));
  const numbers = Array.from({ length: rows }, (_, at) => caption(-0.4, at + 0.5, at + 1));
  return { viewBox: `-0.8 -0.7 ${columns + 0.9} ${rows + 0.8}`, labels: svg("g", { class: "labels" }, letters, numbers) };
}

/** Each cell holds its percentage, so the shade only repeats it. @param {number[]} counts @param {number} columns @param {number} games */
export function heatMap(counts, columns, games) {
  if (counts.length === 0) return note("It never did.");
  const [most, { viewBox, labels }] = [Math.max(...counts), boardFrame(columns, counts.length / columns)];
  const cells = counts.map((count, at) => {
    const [x, y] = [at % columns, Math.floor(at / columns)];
    return svg("g", { "--heat": count / most, class: count / most > 0.6 && "hot" },
      svg("title", {}, `${columnLetter(x)}${y + 1}: ${percent(count / games, 1)} of games`),
      svg("rect", { x: x + 0.03, y: y + 0.03, width: 0.94, height: 0.94, rx: 0.1 }),
      count > 0 && caption(x + 0.5, y + 0.5, Math.round((100 * count) / games) || "<1"));
  });
  return svg("svg", { class: "grid heat", viewBox }, labels, cells);
}
