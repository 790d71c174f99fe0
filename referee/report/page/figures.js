// Charts of the figures that a bot sent with its replies.
import { chartCard, scaleOver } from "./charts.js";
import { html, section, svg } from "./dom.js";
import { counted, significant } from "./words.js";

/** The edges of the plot within a chart of 300 by 170 units. */
const PLOT = { left: 48, right: 292, top: 8, bottom: 140 };
const SERIES = [{ kind: "all", words: "all games" }, { kind: "won", words: "won" }, { kind: "lost", words: "lost" }];

/** @param {BotFigure} botFigure @param {number[]} shown positions in SERIES */
function lineChart({ name, by_turn }, shown) {
  const series = shown.map((at) => ({
    ...SERIES[at],
    points: by_turn.flatMap(([turn, { [at]: mean }]) => (mean === null ? [] : [{ turn, mean }])),
  }));
  const x = scaleOver(by_turn.map(([turn]) => turn), PLOT.left, PLOT.right);
  const y = scaleOver(series.flatMap(({ points }) => points.map(({ mean }) => mean)), PLOT.bottom, PLOT.top);
  return svg("svg", { class: "by-turn", viewBox: "0 0 300 170", role: "img", "aria-label": `${name}, by turn` },
    y.ticks.map((mean) => [
      svg("path", { class: "axis", d: `M${PLOT.left} ${y.at(mean)}H${PLOT.right}` }),
      svg("text", { class: "value", x: PLOT.left - 6, y: y.at(mean) }, significant(mean, 3))]),
    [...new Set(x.ticks.map(Math.round))].map((turn) => svg("text", { x: x.at(turn), y: PLOT.bottom + 12 }, turn)),
    svg("text", { x: (PLOT.left + PLOT.right) / 2, y: PLOT.bottom + 25 }, "turn"),
    series.map(({ kind, words, points }) => svg("g", { class: `series ${kind}` },
      svg("polyline", { points: points.map(({ turn, mean }) => `${x.at(turn)} ${y.at(mean)}`).join(" ") }),
      points.map(({ turn, mean }) => svg("circle", { cx: x.at(turn), cy: y.at(mean), r: 1.4 },
        svg("title", {}, `Turn ${turn}, ${words}: ${significant(mean)}`))))));
}

/** @param {BotFigure} botFigure */
function figureCard(botFigure) {
  const means = [botFigure.mean, botFigure.mean_won, botFigure.mean_lost];
  const shown = means.includes(null) ? [0] : [0, 1, 2];
  const key = shown.map((at) => html("li", {},
    svg("svg", { class: `series ${SERIES[at].kind}`, viewBox: "0 0 20 6", "aria-hidden": "true" }, svg("polyline", { points: "0 3 20 3" })),
    `${SERIES[at].words}: ${significant(means[at])}`));
  return chartCard(botFigure.name, lineChart(botFigure, shown), html("ul", { class: "legend" }, key));
}

/** @param {Profile} profile */
export function figureCharts({ figures, games_with_figures, figure_caveats }) {
  const remark = [`The mean of each figure in its replies, from ${counted(games_with_figures, "game")}.`, ...figure_caveats].join(" ");
  return figures.length + figure_caveats.length > 0 && section("Its own figures", remark, html("div", { class: "charts figures" }, figures.map(figureCard)));
}
