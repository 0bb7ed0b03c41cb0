// Looks that do not wait for the server: pressed cells and pending moves.
// They are classes only. A cell's data-state stays as the server last rendered it.

import { say } from "../words.js";
import { boardState, cellAt, isOpen, neighbours, placeOf } from "./cells.js";

// A pending chord may turn out to open nothing, so a flag after it still shows.
const AFTER_FLAG = { hidden: "flag", chord: "flag", flag: "hidden", question: "flag" };
const AFTER_FLAG_WITH_QUESTIONS = { ...AFTER_FLAG, flag: "question", question: "hidden" };

// About two frames.
const LINGER = 30;

let pressed = [];
// Set from a release until its cells stop looking pressed.
let lingering = null;
// The state that each cell with a pending move is drawn in, or "reveal" or "chord".
let pending = new Map();
const names = new Map();

export const isLive = () => ["ready", "playing"].includes(boardState().status);

export const isCovered = (cell, drawn = pending) =>
  ["hidden", "question"].includes(drawn.get(cell) ?? cell.dataset.state);

// A cell's state, allowing for a flag that is on its way.
export const drawnState = (cell) =>
  pending.get(cell) in AFTER_FLAG && pending.get(cell) !== "chord"
    ? pending.get(cell)
    : cell.dataset.state;

// Press a cell, or with `around` its neighbours too. Null lets go.
export function press(cell, around = false) {
  if (lingering) {
    const { timer, moves } = lingering;
    lingering = null;
    clearTimeout(timer);
    if (moves) showPending(moves);
  }
  for (const old of pressed) old.classList.remove("pressed");
  const held = cell && isLive() ? [cell, ...(around ? neighbours(cell) : [])] : [];
  pressed = held.filter((one) => isCovered(one));
  for (const one of pressed) one.classList.add("pressed");
  document.getElementById("face").toggleAttribute("data-tense", held.length > 0);
}

// Let go, and make the move. A pending reveal looks just like a press, so the press stays for a
// moment: painting a frame now would change nothing, and hold up a quick answer by a frame.
export function release(makeMove) {
  lingering = { timer: setTimeout(press, LINGER, null), releasing: true };
  makeMove();
  if (lingering) lingering.releasing = false;
}

export function showPending(moves) {
  if (lingering?.releasing && !moves.at(-1).startsWith("flag")) {
    lingering.moves = moves;
    return;
  }
  if (lingering) press(null);
  const withQuestions = "questionMarks" in document.getElementById("game").dataset;
  const afterFlag = withQuestions ? AFTER_FLAG_WITH_QUESTIONS : AFTER_FLAG;
  const drawn = new Map();
  for (const move of isLive() ? moves : []) {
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
  namePending();
}

// A pending flag is named as it is drawn, until the server names it.
function namePending() {
  for (const [cell, { own, servers }] of names) {
    if (cell.ariaLabel === own) cell.ariaLabel = servers;
  }
  names.clear();
  for (const [cell, look] of pending) {
    const state = say(`state ${look}`);
    if (!state) continue;
    const [row, column] = placeOf(cell).map((at) => at + 1);
    const own = say("label", { cell: say("pending", { cell: state }), row, column });
    names.set(cell, { own, servers: cell.ariaLabel });
    cell.ariaLabel = own;
  }
}
