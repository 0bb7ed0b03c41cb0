// Mouse presses and releases, handled as the desktop game does. `rules/mouse.py` does the same for
// replay files, apart from Shift+click. These are mouse events, because pointerdown does not fire
// for a second button.

import { cellUnder, isOnBoard, isOpen } from "../board/cells.js";
import { isPlayable, press, release } from "../board/feedback.js";

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const BOTH_HELD = 0b11;

// Turns the mouse's presses on the board into calls of `gestures`, which has `click(cell)`,
// `shiftClick(cell)`, `flag(cell)`, `chord(cell)`, `clickChords()` and `acceptsMoves()`.
export function listenToMouse(gestures) {
  // What the next release does: "click", "shiftClick", "chord", or null for nothing.
  let armed = null;
  // The open cell under a right press. That becomes a chord if the left button follows, and
  // otherwise a wasted click.
  let undecided = null;
  // A right press has been handled, so the contextmenu event that goes with it is not a move.
  let menuExpected = false;
  // A left release has been handled, so the click event that goes with it is not a move.
  let clickExpected = false;

  function showPress(event) {
    const cell = armed && cellUnder(event.target);
    // A cell that is about to be flagged must not look as if it will open.
    if (armed === "shiftClick") return press(cell && isOpen(cell) ? cell : null, true);
    press(cell, cell && (armed === "chord" || (isOpen(cell) && gestures.clickChords())));
  }

  function disarm() {
    armed = null;
    undecided = null;
    press(null);
  }

  document.addEventListener("mousedown", (event) => {
    const both = (event.buttons & BOTH_HELD) === BOTH_HELD;
    undecided = null;
    if (event.button === LEFT && !both) menuExpected = false;
    if (!((isOnBoard(event) && gestures.acceptsMoves()) || armed) || event.button > RIGHT) return;
    if (event.button === RIGHT) menuExpected = true;
    if (event.button === MIDDLE) event.preventDefault(); // No auto-scroll.
    const cell = cellUnder(event.target);
    if (both || event.button === MIDDLE) armed = "chord";
    else if (event.button === LEFT)
      armed = cell && (event.shiftKey ? "shiftClick" : "click"); // No cell: the scroll bar.
    else if (cell && isOpen(cell) && isPlayable()) undecided = cell;
    else if (cell) gestures.flag(cell);
    showPress(event);
  });

  document.addEventListener("mouseover", (event) => {
    if (armed) showPress(event);
  });

  document.addEventListener("mouseup", (event) => {
    if (event.button === LEFT) {
      clickExpected = true;
      setTimeout(() => {
        clickExpected = false;
      });
    }
    if (event.button > RIGHT) return;
    const [gesture, cell] = [armed, cellUnder(event.target)];
    // A wasted click counts wherever it is released, so it is sent for an open cell, where it flags
    // nothing. A new board may have arrived meanwhile.
    const wasted =
      undecided && !armed && [cell, undecided].find((it) => it?.isConnected && isOpen(it));
    if (wasted) gestures.flag(wasted);
    undecided = null;
    if (!armed) return;
    armed = null;
    release(() => cell && gestures[gesture](cell));
  });

  document.addEventListener("contextmenu", (event) => {
    const accountedFor = menuExpected;
    menuExpected = false;
    if (accountedFor || isOnBoard(event)) event.preventDefault();
    const cell = cellUnder(event.target);
    if (accountedFor || !cell) return;
    // This is the Menu key, or Ctrl+click on a Mac, whose left release must then do nothing.
    disarm();
    gestures.flag(cell);
  });

  // A click with no release before it comes from a screen reader or voice control.
  document.addEventListener("click", (event) => {
    const cell = cellUnder(event.target);
    if (!cell) return;
    event.preventDefault();
    if (!clickExpected) gestures.click(cell);
    clickExpected = false;
  });

  for (const type of ["dragstart", "selectstart", "auxclick"]) {
    document.addEventListener(type, (event) => isOnBoard(event) && event.preventDefault());
  }
  document.addEventListener("keydown", () => {
    menuExpected = false;
  });
  window.addEventListener("blur", disarm);
}
