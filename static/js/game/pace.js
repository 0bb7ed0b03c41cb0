// Live pace: an estimate of the final time, from the game so far. It uses only what is on screen,
// since the real 3BV would tell whether a number touches a covered zero.

import { boardState, isOpen, isOver, neighbours } from "../board/cells.js";
import { byId } from "../dom.js";

const isZero = (cell) => cell.dataset.state === "0";

// Returns the 3BV done so far: one for each region of zeros, and each number that touches no zero.
function clicksDone(open) {
  const reached = new Set();
  let openings = 0;
  for (const first of open.filter(isZero)) {
    if (reached.has(first)) continue;
    openings += 1;
    const zeros = [first];
    reached.add(first);
    for (const zero of zeros) {
      for (const cell of neighbours(zero).filter((it) => !reached.has(it))) {
        reached.add(cell);
        if (isZero(cell)) zeros.push(cell);
      }
    }
  }
  return openings + open.filter((cell) => !reached.has(cell)).length;
}

// Returns how many times as long the whole game is as its part so far, or NaN if it is too early.
function timeFactor(mines) {
  const cells = [...byId("grid").querySelectorAll("button")];
  const open = cells.filter(isOpen);
  // The 3BV for each safe cell of a random board, fitted to the standard levels.
  const perCell = Math.min(3.8 * (mines / cells.length) ** 1.35, 1);
  const done = clicksDone(open);
  return done < 3 ? Number.NaN : 1 + (perCell * (cells.length - mines - open.length)) / done;
}

let known = {};

function draw() {
  const [line, state] = [byId("pace"), boardState()];
  if (!line) return;
  let text = isOver(state.status) ? "" : "\u00a0";
  if (state.status === "playing") {
    if (known.line !== line || known.version !== state.version) {
      known = { line, version: state.version, timeFactor: timeFactor(Number(line.dataset.mines)) };
    }
    const seconds = Math.round(Number(byId("clock").textContent) * known.timeFactor);
    if (seconds) text = line.dataset.text.replace("{}", seconds);
  }
  if (line.textContent !== text) line.textContent = text;
}

// The line is drawn when the clock ticks or the game changes, so that it never slows a move.
let seen = [];
new MutationObserver(() => {
  const now = [byId("clock"), byId("clock").textContent, boardState().status];
  if (now.some((it, n) => it !== seen[n])) draw();
  seen = now;
}).observe(document.querySelector("main"), {
  subtree: true,
  childList: true,
  attributeFilter: ["data-status"],
});
draw();
