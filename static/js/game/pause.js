// The curtain over a paused board. It appears at once, and goes when the server has sent the cells.

import { isOver } from "../board/cells.js";
import { byId } from "../dom.js";
import { currentCell } from "../input/focus.js";

// Returns "paused" or "resuming" if the board should be hidden, and otherwise undefined. It goes by
// the game's status and by the `pending` actions, which the server has not answered yet.
export function pauseState(status, pending) {
  const asked = pending.findLast((action) => action === "pause" || action === "resume");
  if (status === "paused") return asked === "resume" ? "resuming" : "paused";
  // A reveal that is on its way will have started the game by the time that a pause arrives.
  const mayRun = status === "playing" || pending.some((action) => action.startsWith("reveal"));
  return asked === "pause" && mayRun && !isOver(status) ? "paused" : undefined;
}

// Marks Pause, Hint and Odds as pressed or unavailable, given the status and the `pauseState`. They
// are never `disabled`, so that they keep the focus and can say why they do nothing.
export function drawTools(status, pause) {
  const set = (id, name, value) => {
    const tool = byId(id);
    if (tool && tool[name] !== String(value)) tool[name] = value;
  };
  set("pause", "ariaPressed", Boolean(pause));
  set("pause", "ariaDisabled", status === "ready" && !pause);
  set("hint", "ariaDisabled", Boolean(pause));
  set("odds", "ariaDisabled", status === "ready" || Boolean(pause));
}

// Shows or hides the curtain on the element `game`, given the `pauseState`.
export function drawCurtain(game, pause) {
  if (game.dataset.covered === pause) return;
  // The board or the curtain is about to be hidden, so its focus must move to the other.
  const hadFocus = document.activeElement.closest(".well");
  if (pause) game.dataset.covered = pause;
  else delete game.dataset.covered;
  if (hadFocus) (pause ? byId("resume") : currentCell()).focus({ preventScroll: true });
}
