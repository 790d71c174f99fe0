// Shows the page that the address names, and follows a run that is being served.
import { botPage } from "./bot.js";
import { isServed, refreshSummary, summary } from "./data.js";
import { byId, fill, html, note, pageHeading } from "./dom.js";
import { gamesPage, gamesHeld } from "./games.js";
import { overview, runTitle } from "./overview.js";
import { gamePage } from "./viewer.js";

const POLL_MS = 1500;

/** @type {View | null} */
let shownView = null;
let visits = 0;

/** @returns {Promise<View>} */
async function addressedView() {
  const [path, search] = location.hash.split("?");
  const [, kind, name = ""] = path.split("/");
  const query = new URLSearchParams(search);
  if (kind === "bot") return botPage(decodeURIComponent(name));
  if (kind === "game") return gamePage(name, query);
  return kind === "games" ? gamesPage(query.getAll("bot")) : overview();
}

/** @param {unknown} error @returns {View} */
function errorPage(error) {
  console.error(error);
  return { title: "Error", content: pageHeading("Error", "This page cannot be shown", note(String(error))) };
}

async function showPage() {
  const visit = ++visits;
  shownView?.leave?.();
  const view = await addressedView().catch(errorPage);
  if (visit !== visits) return view.leave?.();
  shownView = view;
  document.title = `${view.title} · ${runTitle()}`;
  const inGames = location.hash.startsWith("#/game");
  byId("to-games").ariaCurrent = inGames ? "page" : null;
  byId("to-overview").ariaCurrent = inGames ? null : "page";
  fill(byId("main"), view.content);
  fill(byId("footer"),
    note(gamesHeld()),
    summary.seed === null
      ? note("Logs, paths and seeds are left out.")
      : note("Run ", html("code", {}, summary.folder), " · seed ", html("code", {}, summary.seed)));
}

async function followRun() {
  let isStale = false;
  for (;;) {
    await new Promise((wake) => setTimeout(wake, POLL_MS));
    const isNew = await refreshSummary().catch(() => null);
    const state = isNew === null ? "Offline" : summary.complete ? "" : "Live";
    if (byId("live").textContent !== state) fill(byId("live"), state);
    isStale ||= isNew === true;
    // A replay, or a box being typed in, is left alone.
    if (isStale && !shownView?.keys && !(document.activeElement instanceof HTMLInputElement)) {
      isStale = false;
      await showPage();
    }
  }
}

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
}

byId("theme").addEventListener("click", switchTheme);
addEventListener("keydown", (event) => shownView?.keys?.(event));
addEventListener("hashchange", () => showPage().then(() => scrollTo(0, 0)));
showPage();
if (isServed) followRun();
