// The board as one tab stop, with arrow keys inside it.

import { cellAt, cellUnder, placeOf } from "../board/cells.js";
import { isUpright } from "../board/viewport.js";

// Rows and columns to move by, as the board stands on screen.
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-100, 0],
  PageDown: [100, 0],
  Home: [0, -100],
  End: [0, 100],
};

let tabStop = null;

export const currentCell = () => tabStop;

const shape = () => {
  const { rows, cols } = document.querySelector("[data-rows]").dataset;
  return [Number(rows), Number(cols)];
};

// The server leaves every cell a tab stop, for players without JavaScript.
export function makeOneTabStop(board, id) {
  for (const cell of board.querySelectorAll("button")) cell.tabIndex = -1;
  const middle = shape().map((side) => Math.floor(side / 2));
  const start = board.querySelector('[data-mark="start"]');
  moveTabStop(document.getElementById(id) ?? start ?? cellAt(...middle));
}

function moveTabStop(cell) {
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = cell;
  cell.tabIndex = 0;
}

document.addEventListener("focusin", ({ target }) => {
  if (cellUnder(target)) moveTabStop(target);
});

// Enter on a radio button or checkbox presses its form's first button: here a cell or a level.
document.addEventListener("keydown", (event) => {
  const isSwitch = event.target.matches('input[form="board"], #levels input');
  if (isSwitch && event.key === "Enter") event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  const cell = cellUnder(event.target);
  let step = STEPS[event.key];
  if (!cell || !step || event.altKey || event.metaKey) return;
  if (event.ctrlKey && !["Home", "End"].includes(event.key)) return;
  event.preventDefault();
  if (event.ctrlKey) step = [step[1], step[1]];
  if (isUpright()) step = [step[1], step[0]];
  const sides = shape();
  const to = placeOf(cell).map((at, axis) =>
    Math.min(Math.max(at + step[axis], 0), sides[axis] - 1),
  );
  cellAt(...to).focus();
});
