// The page of one bot.
import { chartCard, heatMap, histogram, meter } from "./charts.js";
import { loadProfile, summary } from "./data.js";
import { botLink, html, note, pageHeading, section, table, tiles } from "./dom.js";
import { faultsByCause } from "./faults.js";
import { figureCharts } from "./figures.js";
import { versionHistory } from "./history.js";
import { gamesLink, gamesOf } from "./links.js";
import { bounds, scoreRemark, unfinishedRemark } from "./standings.js";
import { counted, duration, faultWords, figure, percent, recordOf, signed, sum } from "./words.js";

/** @param {Row} row */
export function headlineFigures(row) {
  const practice = summary.practice?.bots.find((bot) => bot.name === row.name);
  const faults = figure(sum(Object.values(row.fault_counts)));
  const figures = tiles(practice ? [
    ["Turns", figure(practice.turns.mean, 1), bounds(practice.turns.low, practice.turns.high, 1)],
    ["Shots", figure(practice.shots.mean, 1), bounds(practice.shots.low, practice.shots.high, 1)],
    ["Finished", figure(practice.finished), `of ${counted(practice.fleets, "fleet")}`],
    ["Faults", faults, faultWords(row.fault_counts)],
  ] : [
    ["Rank", row.rank, [!summary.own && `of ${figure(summary.rows.length)}`, row.version && ` with version ${row.version}`]],
    ["Score", percent(row.score, 1), recordOf(row)],
    !summary.finding && ["Rating", signed(row.rating), bounds(row.rating_low, row.rating_high)],
    ["Faults", faults, faultWords(row.fault_counts)],
  ]);
  return [figures, note(practice ? unfinishedRemark([practice]) : scoreRemark())];
}

/** @param {Row} row @param {Profile} profile */
function habits(row, profile) {
  const basis = profile.sampled < row.games
    ? `${figure(profile.sampled)} of its ${counted(row.games, "game")}, evenly spaced`
    : `all its ${counted(row.games, "game")}`;
  /** @param {string} title @param {number[]} counts @param {string} remark */
  const map = (title, counts, remark) => chartCard(title, heatMap(counts, summary.columns, profile.sampled), remark);
  return section("Habits", `From ${basis}. Each number is a percentage of those games.`, html("div", { class: "charts" },
    map("Where it lays ships", profile.placed, "A ship began on the cell."),
    map("Where it fires first", profile.fired_first, "The cell was among its first twelve shots."),
    map("Where it fires", profile.fired, "It fired at the cell at some time.")));
}

/** @param {Row} row @param {Profile} profile */
function speedCharts(row, profile) {
  const turns = histogram(profile.turns_to_win, String, (count) => counted(count, "game"));
  const times = histogram(profile.reply_times, (power) => duration(2 ** power), (count) => figure(count));
  const [median, worst] = [profile.median_micros, profile.worst_micros].map(duration);
  return section("Pace", null, html("div", { class: "charts" },
    chartCard("Turns to win", turns, `Wins by sinking the enemy. Mean: ${figure(row.turns_to_win, 1)}.`),
    chartCard("Reply times", times, `Each bar spans a doubling. Median: ${median}. Slowest: ${worst}.`)));
}

/** @param {Row} row @param {Profile} profile */
function opponents(row, profile) {
  const remark = profile.opponents_left_out > 0 && `${figure(profile.opponents_left_out)} more are left out.`;
  return profile.opponents.length > 0 && section("Opponents", remark, table(profile.opponents, [
    ["Against", "bot", (other) => botLink(other.name)],
    ["Score", "number strong", (other) => [percent(other.score, 1), meter(other.score)]],
    ["Won", "number", (other) => figure(other.wins)],
    ["Drawn", "number wide", (other) => figure(other.draws)],
    ["Lost", "number", (other) => figure(other.losses)],
    ["Replays", "number", (other) => gamesLink([row.name, other.name], {}, "games") || "–"],
  ]));
}

/** @param {Row} row @param {Profile | null} profile */
export function botDetails(row, profile) {
  if (!profile) return note("The page has no room for more about this bot. ", html("code", {}, "broadside report --serve"), " shows it all.");
  return [
    faultsByCause(row.name, profile.faults, sum(Object.values(row.fault_counts))),
    row.games > 0 && [figureCharts(profile), habits(row, profile), speedCharts(row, profile)],
    opponents(row, profile),
  ];
}

/** @param {string} name @returns {Promise<View>} */
export async function botPage(name) {
  const row = summary.rows.find((candidate) => candidate.name === name);
  const versions = versionHistory(name);
  if (!row && versions) return { title: name, content: [pageHeading("No longer playing", html("bdi", {}, name)), versions] };
  if (!row) return { title: "No such bot", content: pageHeading("Not found", "No bot in this run has that name") };
  const profile = await loadProfile(name);
  const about = note(profile?.source && [html("code", {}, profile.source), gamesOf([name]).length > 0 && " · "], gamesLink([name], {}, "Watch its games"));
  return { title: name, content: [pageHeading("Player", html("bdi", {}, name), about), headlineFigures(row), versions, botDetails(row, profile)] };
}
