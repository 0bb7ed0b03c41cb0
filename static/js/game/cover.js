// The curtain over a paused board. It falls at once, and lifts when there are cells to show.

import { byId, isOver } from "../board/cells.js";
import { currentCell } from "../input/focus.js";

// "paused", "resuming", or undefined for a board in view.
export function coverFor(status, pending) {
  const asked = pending.findLast((action) => action === "pause" || action === "resume");
  if (status === "paused") return asked === "resume" ? "resuming" : "paused";
  // A reveal that is on its way will have started the game by the time that a pause arrives.
  const mayRun = status === "playing" || pending.some((action) => action.startsWith("reveal"));
  return asked === "pause" && mayRun && !isOver(status) ? "paused" : undefined;
}

// A tool that can do nothing keeps its place and its focus, and says why when it is pressed.
export function drawTools(status, cover) {
  const set = (id, name, value) => {
    const tool = byId(id);
    if (tool && tool[name] !== String(value)) tool[name] = value;
  };
  set("pause", "ariaPressed", Boolean(cover));
  set("pause", "ariaDisabled", status === "ready" && !cover);
  set("hint", "ariaDisabled", Boolean(cover));
  set("odds", "ariaDisabled", status === "ready" || Boolean(cover));
}

export function drawCover(game, cover) {
  if (game.dataset.covered === cover) return;
  // Whichever of the two has the focus is about to vanish.
  const hadFocus = document.activeElement.closest(".well");
  if (cover) game.dataset.covered = cover;
  else delete game.dataset.covered;
  if (hadFocus) (cover ? byId("resume") : currentCell()).focus({ preventScroll: true });
}
