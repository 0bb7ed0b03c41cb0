// Shows the server's answer to a move.

import { boardState, isOver } from "../board/cells.js";
import { playEndingEffects, playMoveEffects } from "../board/effects.js";
import { byId, patch, patchCell } from "../dom.js";
import { announce, notify } from "../words.js";

// Returns the cells whose state changed, and whether any that was sent has or had a mark.
function patchBoard(rendered) {
  const [state, { status, version }] = [boardState(), rendered.dataset];
  state.version = version;
  if (state.status !== status) state.status = status;
  const changed = [];
  let marks = false;
  for (const sent of rendered.querySelectorAll("button")) {
    const cell = byId(sent.id);
    if (cell.dataset.state !== sent.dataset.state) changed.push(cell);
    if (cell.dataset.mark || sent.dataset.mark) marks = true;
    patchCell(sent);
  }
  return { changed, marks };
}

// Adds the htmx swap style "patch", which patches each element of a move's answer onto the page and
// plays the move's effects. It calls `onMarks()` when a hint or a verdict has come or gone.
export function registerPatchSwap(onMarks) {
  htmx.registerExtension("patch", {
    handle_swap(style, _target, answer) {
      if (style !== "patch") return false;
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
      const { status } = boardState();
      const ends = status !== before && isOver(status);
      if (board.marks || ends) onMarks();
      if (ends) playEndingEffects(status, board.changed);
      else if (before !== "paused" && status !== "paused") playMoveEffects(board.changed);
      // htmx sets up the forms in the elements that are returned.
      return !hadBanner && banner.childElementCount ? [banner] : [];
    },
  });
}
