// The game's keys. Moving between cells is in focus.js.

import { cellUnder } from "../board/cells.js";
import { READING_KEYS, readPanel } from "../board/read-aloud.js";
import { byId } from "../dom.js";
import { isAwaitingGame } from "../game/game-requests.js";
import { announce, say } from "../words.js";
import { currentCell } from "./focus.js";

// A key pressed sooner than this after the end, or after such a press, was meant for the board.
const SEEING_THE_END = 700;
// A desk that is bumped does not move the mouse this far.
const DELIBERATE_PIXELS = 8;
const MOVES_FOCUS = /^(arrow\w+|home|end|page\w+|tab|j|m)$/;
const CONTROLS = "a[href], button, input, select, summary, textarea";

function click(id) {
  const button = byId(id);
  if (button) button.click();
  else announce(say("noTools"));
}

// Returns a key's name in lower case. On a layout without Latin letters, a key goes by its place.
function nameOf({ key, code }) {
  const isForeignLetter = /^[^\0-\x7f]$/.test(key) && code.startsWith("Key");
  return (isForeignLetter ? code.slice(3) : key).toLowerCase();
}

// Returns a function that gives the cell under the mouse, if the mouse moved after the focus did.
function followMouse() {
  let [point, restingAt, mouseMovedLast] = [null, null, false];
  document.addEventListener("mousemove", ({ clientX, clientY }) => {
    point = [clientX, clientY];
    mouseMovedLast ||=
      !restingAt || Math.hypot(clientX - restingAt[0], clientY - restingAt[1]) > DELIBERATE_PIXELS;
  });
  const followFocus = () => {
    [restingAt, mouseMovedLast] = [point, false];
  };
  document.addEventListener("keydown", (event) => {
    if (event.key && MOVES_FOCUS.test(nameOf(event))) followFocus();
  });
  // A screen reader moves from cell to cell with no key that the page hears of.
  document.addEventListener("focusin", ({ relatedTarget }) => {
    if (relatedTarget && cellUnder(relatedTarget)) followFocus();
  });
  document.documentElement.addEventListener("mouseleave", () => {
    mouseMovedLast = false;
  });
  return () => (mouseMovedLast ? cellUnder(document.elementFromPoint(...point) ?? document) : null);
}

// Returns a function that tells whether a key belongs to the control that has the focus.
function followControls() {
  // This is noted as the focus arrives, since any later key can make the focus visible.
  let wasClicked = false;
  document.addEventListener("focusin", ({ target }) => {
    wasClicked = !target.matches(":focus-visible");
  });
  document.addEventListener("pointerdown", ({ target }) => {
    if (target.closest(CONTROLS) === document.activeElement) wasClicked = true;
  });
  // A click leaves the focus on its control, so Space must still play under the mouse. Enter may
  // be meant as a second click, and a reveal in its place could lose the game.
  return (key, target) =>
    target.matches(CONTROLS) &&
    !cellUnder(target) &&
    (key === "enter" || (key === " " && !wasClicked));
}

// Makes the game's keys work. `gestures` has `open(cell)` and `flag(cell)`, and `game()` returns
// the `OpenGame`.
export function listenToKeys(gestures, game) {
  const cellUnderMouse = followMouse();
  const isForControl = followControls();
  const read = (key, cell, shift) =>
    game().paused ? announce(say("paused")) : READING_KEYS[key](cell, shift);
  const onCell = { enter: gestures.open, " ": gestures.open, f: gestures.flag };
  const inGame = {
    n: () => click("face"),
    f2: () => click("face"),
    p: () => click("pause"),
    h: (shift) => (shift && byId("hint") ? game().act("answer") : click("hint")),
    o: () => click("odds"),
    s: readPanel,
    "?": () => byId("keys").showModal(),
  };
  let tookSpace = false;
  let pressedAt = 0;

  // Starts a new game if the player has had time to see this one end. Returns whether this one is
  // over, in which case the key is no move.
  function restartIfOver(key, { timeStamp, repeat }) {
    if (key === "f" || !game().over || isAwaitingGame()) return false;
    const hasSeenEnd = timeStamp - Math.max(game().endedAt, pressedAt) > SEEING_THE_END;
    pressedAt = timeStamp - game().endedAt < SEEING_THE_END ? timeStamp : pressedAt;
    if (hasSeenEnd && !repeat) click("face");
    return true;
  }

  document.addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !event.key) return;
    const isTyping = "dialog, .menu[open], input:not([type=radio], [type=checkbox])";
    if (target.closest(isTyping)) return;
    const key = nameOf(event);
    if (isForControl(key, target)) return;
    const cell = cellUnderMouse() ?? cellUnder(target);
    if (key in onCell && (cell || (target === document.body && game().over))) {
      // Play has gone back to the board, so from now on Enter goes there too.
      if (!cellUnder(target)) target.blur();
      if (!(restartIfOver(key, event) || event.repeat)) onCell[key](cell ?? currentCell());
    } else if (key in inGame) {
      if (!event.repeat) inGame[key](event.shiftKey);
    } else if (key in READING_KEYS) {
      if (!event.repeat || key === "j") read(key, cell ?? currentCell(), event.shiftKey);
    } else if (target === document.body && key.startsWith("arrow")) {
      currentCell().focus();
    } else {
      return;
    }
    tookSpace = key === " ";
    event.preventDefault();
  });

  // Firefox clicks a button when Space is released, even if its press was cancelled.
  document.addEventListener("keyup", (event) => {
    if (event.key !== " ") return;
    if (tookSpace || cellUnder(event.target)) event.preventDefault();
    tookSpace = false;
  });
}
