// The main table: of a league, a comparison or target practice.
import { intervalsOver, meter } from "./charts.js";
import { summary } from "./data.js";
import { botLink, html, section, table, tiles } from "./dom.js";
import { counted, faultWords, figure, percent, signed, sum } from "./words.js";

/** @param {Record<string, number>} counts */
function faultCount(counts) {
  const total = sum(Object.values(counts));
  return total > 0 ? html("span", { class: "faulty", title: faultWords(counts) }, figure(total)) : "–";
}

/** @param {number | null} low @param {number | null} high */
export function bounds(low, high, digits = 0) {
  return low !== null && low !== high && `${figure(low, digits)} to ${figure(high, digits)}`;
}

export function scoreRemark() {
  return summary.players > 2 &&
    " Only first place wins a game, but the score compares a bot's place with each opponent's, so second of three scores 50%.";
}

/** @param {BotScore[]} bots */
export function unfinishedRemark(bots) {
  return bots.some((bot) => bot.finished < bot.fleets) &&
    ` A fleet that was forfeited or not sunk counts as the limit of ${counted(summary.max_turns, "turn")} of full salvos, which raises the mean.`;
}

const SWISS_ORDER = " Bots level on points are ordered by Buchholz, the points of all their opponents; then by Sonneborn-Berger, " +
  "the points of those they beat and half of those they drew with; then by score.";

function ladderZero() {
  return summary.has_marks ? ", where the built-in hunter has zero" : ", where the first entrants average zero";
}

/** @param {Row[]} rows */
export function standings(rows) {
  const interval = intervalsOver(rows.flatMap((row) => [row.rating_low, row.rating, row.rating_high]), 0);
  const isSwiss = rows[0].points !== undefined;
  const isLadder = summary.history !== null;
  const hasGroups = rows.some((row) => (row.group ?? 1) > 1);
  // A comparison has a better estimate of its own, from pairs of games.
  const isRated = !summary.finding;
  const remark = [
    isRated && `Ratings are on the Elo scale${isLadder ? ladderZero() : " and average zero"}; a bar is the 95% interval.`,
    isLadder && " The rank follows the proven rating: the rating less what luck may have added, which is more for a bot that was handed in again and again unimproved.",
    isRated && rows.some((row) => row.too_close) && " ≈ means that the games do not show the bot above to be stronger.",
    hasGroups && " Ratings from different groups cannot be compared.",
    isSwiss && SWISS_ORDER,
    summary.bracket.rounds.length > 0 && " Rank follows the round reached.",
    scoreRemark(),
  ];
  return section("Standings", remark.some(Boolean) && remark, table(rows, [
    ["#", "rank", (row) => [isRated && row.too_close && html("small", {}, "≈"), row.rank]],
    ["Bot", "bot", (row) => botLink(row.name)],
    isLadder && ["Version", "number wide", (row) => figure(row.version)],
    isLadder && ["Proven", "number strong", (row) => signed(row.proven ?? null)],
    isSwiss && ["Points", "number strong", (row) => figure(row.points, 1)],
    isSwiss && ["Buch.", "number", (row) => figure(row.buchholz, 1)],
    isSwiss && ["S-B", "number", (row) => figure(row.sonneborn_berger, 2)],
    ["Score", `number ${isSwiss || isLadder ? "wide" : "strong"}`, (row) => row.games > 0 ? [percent(row.score, 1), meter(row.score)] : "–"],
    hasGroups && ["Group", "number", (row) => figure(row.group)],
    isRated && ["Rating", `number ${isSwiss ? "wide" : ""}`, (row) => [signed(row.rating), html("small", {}, bounds(row.rating_low, row.rating_high))]],
    isRated && ["Interval", "drawn wide", (row) => interval(row.rating_low, row.rating, row.rating_high)],
    ["Won", "number wide", (row) => figure(row.wins)],
    ["Drawn", "number wide", (row) => figure(row.draws)],
    ["Lost", "number wide", (row) => figure(row.losses)],
    ["Turns to win", "number wide", (row) => figure(row.turns_to_win, 1)],
    ["Faults", "number wide", (row) => faultCount(row.fault_counts)],
  ]));
}

/** @param {Finding} finding @param {[string, number, number]} challenge */
export function comparison(finding, [challenger, elo0, elo1]) {
  const verdicts = { stronger: "Stronger", not_stronger: "Not stronger", undecided: "Undecided" };
  const [lower, upper] = finding.llr_bounds;
  return section("The verdict", ["Is ", botLink(challenger), ` stronger by ${elo1} Elo, rather than by ${elo0}?`], tiles([
    ["Verdict", verdicts[finding.verdict]],
    ["Difference in Elo", signed(finding.elo), bounds(finding.elo_low, finding.elo_high)],
    ["Log-likelihood ratio", signed(finding.llr, 2), `decides at ${signed(lower, 2)} or ${signed(upper, 2)}`],
  ]));
}

/** @param {Practice} practice */
export function targetPractice({ bots, differences, fleets_from }) {
  const interval = intervalsOver(bots.flatMap(({ turns }) => [turns.low, turns.mean, turns.high]), null);
  const gap = intervalsOver(differences.flatMap(({ turns }) => [turns.low, turns.mean, turns.high]), 0);
  const fleets = fleets_from === null ? "uniformly random fleets" : `fleets, laid by ${fleets_from}`;
  const remark = [`Every bot fired at the same ${fleets}. Fewer is better; a bar is the 95% interval of the mean.`, unfinishedRemark(bots)];
  return [
    section("Turns to sink a fleet", remark, table(bots, [
      ["Bot", "bot", (bot) => botLink(bot.name)],
      ["Mean", "number strong", ({ turns }) => [figure(turns.mean, 1), html("small", {}, bounds(turns.low, turns.high, 1))]],
      ["Interval", "drawn wide", ({ turns }) => interval(turns.low, turns.mean, turns.high)],
      ["Median", "number wide", ({ turns }) => figure(turns.median, 1)],
      ["Shots", "number wide", ({ shots }) => figure(shots.mean, 1)],
      ["Finished", "number", (bot) => `${figure(bot.finished)} of ${figure(bot.fleets)}`],
      ["Faults", "number wide", (bot) => faultCount(bot.fault_counts)],
    ])),
    differences.length > 0 && section("Fleet by fleet", "The first bot's turns minus the second's. Below zero, the first is quicker.", table(differences, [
      ["First", "bot", ({ a }) => botLink(a)],
      ["Second", "bot", ({ b }) => botLink(b)],
      ["Turns", "number strong", ({ turns }) => [signed(turns.mean, 1), html("small", {}, bounds(turns.low, turns.high, 1))]],
      ["Interval", "drawn wide", ({ turns }) => gap(turns.low, turns.mean, turns.high)],
    ])),
  ];
}
