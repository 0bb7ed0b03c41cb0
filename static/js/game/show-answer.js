// Shows the server's answer to a move.

import { boardState, isOver } from "../board/cells.js";
import { playEndingEffects, playMoveEffects } from "../board/effects.js";
import { showMarks, showOpening } from "../board/viewport.js";
import { byId, patch, patchCell, specialCells } from "../dom.js";
import { isPressing } from "../input/stray-presses.js";
import { announce, notify, say } from "../words.js";
import { restoreDetails } from "./result-details.js";

// Returns the cells whose state changed, and whether any that was sent has or had a mark.
function patchBoard(rendered) {
  const [state, { status, version }] = [boardState(), rendered.dataset];
  state.version = version;
  if (state.status !== status) state.status = status;
  const changed = [];
  let marks = rendered.querySelector("[data-mark]") !== null;
  const patchOne = (sent, cell) => {
    if (cell.getAttribute("data-state") !== sent.getAttribute("data-state")) changed.push(cell);
    marks ||= cell.hasAttribute("data-mark");
    patchCell(sent, cell);
  };
  for (const sent of rendered.querySelectorAll("button[id]")) patchOne(sent, byId(sent.id));
  const shared = rendered.querySelectorAll("[data-runs]");
  const special = new Set(shared.length ? specialCells() : []);
  // An opening has hundreds of these, so only one that has a mark, odds or a badge to lose gets the
  // whole patch.
  for (const sent of shared) {
    const [look, text] = [sent.dataset.state, sent.textContent];
    forEachInRuns(sent, (cell, label) => {
      if (special.has(cell)) patchOne(sent, cell);
      else if (cell.getAttribute("data-state") !== look) changed.push(cell);
      cell.setAttribute("data-state", look);
      cell.setAttribute("aria-label", label);
      if (text || cell.firstChild) cell.textContent = text;
    });
  }
  return { changed, marks };
}

// Calls `draw(cell, label)` for each cell that a shared button stands for.
function forEachInRuns(sent, draw) {
  const rows = byId("grid").children;
  const label = say("label", { cell: sent.ariaLabel, row: "{row}", column: "{column}" });
  for (const [row, first, last] of JSON.parse(sent.dataset.runs)) {
    const cells = rows[row].getElementsByTagName("button");
    const [before, after] = label.replace("{row}", row + 1).split("{column}");
    for (let col = first; col <= last; col += 1) draw(cells[col], before + (col + 1) + after);
  }
}

// Patches each element of a move's answer onto the page, and plays the move's effects.
export function showAnswer(answer) {
  const [before, banner] = [boardState().status, byId("banner")];
  // A finished game's banner is drawn only once, since the player may be typing in it.
  const hadBanner = banner.childElementCount > 0;
  let board;
  for (const rendered of answer.children) {
    if (rendered.id === "board") board = patchBoard(rendered);
    else if (rendered.id === "said") announce(rendered.textContent);
    else if (rendered.id === "problem") notify(rendered.textContent);
    else if (rendered.id !== "banner" || !hadBanner) patch(rendered, byId("hint"));
  }
  if (!hadBanner && banner.childElementCount) restoreDetails();
  const { status } = boardState();
  const ends = status !== before && isOver(status);
  // The board must not move under a press.
  if (before === "ready" && status === "playing" && !isPressing()) showOpening();
  if (board.marks || ends) showMarks();
  if (ends) playEndingEffects(status, board.changed);
  else if (before !== "paused" && status !== "paused") playMoveEffects(board.changed);
  if (!hadBanner && banner.childElementCount) htmx.process(banner);
}
