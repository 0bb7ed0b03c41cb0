// Which move each gesture stands for, given the settings and the dig/flag switch.

import { isOpen } from "./cells.js";
import { recall, remember } from "./storage.js";

const settings = () => document.getElementById("game").dataset;
const flagSide = () => document.querySelector('#switch [value="flag"]');

// Where the switch is not shown, it must not change what a click does.
const isFlagMode = () =>
  flagSide().checked && getComputedStyle(flagSide().closest("#switch")).display !== "none";

export function restoreSwitch() {
  const side = recall("localStorage", "flag-mode") ? "flag" : "reveal";
  document.querySelector(`#switch [value="${side}"]`).checked = true;
}

document.addEventListener("change", ({ target }) => {
  if (target.closest("#switch")) remember("localStorage", "flag-mode", flagSide().checked);
});

export function makeHands(send) {
  const move = (kind) => (cell) => send(`${kind}:${cell.value}`);
  const [reveal, flag, chord] = ["reveal", "flag", "chord"].map(move);
  const onCovered = (covered) => (cell) => (isOpen(cell) ? chord : covered())(cell);
  const clickChords = () => "clickChords" in settings();
  const tap = onCovered(() => (isFlagMode() ? flag : reveal));
  return {
    flag,
    chord,
    tap,
    hold: onCovered(() => (isFlagMode() ? reveal : flag)),
    open: onCovered(() => reveal),
    click: (cell) => (isOpen(cell) && !clickChords() ? reveal : tap)(cell),
    clickChords,
    holdTime: () => Number(settings().holdTime),
  };
}
