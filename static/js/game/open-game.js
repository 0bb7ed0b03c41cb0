// One game, for as long as this page holds it.

import { boardState, byId, isOver } from "../board/cells.js";
import { showPending } from "../board/feedback.js";
import { announce, notify } from "../speech.js";
import { say } from "../words.js";
import { coverFor, drawCover, drawTools } from "./cover.js";
import { Presence } from "./game-clock.js";
import { Outbox } from "./outbox.js";
import { GameTime } from "./time.js";
import { Tracer } from "./tracer.js";

const OPPOSITES = [
  ["pause", "resume"],
  ["show-odds", "hide-odds"],
];

export class OpenGame {
  element = byId("game");
  url = this.element.dataset.url;
  #state = boardState();
  #otherTabs = new BroadcastChannel(`minesweeper ${this.url}`);
  #told = this.#state.version;
  #time;
  #outbox;
  #presence;
  #tracer;
  #askAgain;
  // When this page saw the game end, by `performance.now()`.
  endedAt = Number.NEGATIVE_INFINITY;
  // For a shared board: gives the version that a move was aimed at.
  seen;
  #touched = false;
  #blindReveals = 0; // Those made before the page was sent the opening.
  #left = false;
  #closed = false;

  // `receivedAt` is when its markup reached the page, by `performance.now()`. The listener has
  // `onRefusal(sentence)` and `onSettings(version)`.
  constructor(receivedAt, listener) {
    const board = byId("board");
    const time = new GameTime(Number(this.element.dataset.now), receivedAt);
    this.#time = time;
    this.#outbox = new Outbox(board, time, {
      onSend: () => this.#presence.noticeSleep(),
      onAnswer: (answer) => {
        if (this.#closed) return;
        this.#presence.answered(answer);
        listener.onSettings(answer.settings);
      },
      onChange: () => this.#refresh() && this.#outbox.send(),
      onRefusal: (sentence) => this.#closed || listener.onRefusal(sentence),
    });
    this.#presence = new Presence(this.#outbox, time, "mayPause" in this.element.dataset);
    const movesUrl = board.getAttribute("hx-post");
    if (!("shared" in this.element.dataset)) this.#tracer = new Tracer(movesUrl, time);
    this.#otherTabs.onmessage = ({ data }) => {
      if (data > Number(this.#state.version) && !document.hidden) this.#outbox.send();
    };
    this.#outbox.inherit();
    if (this.#refresh()) this.#outbox.send();
  }

  get over() {
    return isOver(this.#state.status);
  }

  get covered() {
    return Boolean(this.#cover);
  }

  // Make a move such as "reveal:ROW,COL", or ask for something such as "hint".
  act(action) {
    if (this.over || (this.covered && !OPPOSITES[0].includes(action))) {
      announce(say(this.over ? "over" : "paused"));
      return;
    }
    if (this.#outbox.troubled && action.includes(":")) {
      const [row, column] = action
        .split(":")[1]
        .split(",")
        .map((at) => Number(at) + 1);
      announce(say("waiting", { row, column }));
    }
    if (!this.#outbox.pending.length) notify("");
    if (!this.#touched) {
      this.#touched = true;
      this.#updatePresence();
    }
    this.#presence.noticeSleep();
    const at = this.#time.now;
    this.#outbox.queue(action, at, this.seen?.());
    if (this.#state.status === "ready" && action.includes(":")) {
      this.#blindReveals += action.startsWith("reveal");
      // A layout that was not dealt may be known by heart, so a second reveal starts its clock.
      const waits = "dealt" in this.element.dataset || this.#blindReveals < 2;
      this.#presence.movedUnopened(at, waits && this.#blindReveals > 0);
    }
    this.#updatePresence();
    this.#outbox.send();
    this.#refresh();
  }

  // A button shows the server's last word, which a press still on its way may be about to undo.
  toggle(action) {
    const pair = OPPOSITES.find((actions) => actions.includes(action)) ?? [];
    const pending = this.#outbox.pending.findLast((it) => pair.includes(it));
    this.act(pending ? pair.find((it) => it !== pending) : action);
  }

  // The page has been hidden or shown, the network is back, or the settings have changed.
  catchUp() {
    if (!document.hidden) this.#outbox.inherit();
    if (this.#refresh() || !document.hidden) this.#outbox.send();
  }

  askForNews() {
    return this.#outbox.send();
  }

  // The page is closing, or turning to another game. What it owes is still delivered.
  leave() {
    this.#left = true;
    if (this.#updatePresence()) this.#outbox.send();
    this.#tracer?.leave(this.#outbox.pending.some((action) => action.includes(":")));
  }

  close() {
    this.leave();
    this.#closed = true;
    this.#presence.stop();
    clearTimeout(this.#askAgain);
    this.#otherTabs.close();
  }

  get #cover() {
    return coverFor(this.#state.status, this.#outbox.pending);
  }

  // Returns whether there is a report to send.
  #updatePresence() {
    if (this.#closed) return false;
    const playing = this.#state.status === "playing";
    // Until a game is touched its clock cannot run, so the server need not hear of it.
    const inView = (playing || this.#touched) && !(this.#left || document.hidden || this.#cover);
    if (!this.over) return this.#presence.update(inView, playing);
    this.#presence.finish();
    return false;
  }

  #refresh() {
    if (this.#closed) return false;
    const { version } = this.#state;
    if (this.#told !== version) this.#otherTabs.postMessage(Number(version));
    if (this.#told !== version && this.over) this.endedAt = performance.now();
    if (this.over) this.#tracer?.finish();
    this.#told = version;
    showPending(this.#outbox.pending);
    this.element.toggleAttribute("data-offline", this.#outbox.troubled);
    drawCover(this.element, this.#cover);
    drawTools(this.#state.status, this.#cover);
    // The server has put off a hint, the odds or the verdict.
    const { later } = byId("advice").dataset;
    clearTimeout(this.#askAgain);
    if (later) this.#askAgain = setTimeout(() => this.#outbox.send(), 1000 * later);
    return this.#updatePresence();
  }
}
