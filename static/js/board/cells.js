// Finding cells and their neighbours, and copying the server's rendering onto them.

export const byId = (id) => document.getElementById(id);

export const cellAt = (row, col) => byId(`cell-${row}-${col}`);

export const placeOf = (cell) => cell.value.split(",").map(Number);

export const cellUnder = (target) => target.closest?.("#board button") ?? null;

export const isOpen = (cell) => /^\d$/.test(cell.dataset.state);

export function neighbours(cell) {
  const [row, col] = placeOf(cell);
  const around = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((on) => cellAt(row + down, col + on)));
  return around.filter((other) => other && other !== cell);
}

const RENDERED = ["data-state", "data-mark", "data-odds", "aria-label"];

// A cell is never replaced: that would eat a click whose press came before it.
export function redraw(rendered) {
  const cell = byId(rendered.id);
  for (const name of RENDERED) copyAttribute(rendered, cell, name);
  if (cell.textContent !== rendered.textContent) cell.textContent = rendered.textContent;
  return cell;
}

export function copyAttribute(from, to, name) {
  const value = from.getAttribute(name);
  if (value === null) to.removeAttribute(name);
  else if (value !== to.getAttribute(name)) to.setAttribute(name, value);
}
