// An entrant's private page.
import { botDetails, headlineFigures } from "./bot.js";
import { loadProfile, summary } from "./data.js";
import { html, note, notice, pageHeading, section } from "./dom.js";
import { gameChip } from "./games.js";
import { versionHistory, versionsOf } from "./history.js";
import { gameAddress } from "./links.js";
import { counted, figure } from "./words.js";

/** @param {string} id */
function listingOf(id) {
  return summary.listings.find((listing) => listing.id === id);
}

/** @param {Row} row @param {Lesson} lesson */
function coaching({ name }, { coached, shots, wasted, habits }) {
  const cards = habits.map(({ title, count, advice, game, turn, example }) => html("article", { class: "card fault" },
    html("h3", {}, `${title}: ${counted(count, "time")}`),
    html("p", {}, advice),
    note(html("a", { href: listingOf(game) && gameAddress(game, { as: name, turn: String(turn), layers: name }) }, `In game ${game}, at turn ${turn}`), `, it ${example}.`)));
  const remark = `From its latest ${counted(coached, "game")}. ${figure(wasted)} of its ${counted(shots, "shot")} could neither hit nor tell it anything.`;
  return shots > 0 && section("What to improve", remark, cards.length > 0 ? cards : note("No habit costs it much: its shots keep close to the best on offer."));
}

/** @param {Lesson} lesson */
function worstGames({ worst }) {
  const chips = worst.flatMap((id) => listingOf(id) ?? []).map(gameChip);
  return chips.length > 0 && section("Its worst games", "Forfeits and losses first, then the longest.", html("div", { class: "card match" }, html("div", { class: "games" }, chips)));
}

/** @param {OwnPage} own @returns {Promise<View>} */
export async function ownPage({ name, lessons }) {
  const profiles = await Promise.all(summary.rows.map((row) => loadProfile(row.name)));
  const latest = versionsOf(name).at(-1);
  const bots = summary.rows.map((row, at) => [
    summary.rows.length > 1 && section(`Version ${row.version}`, null),
    headlineFigures(row),
    coaching(row, lessons[at]),
    worstGames(lessons[at]),
    at === summary.rows.length - 1 && versionHistory(name),
    botDetails(row, profiles[at]),
  ]);
  const content = [
    pageHeading("Your private page", html("bdi", {}, name),
      note("Whoever has this address can read your logs, so keep it to yourself. ", html("a", { href: "../index.html" }, "See the whole table"), ".")),
    latest?.reason && notice(`Your latest version, ${latest.version}, was refused: ${latest.reason.split("\n")[0]}`),
    bots.length > 0 ? bots : [note("None of your versions is playing."), versionHistory(name)],
  ];
  return { title: name, content };
}
