// Numbers and names, as people read them.

/** Rounds as the terminal does, where an exact half goes to the even digit. @param {number} value @param {number} digits */
function roundedTo(value, digits) {
  const isHalf = Math.abs(value * 2 ** (digits + 1)) % 2 === 1;
  return (isHalf ? (2 * Math.round((value * 10 ** digits) / 2)) / 10 ** digits : Number(value.toFixed(digits))) || 0;
}

/** @param {number | null | undefined} value */
export function figure(value, digits = 0) {
  if (value === null || value === undefined) return "–";
  return roundedTo(value, digits).toLocaleString("en", { minimumFractionDigits: digits }).replace("-", "−");
}

/** @param {number | null} value */
export function signed(value, digits = 0) {
  return (roundedTo(value ?? 0, digits) > 0 ? "+" : "") + figure(value, digits);
}

/** A number of any size, such as a bot's own figure. @param {number | null} value */
export function significant(value, digits = 4) {
  if (value === null) return "–";
  const size = Math.abs(value);
  const notation = size >= 1e9 || (size > 0 && size < 1e-4) ? "scientific" : "standard";
  return value.toLocaleString("en", { maximumSignificantDigits: digits, notation }).replaceAll("-", "−");
}

/** @param {number} share */
export function percent(share, digits = 0) {
  return `${figure(100 * share, digits)}%`;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number | null} micros */
export function duration(micros) {
  if (micros === null) return "–";
  const [scale, unit] = micros < 1e3 ? [1, "µs"] : micros < 1e6 ? [1e3, "ms"] : [1e6, "s"];
  return `${Number((micros / scale).toPrecision(2))} ${unit}`;
}

/** @param {number[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/** @param {Results} results */
export function recordOf({ wins, draws, losses }) {
  return `${figure(wins)} won, ${figure(draws)} drawn, ${figure(losses)} lost`;
}

/** @param {Record<string, number>} counts */
export function faultWords(counts) {
  return Object.entries(counts).map(([kind, count]) => `${figure(count)} ${kind.replace("_", " ")}`).join(", ");
}

/** @param {number} column */
export function columnLetter(column) {
  return String.fromCharCode(97 + column);
}

/** The cell at a position in reading order. @param {number} at @param {number} columns */
export function cellAt(at, columns) {
  return `${columnLetter(at % columns)}${Math.floor(at / columns) + 1}`;
}

/** The column and row of a cell such as b6, from 0. @param {string} cell @returns {[number, number]} */
export function columnAndRow(cell) {
  return [cell.charCodeAt(0) - 97, Number(cell.slice(1)) - 1];
}
