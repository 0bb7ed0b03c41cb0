// Shows the server's answer to a move.

import { boardState, isOver } from "../board/cells.js";
import { playEndingEffects, playMoveEffects } from "../board/effects.js";
import { patchBoard } from "../board/patch-board.js";
import { showMarks, showOpening } from "../board/viewport.js";
import { byId, patch } from "../dom.js";
import { isPressing } from "../input/stray-presses.js";
import { announce, notify } from "../words.js";
import { restoreDetails } from "./result-details.js";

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
