// The mouse's recorded path in a replay.

import { byId } from "../dom.js";

const picture = byId("cursor");
const [whole, trail, ...tip] = picture?.children ?? [];
const points = whole?.getAttribute("points").split(" ");
let sum = 0;
const clocks = picture?.dataset.waits.split(" ").map((wait) => {
  sum += Number(wait);
  return sum;
});

// Returns how many points the cursor has reached when the game's clock reads this.
const reached = (clock) => clocks.findLastIndex((it) => it <= clock) + 1;

// Draws the cursor and its trail as they were at `clock` milliseconds, if the replay has a path.
export function showCursor(clock) {
  if (!picture) return;
  const first = Math.max(reached(clock - Number(picture.dataset.trail)) - 1, 0);
  const recent = points.slice(first, reached(clock));
  const here = recent.at(-1) ?? "";
  trail.setAttribute("points", recent.join(" "));
  for (const dot of tip) dot.setAttribute("points", `${here} ${here}`);
}
