// What the reader has set: the theme, and how each page was scrolled and which of its panes were open.

/** A browser may refuse all storage, and the page then simply forgets. @param {() => Storage} storage @param {string} key */
function stored(storage, key) {
  try {
    return JSON.parse(storage().getItem(`broadside ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {() => Storage} storage @param {string} key @param {unknown} value */
function store(storage, key, value) {
  try {
    storage().setItem(`broadside ${key}`, JSON.stringify(value));
  } catch {
    // As above.
  }
}

export function restoreTheme() {
  const theme = stored(() => localStorage, "theme");
  if (theme) document.documentElement.dataset.theme = theme;
}

export function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  store(() => localStorage, "theme", dataset.theme);
}

/** The parts that open or scroll, each under a name that it keeps when the page is drawn again. @returns {[string, HTMLElement][]} */
function panes() {
  const all = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-pane]"));
  return [...all].map((pane) => [`${pane.closest("section")?.querySelector("h2")?.textContent} ${pane.dataset.pane}`, pane]);
}

/** @returns {Layout} */
export function currentLayout() {
  const states = panes().map(([name, pane]) =>
    [name, { open: pane.hasAttribute("open"), left: pane.scrollLeft, focus: pane.querySelector("summary") === document.activeElement }]);
  return { top: scrollY, panes: Object.fromEntries(states) };
}

/** @param {Layout} layout */
export function restoreLayout(layout) {
  for (const [name, pane] of panes()) {
    const state = layout.panes[name];
    if (!state) continue;
    pane.toggleAttribute("open", state.open);
    if (state.open) pane.querySelector("button.show-all")?.dispatchEvent(new Event("click"));
    if (state.focus) pane.querySelector("summary")?.focus({ preventScroll: true });
    pane.scrollLeft = state.left;
  }
  scrollTo(0, layout.top);
}

/** A name for the present entry of the browser's history, which lasts through Back and a reload. @returns {string} */
export function historyEntry() {
  if (!history.state) history.replaceState(String(Math.random()), "");
  return history.state;
}

/** Makes the address say what is on the screen, with no new entry in the history. @param {string} address */
export function rewriteAddress(address) {
  history.replaceState(history.state, "", address);
}

/** @param {string} entry */
export function saveLayout(entry) {
  store(() => sessionStorage, entry, currentLayout());
}

/** @param {string} entry @returns {Layout | null} */
export function savedLayout(entry) {
  return stored(() => sessionStorage, entry);
}
