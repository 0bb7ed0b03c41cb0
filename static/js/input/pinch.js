// Makes a pinch on the board zoom the board and not the page.
// A trackpad's pinch arrives as the wheel with Ctrl held.

import { isOnBoard } from "../board/cells.js";
import * as viewport from "../board/viewport.js";

function measure([one, other]) {
  const middle = [(one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2];
  return { middle, spread: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) };
}

let pinch = null;

const begin = (event) => {
  pinch = null;
  if (event.touches.length !== 2 || ![...event.touches].every(isOnBoard)) return;
  const { middle, spread } = measure(event.touches);
  pinch = { spread, size: viewport.cellSize(), anchor: viewport.positionAt(middle) };
};
for (const type of ["touchstart", "touchend", "touchcancel"]) {
  document.addEventListener(type, begin, { passive: true });
}

const follow = (event) => {
  if (!pinch) return;
  const { middle, spread } = measure(event.touches);
  viewport.zoom((pinch.size * spread) / pinch.spread, pinch.anchor, middle);
};
document.addEventListener("touchmove", follow, { passive: true });

// Safari would zoom the page whatever touch-action says.
document.addEventListener("gesturestart", (event) => isOnBoard(event) && event.preventDefault());

// Sizes are whole pixels, so the many small steps of a trackpad are added up here.
let wheeled = null;
const wheel = (event) => {
  if (!(event.ctrlKey && isOnBoard(event))) return;
  event.preventDefault();
  const [point, size] = [[event.clientX, event.clientY], viewport.cellSize()];
  if (Math.round(wheeled) !== Math.round(size)) wheeled = size;
  wheeled *= Math.exp(-Math.min(Math.max(event.deltaY, -15), 15) / 100);
  viewport.zoom(wheeled, viewport.positionAt(point), point);
};
document.addEventListener("wheel", wheel, { passive: false });
