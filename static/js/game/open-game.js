// The game that is on screen.

import { boardState, isOver } from "../board/cells.js";
import { showPending } from "../board/feedback.js";
import { byId } from "../dom.js";
import { keyLabel } from "../input/keys.js";
import { announce, notify, say } from "../words.js";
import { Connection } from "./connection.js";
import { CursorPath } from "./cursor-path.js";
import { GameClock } from "./game-clock.js";
import { reloadGame } from "./game-requests.js";
import { drawCurtain, drawTools, pauseState } from "./pause.js";
import { ServerTime } from "./server-time.js";

const OPPOSITES = [
  ["pause", "resume"],
  ["show-odds", "hide-odds"],
];

// Joins one game's connection, clock and cursor path, for as long as the page shows that game.
export class OpenGame {
  element = byId("game");
  url = this.element.dataset.url;
  #state = boardState();
  #otherTabs = new BroadcastChannel(`minesweeper ${this.url}`);
  #announcedVersion = this.#state.version;
  #time;
  #connection;
  #clock;
  #cursorPath;
  #adviceTimer;
  // A wait counts from when the server named it, however long the page's scripts then took to load.
  #waitingSince;
  // The time at which this page saw the game end, by `performance.now()`.
  endedAt = Number.NEGATIVE_INFINITY;
  // The time of the player's last action, by the same clock.
  actedAt = Number.NEGATIVE_INFINITY;
  // On a shared board, this is set to a function that returns the version that a move was aimed at.
  versionSeen;
  #revealsBeforeOpening = 0;
  #left = false;
  #closed = false;

  // `receivedAt` is when the game's markup reached the page, by `performance.now()`. The game calls
  // `onAllSent(pageVersion)` as a `Connection` does.
  constructor(receivedAt, onAllSent) {
    const { dataset } = this.element;
    const time = new ServerTime(Number(dataset.now), receivedAt);
    this.#time = time;
    this.#waitingSince = receivedAt;
    this.#connection = new Connection(time, {
      onSend: () => this.#clock.checkForSleep(),
      onPatched: (answer) => {
        this.#waitingSince = performance.now();
        if (!this.#closed) this.#clock.noteAnswer(answer);
      },
      onAllSent: (pageVersion) => this.#closed || onAllSent(pageVersion),
      onChange: () => this.#refresh() && this.#connection.send(),
      onRefusal: (sentence) => this.#closed || reloadGame(sentence),
    });
    this.#clock = new GameClock(this.#connection, time, "mayPause" in dataset);
    if (!("shared" in dataset)) this.#cursorPath = new CursorPath(this.#connection.url, time);
    this.#otherTabs.onmessage = ({ data }) => {
      if (data > Number(this.#state.version) && !document.hidden) this.#connection.send();
    };
    this.#connection.deliverLeftovers();
    if (this.#refresh()) this.#connection.send();
  }

  // Returns whether the game is won or lost.
  get over() {
    return isOver(this.#state.status);
  }

  // Returns whether a pause hides the board, counting one that has not reached the server yet.
  get paused() {
    return Boolean(this.#pauseState);
  }

  // Returns whether any action is still on its way to the server.
  get awaitsAnswer() {
    return this.#connection.pending.length > 0;
  }

  // Sends a move such as "reveal:ROW,COL", or a request such as "hint". If the game is over or
  // paused, a screen reader says so instead.
  act(action) {
    if (this.over || (this.paused && !OPPOSITES[0].includes(action))) {
      announce(
        say(this.over ? "over" : "paused", { key: keyLabel(this.over ? "new_game" : "pause") }),
      );
      return;
    }
    if (this.#connection.isHeldUp && action.includes(":")) {
      const [row, column] = action
        .split(":")[1]
        .split(",")
        .map((at) => Number(at) + 1);
      announce(say("waiting", { row, column }));
    }
    if (!this.#connection.pending.length) notify("");
    this.actedAt = performance.now();
    // What the clock has to report, such as the device's sleep, goes before the action.
    this.#updateClock();
    this.#clock.reportOpening();
    const at = this.#time.now;
    this.#connection.queue(action, at, this.versionSeen?.());
    if (this.#state.status === "ready" && action.includes(":")) {
      this.#revealsBeforeOpening += action.startsWith("reveal");
      // A layout that was not dealt may be known by heart, so a second reveal starts its clock.
      const waits = "dealt" in this.element.dataset || this.#revealsBeforeOpening < 2;
      this.#clock.noteMoveBeforeOpening(at, waits && this.#revealsBeforeOpening > 0);
    }
    this.#updateClock();
    this.#connection.send();
    this.#refresh();
  }

  // Acts on a tool's button. If a pause or odds action is still unanswered, this sends the opposite
  // of that instead, since the button shows only what the server last said.
  toggle(action) {
    const pair = OPPOSITES.find((actions) => actions.includes(action)) ?? [];
    const pending = this.#connection.pending.findLast((it) => pair.includes(it));
    this.act(pending ? pair.find((it) => it !== pending) : action);
  }

  // Reports whether the board is in view and, if the tab is visible, delivers unsent moves and
  // fetches changes. Call it when the tab is hidden or shown, or the network or settings change.
  catchUp() {
    if (!document.hidden) this.#connection.deliverLeftovers();
    if (this.#refresh() || !document.hidden) this.#connection.send();
  }

  // Fetches and shows what others have changed. The promise resolves when the request has ended.
  fetchChanges() {
    return this.#connection.send();
  }

  // Tells the server that the board is no longer in view. Unsent moves are still delivered.
  leave() {
    this.#left = true;
    if (this.#updateClock()) this.#connection.send();
    this.#connection.hurryToStore();
    this.#cursorPath?.leave(this.#connection.pending.some((action) => action.includes(":")));
  }

  // Leaves the game and stops all its timers and drawing, because another has taken its place.
  close() {
    this.leave();
    this.#closed = true;
    this.#clock.stop();
    clearTimeout(this.#adviceTimer);
    this.#otherTabs.close();
  }

  get #pauseState() {
    return pauseState(this.#state.status, this.#connection.pending);
  }

  // Returns whether there is a report to send.
  #updateClock() {
    if (this.#closed) return false;
    const playing = this.#state.status === "playing";
    // Until the player acts the clock cannot run, so the server need not hear of it.
    const inView = (playing || this.actedAt > 0) && !(this.#left || document.hidden || this.paused);
    if (!this.over) return this.#clock.update(inView, playing);
    this.#clock.finish();
    return false;
  }

  // Brings the page's own looks and timers up to date. Returns whether there is a report to send.
  #refresh() {
    if (this.#closed) return false;
    const { version } = this.#state;
    if (this.#announcedVersion !== version) this.#otherTabs.postMessage(Number(version));
    if (this.#announcedVersion !== version && this.over) this.endedAt = performance.now();
    if (this.over) this.#cursorPath?.finish();
    this.#announcedVersion = version;
    showPending(this.#connection.pending);
    this.element.toggleAttribute("data-offline", this.#connection.isHeldUp);
    drawCurtain(this.element, this.#pauseState);
    drawTools(this.#state.status, this.#pauseState);
    // If the server has put off a hint, the odds or the verdict, it says when to ask again.
    const { later } = byId("advice").dataset;
    clearTimeout(this.#adviceTimer);
    const left = this.#waitingSince + 1000 * later - performance.now();
    if (later) this.#adviceTimer = setTimeout(() => this.#askAgain(), left);
    return this.#updateClock();
  }

  #askAgain() {
    this.#waitingSince = performance.now();
    this.#connection.send();
  }
}
