// Taps and holds. A slide, a scroll or a second finger cancels the move.

import { cellUnder, isOpen } from "../board/cells.js";
import { press } from "../board/feedback.js";

const SLIDE_PIXELS = 10;
// How long after a hold the browser's own click or contextmenu for it may still come.
const ECHO_TIME = 500;

// `gestures` has `tap(cell)`, `hold(cell)` and `holdTime()`.
export function listenToTouch(gestures) {
  let touch = null;
  let fingerDown = false;
  let echo = { cell: null, until: 0 };

  function cancel() {
    if (!touch) return;
    clearTimeout(touch.timer);
    press(null);
    touch = null;
  }

  function hold() {
    const { cell } = touch;
    cancel();
    echo = { cell, until: Number.POSITIVE_INFINITY };
    gestures.hold(cell);
    navigator.vibrate?.(25);
    ripple(cell);
  }

  function start(event) {
    cancel();
    echo.until = 0;
    const cell = cellUnder(event.target);
    fingerDown ||= Boolean(cell);
    if (!cell || event.touches.length > 1) return;
    const { screenX, screenY } = event.touches[0];
    touch = { cell, screenX, screenY, timer: setTimeout(hold, gestures.holdTime()) };
    press(cell, isOpen(cell));
  }

  function move({ touches: [now] }) {
    const slid = touch && Math.hypot(now.screenX - touch.screenX, now.screenY - touch.screenY);
    if (slid > SLIDE_PIXELS) cancel();
  }

  function end(event) {
    const tapped = event.type === "touchend" && touch?.cell;
    cancel();
    if (event.touches.length === 0) fingerDown = false;
    echo.until = Math.min(echo.until, performance.now() + ECHO_TIME);
    // This also stops the mouse events and the click that would follow, and a double tap's zoom.
    if (cellUnder(event.target) && event.cancelable) event.preventDefault();
    if (tapped) gestures.tap(tapped);
  }

  // Android sends contextmenu during a hold, and may send a click after it.
  function swallowEcho(event) {
    const cell = cellUnder(event.target);
    if (!cell || !(fingerDown || (cell === echo.cell && performance.now() < echo.until))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // The system's long press was shorter than ours, and may cancel the touch next.
    if (event.type === "contextmenu" && touch) hold();
  }

  document.addEventListener("touchstart", start, { passive: true });
  document.addEventListener("touchmove", move, { passive: true });
  document.addEventListener("touchend", end, { passive: false });
  document.addEventListener("touchcancel", end);
  document.addEventListener("scroll", cancel, { capture: true, passive: true });
  for (const type of ["contextmenu", "click", "mousedown", "mouseup"]) {
    document.addEventListener(type, swallowEcho, { capture: true });
  }
}

// A ring wide enough to be seen around the finger.
function ripple(cell) {
  const { x, y, width } = cell.getBoundingClientRect();
  const ring = document.body.appendChild(document.createElement("div"));
  ring.className = "ripple";
  ring.style.left = `${x + width / 2}px`;
  ring.style.top = `${y + width / 2}px`;
  setTimeout(() => ring.remove(), 300);
}
