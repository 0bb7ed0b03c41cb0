// A control can give way to another under the finger, as "Show me" does to "Next puzzle". The
// second half of a double click, a double tap or a double Enter must not set off the newcomer.

import { recall } from "../storage.js";

const DOUBLE = { within: 500, near: 40 };

const controlOf = (target) => target?.closest?.("a[href], button, label");
const isCell = (control) => control.name === "cell";
// A control that is drawn afresh with the same id and words is still the same, as "Next" is.
const nameOf = (control) => control && control.id + (isCell(control) ? "" : control.textContent);

// The first half may have been on the link that led here.
function pressOnPageBefore() {
  const press = recall("sessionStorage", "press");
  return press && { ...press, at: press.at - performance.timeOrigin, name: "another page" };
}

export function guardReplacedControls() {
  let lastPress = pressOnPageBefore();
  let lastKey = null;
  // The control whose next click is to be dropped.
  let unmeant = null;

  const listen = (type, handle) => window.addEventListener(type, handle, { capture: true });

  listen("pointerdown", ({ clientX: x, clientY: y, timeStamp: at, target }) => {
    const [control, last] = [controlOf(target), lastPress];
    const isDouble =
      last && at - last.at < DOUBLE.within && Math.hypot(x - last.x, y - last.y) < DOUBLE.near;
    const isReplaced =
      isDouble && nameOf(controlOf(document.elementFromPoint(last.x, last.y))) !== last.name;
    unmeant = isReplaced && nameOf(control) !== last.name ? control : null;
    if (!unmeant) lastPress = { x, y, at, name: nameOf(control) };
    lastKey = null;
  });

  // A double click is timed from the release.
  listen("pointerup", ({ timeStamp }) => {
    if (lastPress && !unmeant) lastPress.at = timeStamp;
  });

  listen("keydown", ({ key, repeat, timeStamp: at, target }) => {
    const [control, last] = [controlOf(target), lastKey];
    const activates = key === "Enter" || key === " ";
    const isDouble = activates && last && (repeat || at - last.at < DOUBLE.within);
    unmeant = isDouble && nameOf(control) !== last.name ? control : null;
    if (!unmeant) lastKey = activates ? { at, name: nameOf(control) } : null;
    lastPress = null;
  });

  listen("click", (event) => {
    // Cells are left to strays.js.
    if (!unmeant?.contains(event.target) || isCell(unmeant)) return;
    unmeant = null;
    event.stopImmediatePropagation();
    event.preventDefault();
  });
}
