// Shows the page that the address names, and follows a run that is being served.
import { botPage } from "./bot.js";
import { isServed, refreshSummary, summary } from "./data.js";
import { byId, fill, html, note, pageHeading } from "./dom.js";
import { gamesPage, gamesHeld } from "./games.js";
import { currentLayout, historyEntry, restoreLayout, restoreTheme, savedLayout, saveLayout, switchTheme } from "./memory.js";
import { overview, runTitle, waitingPage } from "./overview.js";
import { ownPage } from "./own.js";
import { revealPage } from "./reveal.js";
import { gamePage } from "./viewer.js";

const POLL_MS = 1500;
const ACTIVITY_WORDS = { waiting: "Waiting", live: "Live", stopped: "Stopped", finished: "", offline: "Offline" };

/** @type {View | null} */
let shownView = null;
let shownEntry = "";
let visits = 0;
/** Whether the focus was last moved with Tab. Only then does Space belong to the control that has it. */
let isTabbing = false;

/** @returns {Promise<View>} */
async function addressedView() {
  const [path, search] = location.hash.split("?");
  const [, kind = "", name = ""] = path.split("/");
  const query = new URLSearchParams(search);
  if (summary.activity === "waiting") return waitingPage();
  if (summary.own && (kind === "" || kind === "bot")) {
    // Other bots are on the public page.
    if (kind === "bot" && !summary.rows.some((row) => row.name === decodeURIComponent(name))) location.replace(`../index.html${path}`);
    return ownPage(summary.own);
  }
  if (kind === "bot") return botPage(decodeURIComponent(name));
  if (kind === "game") return gamePage(name, query);
  if (kind === "games") return gamesPage(query.getAll("bot"));
  if (kind === "bracket") return revealPage(query);
  return kind === "" ? overview() : { title: "Not found", content: pageHeading("Not found", "There is no such page") };
}

/** @param {unknown} error @returns {View} */
function errorPage(error) {
  console.error(error);
  return { title: "Error", content: pageHeading("Error", "This page cannot be shown", note(String(error))) };
}

function footer() {
  return summary.activity !== "waiting" && [
    note(gamesHeld()),
    summary.seed === null
      ? note(summary.own ? "Seeds, and the logs of others, are left out." : "Logs, paths and seeds are left out.")
      : note("Run ", html("code", {}, summary.folder), " · seed ", html("code", {}, summary.seed)),
  ];
}

async function showPage() {
  const [visit, entry] = [++visits, historyEntry()];
  shownView?.leave?.();
  const view = await addressedView().catch(errorPage);
  if (visit !== visits) return view.leave?.();
  const staysPut = entry === shownEntry || (view.isReplay && shownView?.isReplay);
  const layout = staysPut ? currentLayout() : savedLayout(entry) ?? { top: 0, panes: {} };
  if (shownView) saveLayout(shownEntry);
  [shownView, shownEntry] = [view, entry];
  document.title = `${view.title} · ${runTitle()}`;
  const inGames = location.hash.startsWith("#/game");
  byId("to-games").ariaCurrent = inGames ? "page" : null;
  byId("to-overview").ariaCurrent = inGames ? null : "page";
  fill(byId("main"), view.content);
  fill(byId("footer"), footer());
  restoreLayout(layout);
}

async function followRun() {
  let isStale = false;
  for (;;) {
    const isNew = await refreshSummary().catch(() => null);
    const state = ACTIVITY_WORDS[isNew === null ? "offline" : summary.activity ?? "finished"];
    if (byId("live").textContent !== state) fill(byId("live"), state);
    isStale ||= isNew === true;
    // A replay, a box being typed in, and text being selected are left alone.
    const isInUse = shownView?.isReplay || document.activeElement instanceof HTMLInputElement || getSelection()?.type === "Range";
    if (isStale && (!isInUse || summary.activity === "waiting")) {
      isStale = false;
      await showPage();
    }
    await new Promise((wake) => setTimeout(wake, POLL_MS));
  }
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const { key, target } = event;
  isTabbing ||= key === "Tab";
  const isControl = target instanceof HTMLElement && target.matches(key === " " ? "button, select, summary" : "select");
  if (event.ctrlKey || event.metaKey || event.altKey || (isTabbing && isControl) || !shownView?.press?.(key)) return;
  event.preventDefault();
  if (isControl) target.blur();
}

history.scrollRestoration = "manual";
restoreTheme();
if (summary.own) fill(byId("to-overview"), "Your bot");
byId("theme").addEventListener("click", switchTheme);
addEventListener("keydown", pressKey);
addEventListener("pointerdown", () => (isTabbing = false));
addEventListener("hashchange", showPage);
addEventListener("pagehide", () => saveLayout(shownEntry));
showPage();
if (isServed) followRun();
