// Taps and holds. A slide, a scroll or a second finger cancels the move.

import { cellUnder, isOpen } from "../board/cells.js";
import { press } from "../board/feedback.js";

const SLIDE_PIXELS = 10;
// How long after a hold the browser's own click or contextmenu for it may still come.
const AFTER_HOLD = 500;
// While a board glides, its scroll events are closer together than this.
const GLIDE_GAP = 100;
// A glide ends in a crawl. Below these pixels a millisecond, a player can aim at a cell.
const CRAWL = 0.15;

const cornerOf = (cell) => cell.getBoundingClientRect();
const hasMoved = ({ cell, corner }) =>
  Math.hypot(cornerOf(cell).x - corner.x, cornerOf(cell).y - corner.y) > SLIDE_PIXELS;

// Turns touches on the board into calls of `gestures`, which has `tap(cell)`, `hold(cell)`,
// `holdTime()` and `acceptsMoves()`.
export function listenToTouch(gestures) {
  let touch = null;
  let fingerDown = false;
  let [slidAt, glidedAt] = [Number.NEGATIVE_INFINITY, Number.NEGATIVE_INFINITY];
  let lastScroll = { at: 0, left: 0, top: 0, speed: 0 };
  let lastHold = { cell: null, until: 0 };

  function cancel() {
    if (!touch) return;
    clearTimeout(touch.timer);
    press(null);
    touch = null;
  }

  function hold() {
    const { cell } = touch;
    cancel();
    lastHold = { cell, until: fingerDown ? Number.POSITIVE_INFINITY : 0 };
    gestures.hold(cell);
    navigator.vibrate?.(25);
    ripple(cell);
  }

  // Events can come late and all at once, as those from early-input.js do, before the timer fires.
  function holdIfDue({ timeStamp }) {
    if (touch && timeStamp - touch.at >= gestures.holdTime()) hold();
  }

  function start(event) {
    holdIfDue(event);
    cancel();
    lastHold.until = 0;
    const cell = cellUnder(event.target);
    fingerDown ||= Boolean(cell);
    // A finger that stops the board from gliding on is not aimed at a cell.
    const stopsGlide = event.timeStamp - glidedAt < GLIDE_GAP && lastScroll.speed > CRAWL;
    glidedAt = Number.NEGATIVE_INFINITY;
    if (!cell || event.touches.length > 1 || stopsGlide || !gestures.acceptsMoves()) return;
    const { screenX, screenY } = event.touches[0];
    const timer = setTimeout(hold, gestures.holdTime());
    touch = { cell, screenX, screenY, timer, at: event.timeStamp, corner: cornerOf(cell) };
    press(cell, isOpen(cell));
  }

  function move({ touches: [now], timeStamp }) {
    holdIfDue({ timeStamp });
    const slid = touch && Math.hypot(now.screenX - touch.screenX, now.screenY - touch.screenY);
    if (slid > SLIDE_PIXELS) cancel();
    if (!touch) slidAt = timeStamp;
  }

  function scroll({ timeStamp, target: { scrollLeft: left = 0, scrollTop: top = 0 } }) {
    const pixels = Math.hypot(left - lastScroll.left, top - lastScroll.top);
    // A board that follows a finger stops when that does.
    const speed = fingerDown ? 0 : pixels / (timeStamp - lastScroll.at);
    lastScroll = { at: timeStamp, left, top, speed };
    // Only scrolling that a slide set off counts as a glide. A script's own scrolling does not.
    if (timeStamp - Math.max(slidAt, glidedAt) < GLIDE_GAP) glidedAt = timeStamp;
    if (touch && hasMoved(touch)) cancel();
  }

  function end(event) {
    holdIfDue(event);
    const tapped = event.type === "touchend" && touch?.cell;
    // The system's own long press may take the touch away, though the finger is still down.
    if (!(event.type === "touchcancel" && touch?.longPressed)) cancel();
    if (event.touches.length === 0) fingerDown = false;
    lastHold.until = Math.min(lastHold.until, performance.now() + AFTER_HOLD);
    // This also stops the mouse events and the click that would follow, and a double tap's zoom.
    if (cellUnder(event.target) && event.cancelable) event.preventDefault();
    if (tapped) gestures.tap(tapped);
  }

  // Android sends contextmenu during a hold, and may send a click after it.
  function stopEventsOfHold(event) {
    const cell = cellUnder(event.target);
    const followsHold = cell === lastHold.cell && performance.now() < lastHold.until;
    if (!cell || !(fingerDown || followsHold)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.type === "contextmenu" && touch) touch.longPressed = true;
  }

  document.addEventListener("touchstart", start, { passive: true });
  document.addEventListener("touchmove", move, { passive: true });
  document.addEventListener("touchend", end, { passive: false });
  document.addEventListener("touchcancel", end);
  document.addEventListener("scroll", scroll, { capture: true, passive: true });
  for (const type of ["contextmenu", "click", "mousedown", "mouseup"]) {
    document.addEventListener(type, stopEventsOfHold, { capture: true });
  }
}

// Confirms a hold with a ring that is wide enough to be seen around the finger.
function ripple(cell) {
  const { x, y, width } = cell.getBoundingClientRect();
  const ring = document.body.appendChild(document.createElement("div"));
  ring.className = "ripple";
  ring.style.left = `${x + width / 2}px`;
  ring.style.top = `${y + width / 2}px`;
  setTimeout(() => ring.remove(), 300);
}
