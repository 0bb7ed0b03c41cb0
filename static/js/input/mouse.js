// Mouse presses and releases, as the desktop game takes them.
// These are mouse events, because pointerdown does not fire for a second button.

import { cellUnder, isOpen } from "../board/cells.js";
import { isLive, press, release } from "../board/feedback.js";

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const BOTH_HELD = 0b11;

const onBoard = (event) => event.target.closest?.("#board");

// `gestures` has `click(cell)`, `flag(cell)`, `chord(cell)`, `clickChords()` and `takesMoves()`.
export function listenToMouse(gestures) {
  // What the next release does: "click", "chord", or null for nothing.
  let armed = null;
  // The open cell of a right press: half of a chord if the left follows, and else a wasted click.
  let undecided = null;
  // A right press has been handled, so the contextmenu event that goes with it is not a move.
  let menuExpected = false;
  // Likewise a left release and its click event.
  let clickExpected = false;

  function showPress(event) {
    const cell = armed && cellUnder(event.target);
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
    if (!((onBoard(event) && gestures.takesMoves()) || armed) || event.button > RIGHT) return;
    if (event.button === RIGHT) menuExpected = true;
    if (event.button === MIDDLE) event.preventDefault(); // No auto-scroll.
    const cell = cellUnder(event.target);
    if (both || event.button === MIDDLE) armed = "chord";
    else if (event.button === LEFT)
      armed = cell && "click"; // No cell: the scroll bar.
    else if (cell && isOpen(cell) && isLive()) undecided = cell;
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
    // It counts wherever it ends, and must flag nothing. A new board may have come meanwhile.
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
    if (accountedFor || onBoard(event)) event.preventDefault();
    const cell = cellUnder(event.target);
    if (accountedFor || !cell) return;
    // The Menu key, or Ctrl+click on a Mac, whose left release must then do nothing.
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
    document.addEventListener(type, (event) => onBoard(event) && event.preventDefault());
  }
  document.addEventListener("keydown", () => {
    menuExpected = false;
  });
  window.addEventListener("blur", disarm);
}
