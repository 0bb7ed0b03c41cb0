// Decides which move each gesture stands for, given the settings and the Reveal/Flag switch.

import "./pinch.js";
import { isOpen } from "../board/cells.js";
import { isPlayable } from "../board/feedback.js";
import { notePlayed } from "../board/viewport.js";
import { byId } from "../dom.js";
import { isAwaitingGame, runWhenReady } from "../game/game-requests.js";
import { recall, remember } from "../storage.js";
import { listenToMouse } from "./mouse.js";
import { stopStrayPresses } from "./stray-presses.js";
import { listenToTouch } from "./touch.js";

const settings = () => byId("game").dataset;
const flagSide = () => document.querySelector('#switch [value="flag"]');

// Where the switch is not shown, it must not change what a click does.
const isFlagMode = () =>
  flagSide()?.checked && getComputedStyle(flagSide().closest("#switch")).display !== "none";

// Sets the Reveal/Flag switch to the side that the player last chose in this browser.
export function restoreSwitch() {
  const side = recall("localStorage", "flag-mode") ? "flag" : "reveal";
  document.querySelector(`#switch [value="${side}"]`).checked = true;
}

document.addEventListener("change", ({ target }) => {
  const isInGame = target.closest("#game[data-url] #switch");
  if (isInGame) remember("localStorage", "flag-mode", flagSide().checked);
});

// Makes the mouse and touch play the board, by calling `send` with a move such as "flag:ROW,COL".
// Returns the gestures for keys to use, each of which takes a cell.
export function listenToBoard(send) {
  const clickChords = () => "clickChords" in settings();
  const gesture = (choose) => (target) =>
    runWhenReady(() => {
      const cell = byId(target.id);
      if (!cell) return;
      notePlayed(cell);
      send(`${choose(cell)}:${cell.value}`);
    });
  const chordOr = (cell, move) => (isOpen(cell) ? "chord" : move);
  const tap = (cell) => chordOr(cell, isFlagMode() ? "flag" : "reveal");
  const gestures = {
    flag: gesture(() => "flag"),
    chord: gesture(() => "chord"),
    tap: gesture(tap),
    hold: gesture((cell) => chordOr(cell, isFlagMode() ? "reveal" : "flag")),
    open: gesture((cell) => chordOr(cell, "reveal")),
    click: gesture((cell) => (isOpen(cell) && !clickChords() ? "reveal" : tap(cell))),
    shiftClick: gesture((cell) => chordOr(cell, "flag")),
    clickChords,
    // A press that begins on a finished board must not end on the next one.
    acceptsMoves: () => isPlayable() || isAwaitingGame(),
    holdTime: () => Number(settings().holdTime),
  };
  stopStrayPresses();
  listenToMouse(gestures);
  listenToTouch(gestures);
  return gestures;
}
