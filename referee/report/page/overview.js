// The front page.
import { meter } from "./charts.js";
import { crosstable } from "./crosstable.js";
import { summary } from "./data.js";
import { html, note, pageHeading } from "./dom.js";
import { ratingsOverTime } from "./history.js";
import { bracket, swissRounds } from "./rounds.js";
import { comparison, standings, targetPractice } from "./standings.js";
import { counted, figure } from "./words.js";

export function runTitle() {
  return summary.title ?? summary.style[0].toUpperCase() + summary.style.slice(1);
}

/** @returns {View} */
export function waitingPage() {
  return { title: "Waiting", content: pageHeading("Waiting", "There is no run yet", note("This page will show it as soon as it begins.")) };
}

/** @returns {View} */
export function overview() {
  const { rows, games, planned_games, practice, finding } = summary;
  const facts = [summary.title && summary.style, `${summary.rules} rules`, counted(rows.length, "player"), counted(games, "game")];
  const progress = !summary.complete && html("p", { class: "progress" },
    `${summary.activity === "stopped" ? "Stopped" : "Unfinished"}: ${figure(games)} of ${finding ? "at most " : ""}${counted(planned_games, "game")}`,
    meter(Math.min(1, games / planned_games)));
  const content = [
    pageHeading(facts.filter(Boolean).join(" · "), runTitle(), progress),
    finding && summary.challenge && comparison(finding, summary.challenge),
    summary.bracket.rounds.length > 0 && bracket(summary.bracket),
    rows.length === 0 && note("No bot is playing."),
    practice ? targetPractice(practice) : rows.length > 0 && standings(rows),
    summary.history !== null && ratingsOverTime(),
    summary.swiss.rounds.length > 0 && swissRounds(summary.swiss),
    rows.length > 2 && summary.crosstable.flat().length > 0 && crosstable(summary),
  ];
  return { title: "Standings", content };
}
