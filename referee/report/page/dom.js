// Builds elements. Text only ever becomes text nodes and attribute values.

/** Laying out thousands of rows takes seconds. */
const ROWS_AT_FIRST = 300;

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  /** @param {Child} child */
  const add = (child) => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child || child === 0) fragment.append(child instanceof Node ? child : String(child));
  };
  add(children);
  element.replaceChildren(fragment);
}

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function withContent(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("--") && (element instanceof HTMLElement || element instanceof SVGElement)) {
      element.style.setProperty(name, String(value));
    } else {
      element.setAttribute(name, String(value));
    }
  }
  fill(element, children);
  return element;
}

/**
 * An attribute that begins with `--` sets a property of the style.
 * @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return withContent(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return withContent(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Attributes} attributes @param {() => void} act @param {Child[]} children */
export function button(attributes, act, ...children) {
  const element = html("button", { type: "button", ...attributes }, children);
  element.addEventListener("click", act);
  return element;
}

/** @param {string} heading @param {Child} remark @param {Child[]} children */
export function section(heading, remark, ...children) {
  return html("section", {}, html("h2", {}, heading), remark && note(remark), children);
}

/** @param {Child[]} children */
export function note(...children) {
  return html("p", { class: "note" }, children);
}

/** @param {Child[]} children */
export function notice(...children) {
  return html("p", { class: "notice", role: "alert" }, children);
}

/** @param {Child} above @param {Child} title @param {Child[]} below */
export function pageHeading(above, title, ...below) {
  return html("header", { class: "heading" }, html("p", { class: "kicker" }, above), html("h1", {}, title), below);
}

/**
 * @template R
 * @param {R[]} rows
 * @param {(false | [heading: string, classes: string, cell: (row: R) => Child])[]} columns
 */
export function table(rows, columns) {
  const shown = columns.filter((column) => column !== false);
  const head = shown.map(([heading, classes]) => html("th", { scope: "col", class: classes }, heading));
  /** @param {R} row */
  const line = (row) => html("tr", {}, shown.map(([, classes, cell]) => html("td", { class: classes }, cell(row))));
  const body = html("tbody", {}, rows.slice(0, ROWS_AT_FIRST).map(line));
  const showAll = button({ class: "show-all" }, () => {
    fill(body, rows.map(line));
    showAll.parentElement?.setAttribute("open", "");
    showAll.remove();
  }, `Show all ${rows.length}`);
  return scroller([html("table", { class: "list" }, html("thead", {}, html("tr", {}, head)), body), rows.length > ROWS_AT_FIRST && showAll]);
}

/** @param {Child} content */
export function scroller(content) {
  return html("div", { class: "card scroller", "data-pane": "table" }, content);
}

/** @param {string} name */
export function botLink(name) {
  return html("a", { class: "name", href: `#/bot/${encodeURIComponent(name)}`, title: name }, html("bdi", {}, name));
}

/** @param {(false | [label: string, value: Child, detail?: Child])[]} figures */
export function tiles(figures) {
  const tile = figures.filter((each) => each !== false).map(([label, value, detail]) =>
    html("div", { class: "card" }, html("dt", {}, label), html("dd", {}, value, detail && html("small", {}, detail))));
  return html("dl", { class: "tiles" }, tile);
}
