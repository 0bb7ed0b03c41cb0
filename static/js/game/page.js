// Starts the game's page.

import "./menus.js";
import "./switches.js";
import { boardState } from "../board/cells.js";
import { drawSoundButton } from "../board/sound.js";
import { Viewport } from "../board/viewport.js";
import { byId } from "../dom.js";
import { currentCell, makeOneTabStop } from "../input/focus.js";
import { makeGestures, restoreSwitch } from "../input/gestures.js";
import { listenToKeys } from "../input/keyboard.js";
import { listenToMouse } from "../input/mouse.js";
import { listenToPinch } from "../input/pinch.js";
import { stopStrayPresses } from "../input/stray-presses.js";
import { listenToTouch } from "../input/touch.js";
import { announce, say } from "../words.js";
import { GameRequests } from "./game-requests.js";
import { OpenGame } from "./open-game.js";
import { registerPatchSwap } from "./show-answer.js";

const [navigationEntry] = performance.getEntriesByType("navigation");

// Joins the mouse, touch and keys to the open game, and goes on from one game to the next.
class GamePage {
  #requests = new GameRequests((early) => this.#switchGame(early));
  #game;
  #viewport;
  #pageVersion = byId("game").dataset.pageVersion;
  #settingsPage = new BroadcastChannel("minesweeper settings");

  constructor() {
    const gestures = makeGestures((move) => this.#game.act(move), this.#requests);
    registerPatchSwap(() => this.#viewport.showMarks());
    stopStrayPresses();
    listenToPinch(() => this.#viewport);
    listenToMouse(gestures);
    listenToTouch(gestures);
    listenToKeys(gestures, () => this.#game, this.#requests);
    document.addEventListener("submit", (event) => this.#useTool(event));
    document.addEventListener("visibilitychange", () => this.#game.catchUp());
    window.addEventListener("online", () => this.#game.catchUp());
    this.#settingsPage.onmessage = () => this.#game.catchUp();
    window.addEventListener("pagehide", () => {
      this.#game.leave();
      this.#viewport.savePosition();
    });
    // A page that the Back button brings out of the browser's memory may have old settings.
    window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    // htmx would do this a moment later, and a restart before then would load a whole page.
    htmx.process(document.body);
    this.#open(navigationEntry?.responseStart ?? performance.now());
    document.documentElement.dataset.ready = "";
  }

  // Returns the `OpenGame` that is on screen.
  get game() {
    return this.#game;
  }

  #open(receivedAt, tabStopId) {
    makeOneTabStop(tabStopId);
    restoreSwitch();
    drawSoundButton();
    this.#viewport = new Viewport(byId("game").dataset.url);
    this.#viewport.restorePosition(currentCell());
    this.#viewport.showMarks();
    this.#game = new OpenGame(receivedAt, {
      onRefusal: (sentence) => this.#requests.reloadGame(sentence),
      onAllSent: (pageVersion) => this.#reloadIfStale(pageVersion),
    });
  }

  // The page is stale once the player's settings or the server's static files have changed.
  #reloadIfStale(pageVersion) {
    if (pageVersion === this.#pageVersion) return;
    this.#pageVersion = pageVersion;
    location.reload();
  }

  #switchGame({ receivedAt, gestures }) {
    const [old, next] = [this.#game.element.dataset, byId("game").dataset];
    const sameShape = old.rows === next.rows && old.cols === next.cols;
    // A move that was taken back leaves the player where they were.
    const goesOn = boardState().status !== "ready";
    this.#game.close();
    history.replaceState(null, "", next.url);
    this.#reloadIfStale(next.pageVersion);
    this.#open(receivedAt, sameShape && goesOn ? currentCell().id : null);
    currentCell().focus({ preventScroll: true });
    window.scrollTo(0, 0);
    announce(say(goesOn ? "playOn" : "newGame", { caption: byId("caption").textContent }));
    for (const gesture of sameShape ? gestures : []) gesture();
  }

  #useTool(event) {
    if (event.target.id !== "tools") return;
    event.preventDefault();
    if (this.#requests.waiting) return;
    const { id, value } = event.submitter;
    // Resume only ever resumes, however often it is pressed.
    if (id === "resume") this.#game.act(value);
    else this.#game.toggle(value);
  }
}

// The front page shows the current game, which after a reload or Back may be a later one than this
// tab had open. The address stays as it is until then, since it is the one to bookmark or pass on.
function start() {
  const { url, home } = byId("game").dataset;
  // A link to the address that is already open keeps its state too, but does mean the current game.
  const opened = navigationEntry?.type !== "navigate" && history.state?.game;
  if (opened && opened !== url) return location.replace(opened);
  if (location.pathname === home) history.replaceState({ game: url }, "");
  return new GamePage();
}

// The `GamePage`, or undefined if the tab is going to another game's address.
export const page = start();
