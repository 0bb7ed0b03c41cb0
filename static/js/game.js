// Joins the game page's parts, and follows one game after another through it.

import "./menu.js";
import "./patch.js";
import { boardState } from "./board.js";
import { setClock } from "./clock.js";
import { showPending } from "./feedback.js";
import { currentCell, makeOneTabStop } from "./focus.js";
import { makeHands, restoreSwitch } from "./hands.js";
import { listenToKeys } from "./keyboard.js";
import { listenToMouse } from "./mouse.js";
import { isFromGame, Outbox, problemOf } from "./outbox.js";
import { announce, notify, withdraw } from "./speech.js";
import { recall, remember } from "./storage.js";
import { listenToTouch } from "./touch.js";
import { centre, watchEdges } from "./viewport.js";

const SLOW_START = "Waiting for the server to start a new game…";
const NO_START = "The server cannot be reached, so no new game was started.";
const OPPOSITES = [
  ["pause", "resume"],
  ["show-odds", "hide-odds"],
];

const otherTabs = new BroadcastChannel("minesweeper");

let game;
let state;
let outbox;
// Gestures made while a new game is on its way. They are meant for that game.
let early = null;
let awaited = null;

const isOver = () => ["won", "lost"].includes(state.status);
// A game with a reveal on its way may be running by the time that a pause arrives.
const mayRun = () => !isOver() && (state.status !== "ready" || outbox.moves.length > 0);

function send(move) {
  if (isOver()) return;
  if (!outbox.moves.length) notify("");
  outbox.add(move);
}

function takeUp(tabStopId) {
  game = document.getElementById("game");
  state = boardState();
  const [mine, url, board] = [state, game.dataset.url, document.getElementById("board")];
  let told = state.version;
  const listener = {
    onChange(moves) {
      if (mine === state) showPending(moves);
      if (told === mine.version) return;
      told = mine.version;
      otherTabs.postMessage({ url, version: Number(told) });
    },
    onRefusal: (sentence) => mine === state && fetchAfresh(sentence),
  };
  outbox = new Outbox(board, listener, recall("sessionStorage", url) ?? undefined);
  remember("sessionStorage", url, null);
  makeOneTabStop(board, tabStopId);
  restoreSwitch();
  setClock();
  watchEdges(board);
  centre(currentCell());
  showPending(outbox.moves);
  if (mayRun()) outbox.add("back");
  if (document.hidden) leave();
}

function leave() {
  if (mayRun() && outbox.moves.at(-1) !== "away") outbox.add("away");
}

let fetching = false;

async function fetchAfresh(sentence) {
  if (fetching) return;
  fetching = true;
  const old = game;
  // If the game itself is gone, the front page deals another.
  for (const url of [old.dataset.url, old.dataset.home]) {
    if (old === game) await htmx.ajax("GET", url, { target: old, swap: "outerHTML" });
  }
  fetching = false;
  notify(old === game ? sentence : `${sentence} The board has been loaded afresh.`);
}

function switchGame() {
  const [old, next] = [game.dataset, document.getElementById("game").dataset];
  const sameShape = old.rows === next.rows && old.cols === next.cols;
  const gestures = early ?? [];
  early = null;
  if (old.url !== next.url) leave();
  // A move that was taken back leaves the player where they were.
  const goesOn = boardState().status !== "ready";
  takeUp(sameShape && goesOn ? currentCell().id : null);
  history.replaceState(null, "", next.url);
  currentCell().focus({ preventScroll: true });
  window.scrollTo(0, 0);
  announce(
    `${goesOn ? "Play on" : "New game"}. ${document.getElementById("caption").textContent}.`,
  );
  for (const gesture of sameShape ? gestures : []) gesture();
}

// The requests below start a game or fetch one. Moves have their own handling, in the outbox.
const isForGame = ({ detail }) => detail.ctx?.target?.id === "game";

document.addEventListener("htmx:before:request", (event) => {
  if (!isForGame(event)) return;
  awaited = event.detail.ctx;
  early ??= [];
  setTimeout((ctx) => early && ctx === awaited && notify(SLOW_START), 1500, awaited);
});

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (!isForGame(event) || isFromGame(ctx) || ctx.hx.retarget) return;
  event.preventDefault();
  notify(problemOf(ctx) ?? `The server could not start a game (error ${ctx.response.status}).`);
});

document.addEventListener("htmx:error", (event) => {
  if (isForGame(event)) notify(NO_START);
});

document.addEventListener("htmx:after:settle", ({ target }) => {
  if (target.id === "game") switchGame();
});

document.addEventListener("htmx:finally:request", ({ detail }) => {
  if (detail.ctx !== awaited) return;
  early = null;
  withdraw(SLOW_START);
});

document.addEventListener("submit", (event) => {
  if (event.target.id !== "tools") return;
  event.preventDefault();
  // This button is about to vanish.
  if (event.submitter.id === "resume") currentCell().focus({ preventScroll: true });
  // A button shows the server's last word, which a press still on its way may be about to undo.
  const move = event.submitter.value;
  const pair = OPPOSITES.find((moves) => moves.includes(move)) ?? [];
  const pending = outbox.moves.findLast((it) => pair.includes(it));
  if (!early) send(pending ? pair.find((it) => it !== pending) : move);
});

document.addEventListener("visibilitychange", () => {
  if (document.hidden) leave();
  else if (mayRun()) outbox.add("back");
  else if (!isOver()) outbox.send();
});

window.addEventListener("pagehide", () => {
  leave();
  remember("sessionStorage", game.dataset.url, outbox.owed);
});

// A page that the Back button brings out of the browser's memory may have old settings.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

window.addEventListener("online", () => {
  withdraw(NO_START);
  if (outbox.moves.length) outbox.send();
});

otherTabs.addEventListener("message", ({ data }) => {
  const isAhead = data.url === game.dataset.url && data.version > Number(state.version);
  if (isAhead && !document.hidden) outbox.send();
});

const hands = makeHands(send, (gesture) => (early ? early.push(gesture) : gesture()));
listenToMouse(hands);
listenToTouch(hands);
listenToKeys(hands);
// htmx would get to this a moment later, and a restart before then would load a whole page.
htmx.process(document.body);
takeUp();
