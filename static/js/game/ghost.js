// Moves the bar of the game that the player races against, in step with the game's clock.

import { byId } from "../dom.js";
import { announce } from "../words.js";

// Draws the bar as of a reading of the running clock, and returns the milliseconds until it next
// changes. That is infinite if it never will, or the game has no such bar.
export function drawGhost(reading) {
  const ghost = byId("ghost");
  if (!ghost) return Number.POSITIVE_INFINITY;
  const { times, endsAt, result, said } = ghost.dataset;
  const steps = times.split(" ").filter(Boolean).map(Number);
  const bar = byId("ghost-bar");
  bar.querySelector("progress").value = steps.filter((at) => at <= reading).length;
  if (reading < endsAt) return (steps.find((at) => at > reading) ?? endsAt) - reading;
  bar.dataset.status = result;
  if (said) announce(said);
  delete ghost.dataset.said;
  return Number.POSITIVE_INFINITY;
}
