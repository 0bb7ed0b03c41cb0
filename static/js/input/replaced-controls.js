// A control can be replaced by another under the finger, as "Show me" is by "Next puzzle".

import { DOUBLE, follows, listenFirst, pressOnPageBefore } from "./stray-presses.js";

const controlOf = (target) => target?.closest?.("a[href], button, label");
const isCell = (control) => control.name === "cell";
// A control that is drawn afresh with the same id and words is still the same, as "Next" is.
const nameOf = (control) => control && control.id + (isCell(control) ? "" : control.textContent);

// Stops the second half of a double click, tap or Enter from pressing a control that has just taken
// the place of the one that was pressed.
export function guardReplacedControls() {
  // The first half may have been on the link that led here.
  let lastPress = pressOnPageBefore();
  let lastKey = null;
  // The control whose next click is to be dropped.
  let unintended = null;

  listenFirst("pointerdown", (press) => {
    const { clientX: x, clientY: y, timeStamp: at, target } = press;
    const [control, last] = [controlOf(target), lastPress];
    const isDouble = follows(last, press, DOUBLE);
    const isReplaced =
      isDouble && nameOf(controlOf(document.elementFromPoint(last.x, last.y))) !== last.aim;
    unintended = isReplaced && nameOf(control) !== last.aim ? control : null;
    if (!unintended) lastPress = { x, y, at, aim: nameOf(control) };
    lastKey = null;
  });

  // A double click is timed from the release.
  listenFirst("pointerup", ({ timeStamp }) => {
    if (lastPress && !unintended) lastPress.at = timeStamp;
  });

  // A press that turned into a scroll is no half of a double click.
  listenFirst("pointercancel", () => {
    lastPress = null;
  });

  listenFirst("keydown", ({ key, repeat, timeStamp: at, target }) => {
    const [control, last] = [controlOf(target), lastKey];
    const activates = key === "Enter" || key === " ";
    const isDouble = activates && last && (repeat || at - last.at < DOUBLE.within);
    unintended = isDouble && nameOf(control) !== last.aim ? control : null;
    if (!unintended) lastKey = activates ? { at, aim: nameOf(control) } : null;
    lastPress = null;
  });

  listenFirst("click", (event) => {
    // Cells are left to stray-presses.js.
    if (!unintended?.contains(event.target) || isCell(unintended)) return;
    unintended = null;
    event.stopImmediatePropagation();
    event.preventDefault();
  });
}
