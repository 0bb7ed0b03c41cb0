// Commands for exploring the board with a screen reader. They use only what is on the page.

import { byId } from "../dom.js";
import { currentCell } from "../input/focus.js";
import { announce, say } from "../words.js";
import { isOpen, neighbours, placeOf } from "./cells.js";
import { drawnState, isCovered } from "./feedback.js";
import { isUpright } from "./viewport.js";

const DIRECTIONS = [
  ["up left", "up", "up right"],
  ["left", "", "right"],
  ["down left", "down", "down right"],
];

function nameOf(of) {
  const [state, { mark, odds }, { textContent }] = [drawnState(of), of.dataset, of];
  let cell = say(`state ${state}`) ?? state;
  if (mark) cell = say(`mark ${mark}`, { cell });
  return odds ? say("risk", { cell, percent: textContent }) : cell;
}

// Has a screen reader say what lies around a cell, and in which directions.
function readNeighbours(cell) {
  const [row, col] = placeOf(cell);
  const upright = isUpright();
  const groups = new Map();
  // Covered cells and flags come first, since they are what a number counts.
  for (const other of neighbours(cell).sort((a, b) => isOpen(a) - isOpen(b))) {
    const [down, on] = [placeOf(other)[0] - row + 1, placeOf(other)[1] - col + 1];
    const name = nameOf(other);
    const direction = upright ? DIRECTIONS[on][down] : DIRECTIONS[down][on];
    groups.set(name, [...(groups.get(name) ?? []), say(direction)]);
  }
  const listed = (items) => items.reduce((first, second) => say("list", { first, second }));
  const sentence = ([name, where]) => say("around", { cell: name, directions: listed(where) });
  announce([...groups].map(sentence).join(" "));
}

// Has a screen reader say how many mines are left and how many seconds have passed.
export function readPanel() {
  const [left, seconds] = ["mines-left", "clock"].map((id) => byId(id).textContent);
  announce(say("panel", { left, seconds }));
}

function jump(backwards, isWanted, otherwise) {
  const cells = [...document.querySelectorAll("#board button")];
  if (backwards) cells.reverse();
  const next = cells.indexOf(currentCell()) + 1;
  const found = [...cells.slice(next), ...cells.slice(0, next)].find(isWanted);
  if (!found) announce(otherwise);
  else if (found === document.activeElement) announce(say("onlyOne"));
  else found.focus();
}

const isUnfinished = (cell) => isOpen(cell) && neighbours(cell).some((it) => isCovered(it));
const isMarked = ({ dataset: { mark } }) => mark && !mark.startsWith("earlier");

// Each command takes the cell that is aimed at, and whether Shift is held. The jumps move the focus
// on to a number that still has a covered neighbour, or to a cell that a hint or a verdict marks.
export const READING_COMMANDS = {
  read_around: readNeighbours,
  next_number: (_, backwards) => jump(backwards, isUnfinished, say("noUnfinished")),
  next_mark: (_, backwards) => jump(backwards, isMarked, say("noMarks")),
};
