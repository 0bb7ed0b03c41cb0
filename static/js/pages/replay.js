// Steps through a replay. The server rendered each step's cells; this only copies them in.

import { byId, cellUnder, redraw } from "../board/cells.js";
import { Viewport } from "../board/viewport.js";
import { makeOneTabStop } from "../input/focus.js";
import { listenToPinch } from "../input/pinch.js";
import { say } from "../words.js";

const [replay, board, scrubber, play] = ["replay", "board", "scrubber", "play"].map(byId);
const viewport = new Viewport(location.pathname);
const frames = [...byId("frames").children];
const last = frames.length - 1;
const cellsOf = (template) => [...template.content.querySelectorAll("button")];
const clockAt = (step) => Number(frames[step].dataset.clock);

// For each step that has been made, the cells as they were before it.
const before = [];
let at = 0;
let unmarked = [];
let pointedAt = null;
let timer = null;

// Draw cells, and return what undoes that.
function draw(cells) {
  const were = cells.map((cell) => byId(cell.id).cloneNode(true));
  cells.forEach(redraw);
  return were;
}

function show(wanted) {
  const step = Math.min(Math.max(wanted, 0), last);
  unmarked.forEach(redraw);
  for (; at < step; at += 1) before.push(draw(cellsOf(frames[at + 1])));
  for (; at > step; at -= 1) before.pop().forEach(redraw);

  // The note on a move is shown on the position before it.
  const note = frames[at + 1]?.content.querySelector("template");
  unmarked = note ? draw(cellsOf(note)) : [];
  const words = note?.content.querySelector("p").cloneNode(true).childNodes ?? [];
  byId("advice").replaceChildren(...words);

  pointedAt?.classList.remove("pointed");
  pointedAt = byId(frames[note ? at + 1 : at].dataset.cell);
  if (!note) pointedAt?.classList.add("pointed");
  viewport.showMarks();
  if (pointedAt && !note) viewport.show(pointedAt);

  const status = at === last ? replay.dataset.result : "playing";
  board.dataset.status = status;
  byId("face").dataset.mood = status;
  byId("mines-left").textContent = frames[at].dataset.minesLeft;
  byId("clock").textContent = Math.floor(clockAt(at) / 1000);
  byId("at").textContent = at;
  for (const [id, target] of Object.entries(JUMPS)) {
    byId(id).ariaDisabled = Math.min(Math.max(target(), 0), last) === at;
  }
  scrubber.value = at;
  scrubber.setAttribute("aria-valuetext", say("step", { at, last }));
}

function stop() {
  cancelAnimationFrame(timer);
  play.setAttribute("aria-pressed", "false");
}

function start() {
  if (at === last) show(0);
  play.setAttribute("aria-pressed", "true");
  let [clock, previous] = [clockAt(at), performance.now()];
  const advance = () => {
    const now = performance.now();
    clock += (now - previous) * Number(byId("speed").value);
    previous = now;
    let step = at;
    while (step < last && clockAt(step + 1) <= clock) step += 1;
    if (step !== at) show(step);
    if (at === last) return stop();
    byId("clock").textContent = Math.floor(clock / 1000);
    timer = requestAnimationFrame(advance);
  };
  advance();
}

function goTo(step) {
  stop();
  show(step);
}

const toggle = () => (play.getAttribute("aria-pressed") === "true" ? stop() : start());
const JUMPS = {
  "to-first": () => 0,
  "step-back": () => at - 1,
  "step-on": () => at + 1,
  "to-last": () => last,
};
const KEYS = { Home: "to-first", ArrowLeft: "step-back", ArrowRight: "step-on", End: "to-last" };

play.addEventListener("click", toggle);
scrubber.addEventListener("input", () => goTo(Number(scrubber.value)));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || !(link.id in JUMPS || link.dataset.step) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goTo(link.dataset.step ? Number(link.dataset.step) : JUMPS[link.id]());
  if (link.closest("#review")) window.scrollTo(0, 0);
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const ownsArrows = cellUnder(target) || target.matches("input, select");
  const ownsSpace = target.matches("button, select") && !cellUnder(target);
  if (key === "k" || (key === " " && !ownsSpace)) toggle();
  else if (key in KEYS && !ownsArrows) goTo(JUMPS[KEYS[key]]());
  else return;
  event.preventDefault();
});

makeOneTabStop(board);
listenToPinch(() => viewport);
cellsOf(frames[0]).forEach(redraw);
show(Number(replay.dataset.at));
