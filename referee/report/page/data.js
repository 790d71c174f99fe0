// Where the data comes from: the page itself, or the server that sent it.
import { byId } from "./dom.js";

/** @type {Summary} */
export let summary = JSON.parse(byId("summary").textContent ?? "");
export const isServed = summary.version !== null;

/** @type {Map<string, string>} */
const packedParts = new Map(Object.entries(JSON.parse(byId("parts").textContent ?? "") ?? {}));

/** @param {string} path */
async function fetched(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {"bot" | "game" | "odds"} kind @param {string} name */
async function loadPart(kind, name) {
  // In a path, a browser would take a bot called `..` for the way up.
  if (isServed) return fetched(`${kind}/${kind === "bot" ? "?" : ""}${encodeURIComponent(name)}`);
  const packed = packedParts.get(`${kind}/${name}`);
  if (!packed) return null;
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"))).json();
}

/** @param {string} name @returns {Promise<Profile | null>} */
export function loadProfile(name) {
  return loadPart("bot", name);
}

/** @param {string} id @returns {Promise<Replay | null>} */
export function loadReplay(id) {
  return loadPart("game", id);
}

/** The salvos of each seat. @param {string} id @returns {Promise<SalvoOdds[][] | null>} */
export function loadOdds(id) {
  return loadPart("odds", id);
}

/** Asks the server for the run as it stands, and tells whether that is new. */
export async function refreshSummary() {
  if ((await fetched("version")) === summary.version) return false;
  summary = await fetched("summary");
  return true;
}
