// The curtain over a paused board. It falls at once, and lifts when there are cells to show.

import { currentCell } from "../input/focus.js";
import { byId } from "./cells.js";

// "paused", "resuming", or undefined for a board in view.
export function coverFor(status, pending) {
  const asked = pending.findLast((action) => action === "pause" || action === "resume");
  if (status === "paused") return asked === "resume" ? "resuming" : "paused";
  // A reveal that is on its way will have started the game by the time that a pause arrives.
  const mayRun = status === "playing" || pending.some((action) => action.startsWith("reveal"));
  return asked === "pause" && mayRun && !["won", "lost"].includes(status) ? "paused" : undefined;
}

export function drawCover(game, cover) {
  const [pause, pressed] = [byId("pause"), String(Boolean(cover))];
  if (pause && pause.ariaPressed !== pressed) pause.ariaPressed = pressed;
  if (game.dataset.covered === cover) return;
  // Whichever of the two has the focus is about to vanish.
  const hadFocus = document.activeElement.closest(".well");
  if (cover) game.dataset.covered = cover;
  else delete game.dataset.covered;
  if (hadFocus) (cover ? byId("resume") : currentCell()).focus({ preventScroll: true });
}
