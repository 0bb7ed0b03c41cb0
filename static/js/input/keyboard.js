// The game's keys. Moving between cells is in focus.js.

import { cellUnder } from "../board/cells.js";
import { jumpToMark, jumpToUnfinishedNumber, readNeighbours, readPanel } from "../board/reading.js";
import { announce } from "../speech.js";
import { say } from "../words.js";
import { currentCell } from "./focus.js";

function click(id) {
  const button = document.getElementById(id);
  if (button) button.click();
  else announce(say("noTools"));
}

// On a layout without Latin letters, a key goes by its place.
function nameOf({ key, code }) {
  const isForeignLetter = /^[^\0-\x7f]$/.test(key) && code.startsWith("Key");
  return (isForeignLetter ? code.slice(3) : key).toLowerCase();
}

// `gestures` has `open(cell)` and `flag(cell)`.
export function listenToKeys(gestures) {
  const onCell = { enter: gestures.open, " ": gestures.open, f: gestures.flag };
  const inGame = {
    n: () => click("face"),
    f2: () => click("face"),
    p: () => click("pause"),
    h: () => click("hint"),
    o: () => click("odds"),
    a: () => readNeighbours(currentCell()),
    s: readPanel,
    j: (shift) => jumpToUnfinishedNumber(currentCell(), shift),
    m: (shift) => jumpToMark(currentCell(), shift),
    "?": () => document.getElementById("keys").showModal(),
  };

  document.addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !event.key) return;
    if (target.closest("#new-game, dialog, .masthead, input:not([type=radio])")) return;
    const [key, cell] = [nameOf(event), cellUnder(target)];
    if (cell && key in onCell) {
      if (!event.repeat) onCell[key](cell);
    } else if (key in inGame) {
      if (!event.repeat || key === "j") inGame[key](event.shiftKey);
    } else if (target === document.body && key.startsWith("arrow")) {
      currentCell().focus();
    } else {
      return;
    }
    event.preventDefault();
  });

  // Firefox clicks a button when Space is released, even if its press was cancelled.
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && cellUnder(event.target)) event.preventDefault();
  });
}
