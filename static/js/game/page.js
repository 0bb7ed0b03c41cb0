// Starts the game's page: joins the mouse, touch and keys to the open game, and goes on from one
// game to the next.

import "../every-page.js";
import "./menus.js";
import "./next-options.js";
import { boardState } from "../board/cells.js";
import { drawSoundButton } from "../board/sound.js";
import * as viewport from "../board/viewport.js";
import { byId } from "../dom.js";
import { currentCell, makeOneTabStop } from "../input/focus.js";
import { listenToBoard, restoreSwitch } from "../input/gestures.js";
import { listenToKeys } from "../input/keyboard.js";
import { isPressing } from "../input/stray-presses.js";
import { announce, currentNotice, say } from "../words.js";
import { isAwaitingGame, watchGameRequests } from "./game-requests.js";
import { OpenGame } from "./open-game.js";
import { restoreDetails } from "./result-details.js";

// A player who has made no move for this long is taken to have stopped.
export const BETWEEN_MOVES = 1500;
const CHECK_EVERY = 100;

const [navigationEntry] = performance.getEntriesByType("navigation");

const settingsPage = new BroadcastChannel("minesweeper settings");
let pageVersion = byId("game").dataset.pageVersion;

let game;

// Returns the `OpenGame` that is on screen.
export const currentGame = () => game;

// Returns whether the player is in the middle of a move, or made one within so many milliseconds.
export const isMoving = (within) =>
  isPressing() || game.awaitsAnswer || performance.now() - game.actedAt < within;

function start() {
  // htmx would do this a moment later, and a restart before then would load a whole page. It comes
  // first so that, if htmx has failed to load, the board stays a plain form.
  htmx.process(document.body);
  watchGameRequests(switchGame);
  const gestures = listenToBoard((move) => game.act(move));
  listenToKeys(gestures, currentGame);
  document.addEventListener("submit", useTool);
  document.addEventListener("visibilitychange", () => game.catchUp());
  window.addEventListener("online", () => game.catchUp());
  settingsPage.onmessage = () => game.catchUp();
  window.addEventListener("pagehide", () => {
    game.leave();
    viewport.savePosition(game.url);
  });
  // A page that the Back button brings out of the browser's memory may have old settings.
  window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  // A board that the player has begun on (see early-input.js) must not move under their hand.
  const keepsView = "touched" in document.documentElement.dataset;
  openGame(navigationEntry?.responseStart ?? performance.now(), { keepsView });
  document.documentElement.dataset.ready = "";
}

function openGame(receivedAt, { tabStopId, keepsView }) {
  makeOneTabStop(tabStopId);
  restoreSwitch();
  restoreDetails();
  drawSoundButton();
  viewport.attach({ restoresZoom: !keepsView });
  if (!keepsView) {
    if (!viewport.restorePosition(byId("game").dataset.url)) {
      viewport.centreCell(currentCell());
      if (!tabStopId) viewport.showOpening();
    }
    viewport.showMarks();
  }
  game = new OpenGame(receivedAt, reloadIfStale);
}

// The page is stale once the player's settings or the server's static files have changed.
function reloadIfStale(version) {
  if (version === pageVersion) return;
  pageVersion = version;
  reloadOnceStopped();
}

// A press that began on this page and ended on the next would be lost.
function reloadOnceStopped() {
  if (isMoving(BETWEEN_MOVES)) setTimeout(reloadOnceStopped, CHECK_EVERY);
  else location.reload();
}

function switchGame(receivedAt, gestures) {
  const [old, next] = [game.element.dataset, byId("game").dataset];
  const sameShape = old.rows === next.rows && old.cols === next.cols;
  // A move that was taken back leaves the player where they were.
  const goesOn = boardState().status !== "ready";
  game.close();
  history.replaceState(null, "", next.url);
  openGame(receivedAt, { tabStopId: sameShape && goesOn ? currentCell().id : null });
  currentCell().focus({ preventScroll: true });
  window.scrollTo(0, 0);
  const begun = say(goesOn ? "playOn" : "newGame", { caption: byId("caption").textContent });
  // A notice that comes with its live region is not spoken by itself.
  announce(`${begun} ${currentNotice()}`.trim());
  for (const gesture of sameShape ? gestures : []) gesture();
  reloadIfStale(next.pageVersion);
}

function useTool(event) {
  if (event.target.id !== "tools") return;
  event.preventDefault();
  if (isAwaitingGame()) return;
  const { id, value } = event.submitter;
  // Resume only ever resumes, however often it is pressed.
  if (id === "resume") game.act(value);
  else game.toggle(value);
}

// The front page shows the current game, which after a reload or Back may be a later one than this
// tab had open. The address stays as it is until then, since it is the one to bookmark or pass on.
const { url, home } = byId("game").dataset;
// A link to the address that is already open keeps its state too, but does mean the current game.
const opened = navigationEntry?.type !== "navigate" && history.state?.game;
if (opened && opened !== url) {
  location.replace(opened);
} else {
  if (location.pathname === home) history.replaceState({ game: url }, "");
  start();
}
