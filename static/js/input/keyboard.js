// The game's keys. Moving between cells is in focus.js.

import { cellUnder } from "../board/cells.js";
import { READING_COMMANDS, readPanel } from "../board/read-aloud.js";
import { byId } from "../dom.js";
import { isAwaitingGame } from "../game/game-requests.js";
import { announce, say } from "../words.js";
import { currentCell, STEPS } from "./focus.js";
import { commandOf, keyLabel, keyOf } from "./keys.js";

// A key pressed sooner than this after the end, or after such a press, was meant for the board.
const SEEING_THE_END = 700;
// A desk that is bumped does not move the mouse this far.
const DELIBERATE_PIXELS = 8;
const MOVES_FOCUS = /^(up|down|left|right|next_\w+|Home|End|Page\w+|Tab)$/;
const CONTROLS = "a[href], button, input, select, summary, textarea";

function click(id) {
  const button = byId(id);
  if (button) button.click();
  else announce(say("noTools"));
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
    if (MOVES_FOCUS.test(commandOf(event) ?? keyOf(event))) followFocus();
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
    (key === "Enter" || (key === "Space" && !wasClicked));
}

// Makes the game's keys work. `gestures` has `open(cell)` and `flag(cell)`, and `game()` returns
// the `OpenGame`.
export function listenToKeys(gestures, game) {
  const cellUnderMouse = followMouse();
  const isForControl = followControls();
  const read = (command, cell, shift) =>
    game().paused
      ? announce(say("paused", { key: keyLabel("pause") }))
      : READING_COMMANDS[command](cell, shift);
  const onCell = { reveal: gestures.open, flag: gestures.flag };
  const inGame = {
    new_game: () => click("face"),
    pause: () => click("pause"),
    hint: (shift) => (shift && byId("hint") ? game().act("answer") : click("hint")),
    odds: () => click("odds"),
    read_panel: readPanel,
    list_keys: () => byId("keys").showModal(),
  };
  let pressedAt = 0;

  // Starts a new game if the player has had time to see this one end. Returns whether this one is
  // over, in which case the key is no move.
  function restartIfOver(command, { timeStamp, repeat }) {
    if (command === "flag" || !game().over || isAwaitingGame()) return false;
    const hasSeenEnd = timeStamp - Math.max(game().endedAt, pressedAt) > SEEING_THE_END;
    pressedAt = timeStamp - game().endedAt < SEEING_THE_END ? timeStamp : pressedAt;
    if (hasSeenEnd && !repeat) click("face");
    return true;
  }

  document.addEventListener("keydown", (event) => {
    const [{ target, repeat, shiftKey }, key] = [event, keyOf(event)];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isTyping = "dialog, .menu[open], select, input:not([type=radio], [type=checkbox])";
    if (target.closest(isTyping) || isForControl(key, target)) return;
    const command = key === "?" ? "list_keys" : commandOf(event);
    const cell = cellUnderMouse() ?? cellUnder(target);
    if (command in onCell && (cell || (target === document.body && game().over))) {
      // Play has gone back to the board, so from now on Enter goes there too.
      if (!cellUnder(target)) target.blur();
      if (!(restartIfOver(command, event) || repeat)) onCell[command](cell ?? currentCell());
    } else if (command in inGame) {
      if (!repeat) inGame[command](shiftKey);
    } else if (command in READING_COMMANDS) {
      if (!repeat || command === "next_number") read(command, cell ?? currentCell(), shiftKey);
    } else if (target === document.body && command in STEPS) {
      currentCell().focus();
    } else {
      return;
    }
    event.preventDefault();
  });
}
