// Steps through a replay. The server says what each step changed, and how each state looks.

import "../input/pinch.js";
import { cellUnder, placeOf } from "../board/cells.js";
import * as viewport from "../board/viewport.js";
import { byId, patchCell, patchContent } from "../dom.js";
import { makeOneTabStop, STEPS } from "../input/focus.js";
import { commandOf, keyOf } from "../input/keys.js";
import { fetchPage, oneAtATime } from "../net/live.js";
import { say } from "../words.js";
import { showCursor } from "./cursor.js";

const [replay, board, scrubber, play] = ["replay", "board", "scrubber", "play"].map(byId);
const source = byId("steps");
// A step is the clock, the mines left, the cell and the seat, then each changed cell and its state.
const steps = [[0, source.dataset.mines], ...JSON.parse(source.dataset.steps)];
const last = steps.length - 1;
const clockAt = (step) => steps[step][0];
const cells = [...byId("grid").querySelectorAll("button")];
const numbers = new Map(cells.map((cell, number) => [cell, number]));
const palette = (state) => source.content.getElementById(`state-${state}`);
const COVERED = source.content.querySelector("[data-state=hidden]").id.split("-")[1];

// On a shared board, each seat's colour, letter and nickname.
const badges = JSON.parse(source.dataset.badges);
// The first step opens the start cell, which no player did.
const badgeAt = (step) => (step > 1 ? badges[steps[step][3]] : undefined);

const states = cells.map(() => COVERED);
// For each step that has been made, its cells and their states before it.
const undoStack = [];
// The cells that may be drawn otherwise than `states` says.
const altered =
  "[data-mark], [data-odds], [data-letter], [aria-label*='%'], :not([data-state=hidden])";
let stale = new Set([...cells.keys()].filter((n) => cells[n].matches(altered)));
let at = 0;
let pointedAt = null;
let timer = null;
let addressTimer = null;
// The address's query says what to show: the move, the odds, and a step of a hint or a note.
let asked = new URLSearchParams(location.search);
// That query, while the server's advice for it has yet to be drawn.
let adviceDue = null;
// The moves on which the server has a note that the page does not hold.
const explained = JSON.parse(replay.dataset.explained);
// The page of a solution has no hints, odds or maps.
const hasAdvice = "studyUrl" in replay.dataset;
const isPlaying = () => play.getAttribute("aria-pressed") === "true";

// Fetches and draws a hint, the odds or an explanation, unless the player has moved on meanwhile.
const showAdvice = oneAtATime(async () => {
  const query = adviceDue;
  if (!query) return;
  const { page } = await fetchPage(`${replay.dataset.studyUrl}?${query}`);
  if (query !== adviceDue) return;
  adviceDue = null;
  if (!page?.getElementById("cells")) return byId("advice").replaceChildren(say("noServer"));
  for (const number of stale) draw(number);
  pointedAt?.classList.remove("pointed");
  patchContent(page.getElementById("advice"), byId("hint"));
  for (const cell of page.querySelectorAll("#cells button"))
    stale.add(numbers.get(patchCell(cell)));
  viewport.showMarks();
});

function updateAddress() {
  // Browsers allow only so many changes a second.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `?${asked}`), 100);
}

function ask(query) {
  asked = query;
  asked.set("step", at);
  updateAddress();
  if (!hasAdvice) return;
  byId("odds").classList.toggle("primary", asked.has("odds"));
  const isExplained = byId(`note-${at}`) || explained.includes(at + 1);
  const isWanted = asked.has("odds") || asked.has("hint") || (isExplained && !isPlaying());
  adviceDue = isWanted && at < last ? asked.toString() : null;
  showAdvice();
}

// Returns the part of the query that is kept from one move to the next.
const lastingQuery = () => new URLSearchParams(asked.has("odds") ? "odds=on" : "");

function draw(number, mark) {
  const [cell, look] = [cells[number], palette(states[number]).cloneNode(true)];
  const [row, column] = placeOf(cell).map((place) => place + 1);
  let name = mark ? say(`mark ${mark}`, { cell: look.ariaLabel }) : look.ariaLabel;
  const isFlag = badges[0] && look.dataset.state.endsWith("flag");
  const placed = (it, step) => step <= at && it[2] === number && it[4] === number;
  const by = badgeAt(isFlag ? steps.findLastIndex(placed) : steps[at][2] === number && at);
  if (by) {
    [look.dataset.colour, look.dataset.letter] = by;
    name = say("by", { cell: name, nickname: by[2] });
  }
  Object.assign(look, { id: cell.id, ariaLabel: say("label", { cell: name, row, column }) });
  if (mark) look.dataset.mark = mark;
  patchCell(look);
}

