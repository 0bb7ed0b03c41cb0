// Draws pressed cells and pending moves at once, without waiting for the server. Only classes
// change: a cell's `data-state` stays as the server last rendered it.

import { byId } from "../dom.js";
import { say } from "../words.js";
import { boardState, cellAt, isOpen, neighbours, placeOf } from "./cells.js";

// A pending chord may turn out to open nothing, so a flag after it still shows.
const AFTER_FLAG = { hidden: "flag", chord: "flag", flag: "hidden", question: "flag" };
const AFTER_FLAG_WITH_QUESTIONS = { ...AFTER_FLAG, flag: "question", question: "hidden" };

// A released cell goes on looking pressed for about two frames.
const LINGER = 30;

let pressed = [];
// This is set from a release until its cells stop looking pressed.
let lingering = null;
// The state that each cell with a pending move is drawn in, or "reveal" or "chord".
let pending = new Map();
const pendingLabels = new Map();

// Returns whether the board takes moves, which it does unless the game is paused or over.
export const isPlayable = () => ["ready", "playing"].includes(boardState().status);

// Returns whether a cell is unopened and unflagged, counting the pending moves in `drawn` as made.
export const isCovered = (cell, drawn = pending) =>
  ["hidden", "question"].includes(drawn.get(cell) ?? cell.dataset.state);

// Returns a cell's state as it will be once its pending flag moves are made.
export const drawnState = (cell) =>
  pending.get(cell) in AFTER_FLAG && pending.get(cell) !== "chord"
    ? pending.get(cell)
    : cell.dataset.state;

// Draws a cell as pressed, and with `around` its neighbours too, in place of any earlier press.
// With null for the cell, nothing looks pressed.
export function press(cell, around = false) {
  if (lingering) {
    const { timer, moves } = lingering;
    lingering = null;
    clearTimeout(timer);
    if (moves) showPending(moves);
  }
  for (const old of pressed) old.classList.remove("pressed");
  const held = cell && isPlayable() ? [cell, ...(around ? neighbours(cell) : [])] : [];
  pressed = held.filter((one) => isCovered(one));
  for (const one of pressed) one.classList.add("pressed");
  byId("face").toggleAttribute("data-tense", held.length > 0);
}

// Calls `makeMove()`, and ends the pressed look a moment later. A pending reveal looks just like a
// press, so painting a frame now would change nothing, and would delay a quick answer by a frame.
export function release(makeMove) {
  lingering = { timer: setTimeout(press, LINGER, null), releasing: true };
  makeMove();
  if (lingering) lingering.releasing = false;
}

// Draws these unanswered moves, such as "flag:ROW,COL", on their cells, in place of earlier ones.
export function showPending(moves) {
  if (lingering?.releasing && !moves.at(-1).startsWith("flag")) {
    lingering.moves = moves;
    return;
  }
  if (lingering) press(null);
  const withQuestions = "questionMarks" in byId("game").dataset;
  const afterFlag = withQuestions ? AFTER_FLAG_WITH_QUESTIONS : AFTER_FLAG;
  const drawn = new Map();
  for (const move of isPlayable() ? moves : []) {
    const [kind, place] = move.split(":");
    const cell = place && cellAt(...place.split(","));
    if (kind === "flag") {
      const next = afterFlag[drawn.get(cell) ?? cell.dataset.state];
      if (next) drawn.set(cell, next);
    } else if (cell && (kind === "reveal" || isOpen(cell))) {
      for (const one of kind === "chord" ? neighbours(cell) : [cell]) {
        if (isCovered(one, drawn)) drawn.set(one, kind);
      }
    }
  }
  for (const [cell, look] of pending) {
    if (drawn.get(cell) !== look) cell.classList.remove(`pending-${look}`);
  }
  for (const [cell, look] of drawn) cell.classList.add(`pending-${look}`);
  pending = drawn;
  labelPendingFlags();
  countPendingFlags();
}

// Takes the pending flags off the counter. `data-pending` says by how many it differs from the
// server's count, and an answer's patch removes that.
function countPendingFlags() {
  const counter = byId("mines-left");
  let flags = 0;
  for (const cell of pending.keys()) {
    flags += (drawnState(cell) === "flag") - (cell.dataset.state === "flag");
  }
  const counted = Number(counter.dataset.pending ?? 0);
  if (flags === counted) return;
  counter.textContent = Number(counter.textContent) + counted - flags;
  counter.dataset.pending = flags;
}

// Gives each cell with a pending flag move a label that matches its look, until the server's comes.
function labelPendingFlags() {
  for (const [cell, { temporary, original }] of pendingLabels) {
    if (cell.ariaLabel === temporary) cell.ariaLabel = original;
  }
  pendingLabels.clear();
  for (const [cell, look] of pending) {
    const state = say(`state ${look}`);
    if (!state) continue;
    const [row, column] = placeOf(cell).map((at) => at + 1);
    const temporary = say("label", { cell: say("pending", { cell: state }), row, column });
    pendingLabels.set(cell, { temporary, original: cell.ariaLabel });
    cell.ariaLabel = temporary;
  }
}
