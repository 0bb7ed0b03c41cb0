// Lessons, puzzles and the analysis board, which work as plain forms and links. This script adds
// the game's gestures, and patches each next page onto the one on screen.

import { boardState, cellUnder } from "../board/cells.js";
import { isPlayable } from "../board/feedback.js";
import { READING_COMMANDS } from "../board/read-aloud.js";
import * as viewport from "../board/viewport.js";
import { byId, patch, patchCell } from "../dom.js";
import { currentCell, makeOneTabStop } from "../input/focus.js";
import { listenToBoard } from "../input/gestures.js";
import { commandOf, keyOf } from "../input/keys.js";
import { guardReplacedControls } from "../input/replaced-controls.js";
import { fetchPage } from "../net/live.js";
import { announce, notify, say } from "../words.js";

const BRUSH_KEYS = { Delete: "covered", Backspace: "covered" };
// A press this soon after an answer, or a rush's next puzzle, has appeared was meant for the task.
const UNSEEN_FOR = 400;

// Each request builds on the page before it, so they go one at a time.
let latest = Promise.resolve();
let followingLink = false;
let takesMovesAt = 0;
let shownAt = 0;
// Whether the right button has come up by itself since the last flag, which a 1.5 click forbids.
let hasLetGo = false;

const sideOfSwitch = () => document.querySelector("#switch :checked")?.value;
const adviceText = () => byId("advice").textContent.replace(/\s/g, "");
// Names the puzzle that a rush is asking. Other pages have no turns.
const turn = () => byId("board").elements.turn?.value;

function begin() {
  viewport.attach();
  makeOneTabStop();
  viewport.showOpening();
  viewport.showMarks();
  // A reload must show this puzzle again, and not the next.
  const { path } = byId("game").dataset;
  if (path) history.replaceState(null, "", path + location.search);
}

function patchSameBoard(page) {
  for (const cell of page.querySelectorAll("#board button")) patchCell(cell);
  for (const part of page.querySelectorAll("[data-part], #mines-left, #face")) patch(part);
  boardState().status = page.getElementById("board").dataset.status;
  viewport.showMarks();
}

function show(page, url) {
  const focused = document.activeElement;
  const [adviceBefore, turnBefore] = [adviceText(), turn()];
  // A missed puzzle that is due again can follow its own answer, and then starts afresh.
  const startsAgain = !isPlayable() && page.getElementById("board").dataset.status === "playing";
  const isSameBoard =
    page.getElementById("game").dataset.key === byId("game").dataset.key && !startsAgain;
  if (!isSameBoard) history.pushState(null, "", url);
  else if (url !== location.pathname + location.search) history.replaceState(null, "", url);
  if (isSameBoard) {
    patchSameBoard(page);
  } else {
    const side = sideOfSwitch();
    for (const id of ["game", "below"]) byId(id).replaceWith(page.getElementById(id));
    const sameSide = document.querySelector(`#switch [value="${side}"]`);
    if (sameSide) sameSide.checked = true;
    document.title = page.title;
    begin();
  }
  shownAt = performance.now();
  if (turn() !== turnBefore) takesMovesAt = shownAt + UNSEEN_FOR;
  if (!focused.isConnected) {
    const onward = !isPlayable() && (byId("next-step") ?? byId("go-on"));
    ((isSameBoard && byId(focused.id)) || onward || currentCell()).focus({ preventScroll: true });
  }
  notify("");
  const spoken = byId("advice").cloneNode(true);
  for (const button of spoken.querySelectorAll(".button")) button.remove();
  // A right move that is not the task's last leaves the words as they were.
  const cell = adviceText() === adviceBefore && cellUnder(focused);
  announce(cell ? cell.ariaLabel : spoken.textContent);
}

async function load(url, options) {
  const { response, page } = await fetchPage(url, options);
  if (response?.status === 200 && page.getElementById("game")) {
    return show(page, response.headers.get("Content-Location") ?? response.url);
  }
  notify(page?.querySelector("[role=alert]")?.textContent ?? say("noServer"));
}

function post(fields) {
  if (performance.now() < takesMovesAt) return;
  const [board, meantFor] = [byId("board"), turn()];
  latest = latest.then(() => {
    if (board !== byId("board") || meantFor !== turn() || !isPlayable()) return;
    const body = new URLSearchParams(new FormData(board));
    for (const [name, value] of Object.entries(fields)) if (value) body.set(name, value);
    return load(board.getAttribute("action"), { method: "POST", body });
  });
}

function send(action) {
  const [move, cell] = action.split(":");
  const brush = document.querySelector("#brushes :checked")?.value;
  if (move === "flag") hasLetGo = false;
  post({ move, cell, brush, side: sideOfSwitch(), let_go: hasLetGo && move === "chord" });
}

function goOn({ timeStamp }) {
  if (timeStamp >= shownAt + UNSEEN_FOR) byId("go-on")?.click();
}

const gestures = listenToBoard(send);
guardReplacedControls();

// This comes after the board's own listener, so a release that chords is not yet counted.
document.addEventListener("mouseup", ({ button }) => {
  hasLetGo ||= button === 2;
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-study], #give-up");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!link.href) return post({ [link.name]: link.value });
  if (followingLink) return;
  followingLink = true;
  latest = latest.then(async () => {
    await load(link.href);
    followingLink = false;
  });
});

document.addEventListener("keydown", (event) => {
  const [cell, key] = [cellUnder(event.target), keyOf(event)];
  if (!cell || event.ctrlKey || event.metaKey || event.altKey) return;
  const brush = byId("brushes") && (/^[0-8]$/.test(key) ? key : BRUSH_KEYS[key]);
  const actions = {
    ...READING_COMMANDS,
    reveal: isPlayable() ? gestures.click : () => goOn(event),
    flag: gestures.flag,
    read_panel: () =>
      announce(
        [...document.querySelectorAll(".display")]
          .map((it) => say("display", { name: it.ariaLabel, summary: it.textContent }))
          .reduce((first, second) => say("list", { first, second })),
      ),
    hint: () => (byId("next-step") ?? byId("hint") ?? byId("give-up"))?.click(),
  };
  const action = brush ? () => post({ cell: cell.value, brush }) : actions[commandOf(event)];
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action(cell, event.shiftKey);
});

// The analysis board's other forms load a new page, which should start with the same brush.
document.addEventListener("formdata", ({ formData }) => {
  const brush = document.querySelector("#brushes :checked");
  if (brush) formData.set("brush", brush.value);
});

window.addEventListener("popstate", () => location.reload());
begin();
document.documentElement.dataset.ready = "";
