// The sounds and animations that go with a change on the board.

import { byId } from "../dom.js";
import { isOpen, placeOf } from "./cells.js";
import { playSound } from "./sound.js";

// With more cells than these, animating each one would be too slow.
const MOST_FADED = 200;
const MOST_IN_ENDING = 400;
const COLOURS = ["#ff5d5d", "#ffc83d", "#3ecf8e", "#4aa8ff", "#c77dff"];
const GOLD = ["#ffc83d", "#ffe08a", "#e0a800"];

const between = (least, most) => least + Math.random() * (most - least);

// Plays the sound for the cells that a move has changed, and fades them in if there are several.
export function playMoveEffects(changed) {
  if (changed.length > 1 && changed.length <= MOST_FADED) {
    for (const cell of changed) cell.classList.add("fresh");
  }
  if (changed.some(isOpen)) playSound(changed.length > 8 ? "opening" : "reveal");
  else if (changed.length) playSound(changed[0].dataset.state === "flag" ? "flag" : "unflag");
}

// Plays the sound and animation of a won or lost game, with confetti for a win. The animation
// spreads out from the mine that was hit, or else from the first of the `changed` cells.
export function playEndingEffects(status, changed) {
  const [grid, best] = [byId("grid"), byId("banner").classList.contains("best")];
  playSound(best ? "best" : status);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [row, col] = placeOf(
    grid.querySelector('[data-state="exploded"]') ?? changed[0] ?? byId("cell-0-0"),
  );
  const cells = [...grid.querySelectorAll(`[data-state="${status === "won" ? "flag" : "mine"}"]`)];
  const distances = cells.map(placeOf).map(([r, c]) => Math.hypot(r - row, c - col));
  const [farthest, first] = [Math.max(...distances, 1), status === "won" ? 0 : 300];
  const animated = cells.length > MOST_IN_ENDING ? [] : cells;
  animated.forEach((cell, n) => {
    cell.style.setProperty("--wait", `${first + (450 * distances[n]) / farthest}ms`);
    cell.classList.add("ending");
  });
  if (status === "won") throwConfetti(best ? 110 : 40, best ? [...GOLD, ...COLOURS] : COLOURS);
}

function throwConfetti(pieces, colours) {
  const { x, y, width } = byId("face").getBoundingClientRect();
  // The confetti goes inside the game, so that starting another game clears it away.
  const layer = byId("game").appendChild(document.createElement("div"));
  layer.className = "confetti";
  const reach = Math.min(innerWidth / 2, 120 + 4 * pieces);
  for (let n = 0; n < pieces; n += 1) {
    const piece = layer.appendChild(document.createElement("i"));
    const background = colours[n % colours.length];
    Object.assign(piece.style, {
      left: `${x + width / 2}px`,
      top: `${y + width / 2}px`,
      background,
    });
    const [across, up, spin] = [between(-reach, reach), between(-110, 90), between(-720, 720)];
    const flight = [
      { translate: "0 0", easing: "ease-out" },
      { translate: `${across * 0.75}px ${up}px`, opacity: 1, offset: 0.3, easing: "ease-in" },
      { translate: `${across}px ${up + between(200, 420)}px`, rotate: `${spin}deg`, opacity: 0 },
    ];
    piece.animate(flight, { duration: between(900, 1500), fill: "forwards" });
  }
  setTimeout(() => layer.remove(), 1500);
}
