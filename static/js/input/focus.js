// Makes the board one tab stop, and moves the focus within it by keys.

import { boardShape, cellAt, cellUnder, placeOf } from "../board/cells.js";
import { isUpright } from "../board/viewport.js";
import { byId } from "../dom.js";
import { commandOf, keyOf } from "./keys.js";

// Rows and columns to move by, as the board stands on screen, for each command and fixed key.
export const STEPS = {
  up: [-1, 0],
  down: [1, 0],
  left: [0, -1],
  right: [0, 1],
  PageUp: [-100, 0],
  PageDown: [100, 0],
  Home: [0, -100],
  End: [0, 100],
};

let tabStop = null;

// Returns the cell that is the board's tab stop: the one that last had the focus.
export const currentCell = () => tabStop;

// Takes all cells but one out of the tab order: the one with this id, or else the start cell or the
// middle one. The server leaves every cell a tab stop, for players without JavaScript.
export function makeOneTabStop(id) {
  for (const cell of byId("grid").querySelectorAll("button")) cell.tabIndex = -1;
  const middle = boardShape().map((side) => Math.floor(side / 2));
  const start = byId("grid").querySelector('[data-mark="start"]');
  moveTabStop(byId(id) ?? start ?? cellAt(...middle));
}

function moveTabStop(cell) {
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = cell;
  cell.tabIndex = 0;
}

document.addEventListener("focusin", ({ target }) => {
  if (cellUnder(target)) moveTabStop(target);
});

// Enter on a radio button presses its form's first button: here a cell.
document.addEventListener("keydown", (event) => {
  const isSwitch = event.target.matches('input[form="board"]');
  if (isSwitch && event.key === "Enter") event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  const cell = cellUnder(event.target);
  let step = STEPS[commandOf(event) ?? keyOf(event)];
  // Space on a cell would click it, whether it is bound to another command or to none.
  if (cell && keyOf(event) === "Space") event.preventDefault();
  if (!cell || !step || event.altKey || event.metaKey) return;
  if (event.ctrlKey && !["Home", "End"].includes(keyOf(event))) return;
  event.preventDefault();
  if (event.ctrlKey) step = [step[1], step[1]];
  if (isUpright()) step = [step[1], step[0]];
  const sides = boardShape();
  const to = placeOf(cell).map((at, axis) =>
    Math.min(Math.max(at + step[axis], 0), sides[axis] - 1),
  );
  cellAt(...to).focus();
});