// Applies a flat list of cells and their new states, and returns such a list that undoes it.
function applyChanges(values) {
  const undo = [];
  for (let n = 0; n < values.length; n += 2) {
    undo.push(values[n], states[values[n]]);
    states[values[n]] = values[n + 1];
    stale.add(values[n]);
  }
  return undo;
}

function show(wanted, query = lastingQuery()) {
  const step = Math.min(Math.max(wanted, 0), last);
  for (; at < step; at += 1) undoStack.push(applyChanges(steps[at + 1].slice(4)));
  for (; at > step; at -= 1) applyChanges(undoStack.pop());

  // The note on a move is shown on the position before it.
  const note = byId(`note-${at}`);
  const marks = JSON.parse(note?.dataset.marks ?? "{}");
  const marked = Object.keys(marks).map(Number);
  if (badgeAt(at)) marked.push(steps[at][2]);
  for (const number of [...stale, ...marked]) draw(number, marks[number]);
  stale = new Set(marked);
  if (badges[0]) byId("mover").textContent = badgeAt(at)?.[2] ?? "";
  byId("advice").replaceChildren(note?.content.cloneNode(true) ?? "");

  pointedAt?.classList.remove("pointed");
  pointedAt = cells[steps[at][2]];
  if (!note) pointedAt?.classList.add("pointed");
  if (at === 1) viewport.showOpening();
  viewport.showMarks();
  if (pointedAt && !note) viewport.showCell(pointedAt);

  const status = at === last ? replay.dataset.result : "playing";
  board.dataset.status = status;
  byId("face").dataset.mood = status;
  byId("mines-left").textContent = steps[at][1];
  byId("clock").textContent = Math.floor(clockAt(at) / 1000);
  showCursor(clockAt(at));
  byId("at").textContent = at;
  for (const [id, target] of Object.entries(JUMPS)) {
    byId(id).ariaDisabled = Math.min(Math.max(target(), 0), last) === at;
  }
  scrubber.value = at;
  scrubber.setAttribute("aria-valuetext", say("step", { at, last }));
  if (hasAdvice) {
    byId("hint").ariaDisabled = at === last;
    byId("analyse").search = `step=${at}`;
  }
  Object.assign(byId("play-from") ?? {}, { value: at, disabled: at === last });
  byId("play-from")?.removeAttribute("aria-disabled");
  ask(query);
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
    showCursor(clock);
    timer = requestAnimationFrame(advance);
  };
  advance();
}

function goTo(step) {
  stop();
  show(step);
}

const toggle = () => (isPlaying() ? goTo(at) : start());

function useTool({ id, search }) {
  stop();
  if (id === "odds") return show(at, new URLSearchParams(asked.has("odds") ? "" : "odds=on"));
  if (id !== "hint") return ask(new URLSearchParams(search));
  // As in a game, Hint goes on to the next step.
  if (asked.has("hint") && byId("next-step")) return useTool(byId("next-step"));
  const query = lastingQuery();
  query.set("hint", 0);
  ask(query);
}

const JUMPS = {
  "to-first": () => 0,
  "step-back": () => at - 1,
  "step-on": () => at + 1,
  "to-last": () => last,
};
const KEYS = { Home: "to-first", left: "step-back", right: "step-on", End: "to-last" };

play.addEventListener("click", toggle);
scrubber.addEventListener("input", () => goTo(Number(scrubber.value)));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey) return;
  const step = link.dataset.step ?? JUMPS[link.id]?.();
  if (link.matches("#study a, [data-study]")) useTool(link);
  else if (step !== undefined) goTo(Number(step));
  else return;
  event.preventDefault();
  if (step === undefined || !link.closest("#review")) return;
  // A map would hide the marks of the moment that was asked for.
  byId("maps").querySelector("[value=none]").checked = true;
  window.scrollTo(0, 0);
});

// A map says most on the final board. On a small screen that is above the map's switch.
byId("maps")?.addEventListener("click", ({ target }) => {
  if (!target.matches("input") || target.value === "none") return;
  if (at === 0) goTo(last);
  if (!target.matches(":focus-visible")) window.scrollTo(0, 0);
});

document.addEventListener("keydown", (event) => {
  const [{ target }, key, command] = [event, keyOf(event), commandOf(event)];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const ownsArrows = cellUnder(target) || target.matches("input, select");
  const ownsSpace = target.matches("button, select") && !cellUnder(target);
  const jump = KEYS[command ?? key];
  if (key === "Space" && ownsSpace) return;
  if (hasAdvice && (command === "hint" || command === "odds")) useTool(byId(command));
  else if (jump && !ownsArrows) goTo(JUMPS[jump]());
  else if (command === "play_replay" || (key === "Space" && !(command in STEPS))) toggle();
  else return;
  event.preventDefault();
});

makeOneTabStop();
viewport.attach();
show(Number(replay.dataset.at), asked);
