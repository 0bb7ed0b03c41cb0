// Reading the board as the server last rendered it. A cell is a button element.

import { byId } from "../dom.js";

// Returns the cell at a row and column, or null if that is off the board.
export const cellAt = (row, col) => byId(`cell-${row}-${col}`);

// Returns a cell's [row, column], counted from 0.
export const placeOf = (cell) => cell.value.split(",").map(Number);

// Returns the cell that an event's target is in, or null.
export const cellUnder = (target) => target.closest?.("#board button") ?? null;

// Returns whether an event or a touch is anywhere on the board, between the cells too.
export const isOnBoard = ({ target }) => Boolean(target.closest?.("#board"));

// Returns whether a cell has been opened and shows a number from 0 to 8.
export const isOpen = (cell) => /^\d$/.test(cell.dataset.state);

// Returns whether a game's status is "won" or "lost".
export const isOver = (status) => status === "won" || status === "lost";

// Returns how many [rows, columns] the board has.
export function boardShape() {
  const { rows, cols } = document.querySelector("[data-rows]").dataset;
  return [Number(rows), Number(cols)];
}

// Returns the up to eight cells around a cell.
export function neighbours(cell) {
  const [row, col] = placeOf(cell);
  const around = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((on) => cellAt(row + down, col + on)));
  return around.filter((other) => other && other !== cell);
}

const states = new WeakMap();

// Returns the board's live `dataset`, which holds the game's `status` and `version`.
//
// It is cached, since reading any property of a form makes the browser index all its buttons by
// name again, which takes milliseconds on a large board.
export function boardState() {
  const board = byId("board");
  if (!states.has(board)) states.set(board, board.dataset);
  return states.get(board);
}
