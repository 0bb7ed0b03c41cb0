// Ways to take in the board without seeing it. They only read what the server rendered.

import { isOpen, neighbours, placeOf } from "./cells.js";
import { isCovered } from "./feedback.js";
import { isUpright } from "./focus.js";
import { announce } from "./speech.js";

const DIRECTIONS = [
  ["up left", "up", "up right"],
  ["left", "", "right"],
  ["down left", "down", "down right"],
];

const stateName = (cell) => cell.getAttribute("aria-label").replace(/, row .*/, "");

export function readNeighbours(cell) {
  const [row, col] = placeOf(cell);
  const upright = isUpright();
  const groups = new Map();
  for (const other of neighbours(cell)) {
    const [down, on] = [placeOf(other)[0] - row + 1, placeOf(other)[1] - col + 1];
    const name = stateName(other);
    const direction = upright ? DIRECTIONS[on][down] : DIRECTIONS[down][on];
    groups.set(name, [...(groups.get(name) ?? []), direction]);
  }
  // Covered cells and flags first: they are what a number is about.
  const rank = (name) => Number(/^(\d|Empty)/.test(name));
  const sorted = [...groups].sort(([a], [b]) => rank(a) - rank(b));
  announce(sorted.map(([name, where]) => `${name}: ${where.join(", ")}.`).join(" "));
}

export function readPanel() {
  const displays = [...document.querySelectorAll(".display")];
  announce(displays.map((it) => `${it.getAttribute("aria-label")}: ${it.textContent}.`).join(" "));
}

function jump(from, backwards, isWanted, otherwise) {
  const cells = [...document.querySelectorAll("#board button")];
  if (backwards) cells.reverse();
  const next = cells.indexOf(from) + 1;
  const found = [...cells.slice(next), ...cells.slice(0, next)].find(isWanted);
  if (!found) announce(otherwise);
  else if (found === document.activeElement) announce("This is the only one.");
  else found.focus();
}

export function jumpToUnfinishedNumber(from, backwards) {
  const isUnfinished = (cell) => isOpen(cell) && neighbours(cell).some((it) => isCovered(it));
  jump(from, backwards, isUnfinished, "No number has covered neighbours.");
}

export function jumpToMark(from, backwards) {
  jump(from, backwards, (cell) => cell.dataset.mark, "No cell is marked.");
}
