// A ladder's versions: their ratings over time, and a table of those of one name.
import { scaleOver } from "./charts.js";
import { summary } from "./data.js";
import { botLink, html, section, svg, table } from "./dom.js";
import { faultText } from "./faults.js";
import { bounds } from "./standings.js";
import { figure, signed } from "./words.js";

/** The edges of the plot within a chart of 600 by 240 units. */
const PLOT_WIDE = { left: 62, right: 548, top: 10, bottom: 208 };
const COLOURED_LINES = 6;
const DAY_MS = 86_400_000;

/** The versions of the name that `name` is or belongs to, such as `ada@2`. @param {string} name */
export function versionsOf(name) {
  return (summary.history ?? []).filter((version) => version.name === name.replace(/@\d+$/, ""));
}

/** @param {number | string} time */
function dateOf(time, hasHour = true) {
  return new Date(time).toLocaleString("en-GB", { day: "numeric", month: "short", ...(hasHour && { hour: "2-digit", minute: "2-digit" }) });
}

/** A step for each version. The first names get a colour, and a lone name its intervals. @param {string[]} names */
function ratingChart(names) {
  const lines = names.map((name) => versionsOf(name).filter((version) => version.rating !== null)).filter((line) => line.length > 0);
  if (lines.length === 0) return false;
  const isLone = lines.length === 1;
  const times = (summary.history ?? []).map((version) => Date.parse(version.entered));
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const end = last + Math.max(1000, (last - first) / 10);
  const x = scaleOver([first, end], PLOT_WIDE.left, PLOT_WIDE.right);
  const ratings = lines.flat().flatMap((each) => (isLone ? [each.rating_low, each.rating_high] : [each.rating])).map(Number);
  const y = scaleOver([Math.floor(Math.min(...ratings) / 100) * 100, Math.ceil(Math.max(...ratings) / 100) * 100], PLOT_WIDE.bottom, PLOT_WIDE.top);
  /** @param {Version[]} line @param {number} at */
  const steps = (line, at) => svg("g", { class: `rating-line ${at < COLOURED_LINES ? `colour-${at}` : ""}` }, line.map((version, step) => {
    const [from, level] = [x.at(Date.parse(version.entered)), y.at(Number(version.rating))];
    const next = line[step + 1];
    const to = x.at(next ? Date.parse(next.entered) : end);
    const [low, high] = [version.rating_low, version.rating_high].map((rating) => y.at(Number(rating)));
    return svg("g", {}, svg("title", {}, `${version.name}, version ${version.version}: ${signed(version.rating)}`),
      isLone && svg("rect", { x: from, y: high, width: to - from, height: low - high }),
      svg("path", { d: `M${from} ${level}H${to}${next ? `V${y.at(Number(next.rating))}` : ""}` }),
      at < COLOURED_LINES && svg("circle", { cx: from, cy: level, r: 2.5 }));
  }));
  const key = lines.slice(0, COLOURED_LINES).map(([{ name }], at) => html("li", {},
    svg("svg", { class: `rating-line colour-${at}`, viewBox: "0 0 20 6", "aria-hidden": "true" }, svg("path", { d: "M0 3H20" })), botLink(name)));
  return html("figure", { class: "card chart" },
    svg("svg", { class: "by-turn over-time", viewBox: "0 0 600 240", role: "img", "aria-label": "Ratings over time" },
      y.ticks.map((rating) => [
        svg("path", { class: "axis", d: `M${PLOT_WIDE.left} ${y.at(rating)}H${PLOT_WIDE.right}` }),
        svg("text", { class: "value", x: PLOT_WIDE.left - 6, y: y.at(rating) }, signed(rating))]),
      x.ticks.map((time) => svg("text", { x: x.at(time), y: PLOT_WIDE.bottom + 18 }, dateOf(time, end - first < 3 * DAY_MS))),
      lines.map(steps).reverse()),
    !isLone && html("ul", { class: "legend" }, key));
}

export function ratingsOverTime() {
  const chart = ratingChart([...new Set(summary.rows.map((row) => versionsOf(row.name)[0].name))]);
  return chart && section("Ratings over time", "Each step is a version, from when it was handed in. All are rated on today's scale, from all their games.", chart);
}

/** @param {string} name */
export function versionHistory(name) {
  const versions = versionsOf(name);
  const refusals = versions.toReversed().map(({ version, reason }) => reason && html("article", { class: "card fault" },
    html("details", { open: version === versions.length, "data-pane": `refusal ${version}` },
      html("summary", {}, html("span", { class: "faulty" }, `Version ${version} was refused`)), faultText(reason))));
  return versions.length > 0 && section("Versions", "The band is the 95% interval of each rating.", html("div", { class: "stack" },
    ratingChart([name]),
    table(versions.toReversed(), [
      ["No.", "rank", (each) => each.version],
      ["Handed in", "", (each) => dateOf(each.entered)],
      ["Status", "number", (each) => each.status],
      ["Games", "number wide", (each) => figure(each.games)],
      ["Rating", "number strong", (each) => [signed(each.rating), html("small", {}, bounds(each.rating_low, each.rating_high))]],
    ]),
    refusals));
}
