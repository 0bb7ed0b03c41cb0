// The open game's connection to the server.

import { boardState } from "../board/cells.js";
import { byId } from "../dom.js";
import { isFromGame, problemOf } from "../net/request.js";
import { currentNotice, notify, say, withdraw } from "../words.js";
import { Outbox, versionOf } from "./outbox.js";
import { showAnswer } from "./show-answer.js";
import { deliverUnsent, storeUnsent } from "./unsent-moves.js";

const SLOW_AFTER = 3000;
// Actions that are answered sooner than this are never stored, unless the page may be closing.
const STORE_AFTER = 50;

// Runs the outbox of the game on screen. It posts through htmx, patches the board with each
// answer, keeps a copy of unsent actions in storage, and tells the player when they are held up.
export class Connection {
  #board = boardState();
  // The form declares this once for all its buttons.
  url = byId("board").getAttribute("hx-post");
  #grid = byId("grid");
  #outbox;
  // What other pages left unsent for this game. It must arrive before this page's actions.
  #leftovers = new Set();
  #time;
  #listener;
  #sentAt = 0;
  #slowTimer;
  #storeTimer;
  #isStored = false;
  #notice = null;

  // `time` is the game's `ServerTime`. The listener has these functions:
  // - `onSend()`: a request is about to be made, and actions may still be queued for it.
  // - `onPatched({ serverTime, sentAt, complete })`: an answer is on screen.
  // - `onAllSent(pageVersion)`: the server has every action, and has sent this `Page-Version`.
  // - `onChange()`: the board, `pending` or `isHeldUp` may have changed.
  // - `onRefusal(sentence)`: the actions were dropped, and the board must be fetched again.
  constructor(time, listener) {
    this.#time = time;
    this.#listener = listener;
    const page = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.#outbox = new Outbox({ page, first: 1, actions: [] }, this);
  }

  // Returns the actions of every page that are on their way to this game, without their stamps.
  get pending() {
    const all = [...this.#leftovers, this.#outbox.unsent].flatMap(({ actions }) => actions);
    return all.map((action) => action.split("@")[0]);
  }

  // Returns whether the player has been told that their moves are not getting through.
  get isHeldUp() {
    return this.#notice !== null;
  }

  // Adds an action such as "reveal:ROW,COL" or "pause", made at the time `at`, without sending it.
  // On a shared board, `seen` is the version that the player was looking at.
  queue(action, at, seen) {
    this.#outbox.unsent.actions.push(seen ? `${action}@${at}/${seen}` : `${action}@${at}`);
  }

  // Sends the queued actions. With none, it reports the time and fetches what others have changed.
  send() {
    return this.#outbox.send();
  }

  // Sends, unless something was sent within this many milliseconds.
  sendIfQuietFor(milliseconds) {
    if (performance.now() - this.#sentAt >= milliseconds) this.send();
  }

  // Delivers what other pages left unsent, and holds this page's actions back until it has arrived.
  deliverLeftovers() {
    for (const leftover of deliverUnsent(this.#outbox.unsent.page)) {
      if (leftover.url !== this.url || this.#leftovers.has(leftover)) continue;
      this.#leftovers.add(leftover);
      this.#expectAnswer();
      leftover.done.then(async () => {
        leftover.delivered = true;
        // Its moves stay drawn as pending until the board shows them.
        await this.send();
        this.#leftovers.delete(leftover);
        this.#listener.onChange();
      });
    }
  }

  // Stores the unsent actions now and not a moment later, because the page may be closing.
  hurryToStore() {
    if (this.#storeTimer) this.#store(true);
  }

  // The methods from `prepare` to `onRefused` are for the `Outbox`, which says what each must do.
  prepare() {
    this.#listener.onSend();
    this.#sentAt = performance.now();
    if (document.hidden) this.#store(true);
    else this.#storeTimer ??= setTimeout(() => this.#store(true), STORE_AFTER);
    this.#expectAnswer();
    return [...this.#leftovers].every(({ delivered }) => delivered) ? this.#state : null;
  }

  async post(values, isLeaving) {
    // htmx runs one request per element at a time, so each gets an element of its own.
    // It goes in the head, where adding it does not make the browser draw a frame.
    const source = document.head.appendChild(document.createElement("template"));
    const keepalive = isLeaving || document.hidden;
    let ctx = {};
    source.addEventListener("htmx:before:request", ({ detail }) => {
      ctx = detail.ctx;
      // For why a redirect is not followed, see `post` in request.js.
      Object.assign(ctx.request, { keepalive, redirect: "manual" });
    });
    source.addEventListener("htmx:after:request", (event) => {
      event.stopPropagation();
      // htmx's own swap would make a document for the answer and lay out the whole page again.
      event.preventDefault();
      // An overtaken answer is dropped. One of the version on screen may still hold a message.
      const newerBy = isFromGame(ctx) ? versionOf(ctx) - this.#board.version : -1;
      ctx.isShown = newerBy >= 0 && this.#show(ctx.text);
      // htmx goes on to trigger any game-won or game-lost, which should bubble up from the board.
      if (newerBy > 0 && ctx.isShown) ctx.sourceElement = this.#grid;
      else ctx.hx.trigger = null;
    });
    source.addEventListener("htmx:error", (event) => event.stopPropagation());
    await htmx.ajax("POST", this.url, { source, values });
    source.remove();
    return ctx;
  }

  onDelivered({ isShown, response: { headers } }, request) {
    this.#noteAnswer();
    const serverTime = Number(headers.get("Game-Time"));
    if (isShown) this.#listener.onPatched({ serverTime, ...request });
    // This is told even if the patch failed, as it may on a page from before an upgrade.
    if (!this.#outbox.unsent.actions.length) this.#listener.onAllSent(headers.get("Page-Version"));
    this.#listener.onChange();
    // Asking for a size does the layout now, while the browser is only waiting for its next frame.
    if (isShown && !document.hidden) this.#grid.getBoundingClientRect();
  }

  onFailed(answer) {
    // The notice for a slow answer would replace this one, which says more.
    clearTimeout(this.#slowTimer);
    const cause = answer.response?.status < 500 ? "turnedAway" : "unreachable";
    this.#report(problemOf(answer) ?? say(cause));
  }

  onRefused(answer) {
    this.#noteAnswer();
    this.#listener.onChange();
    this.#listener.onRefusal(problemOf(answer) ?? say("olderCopy"));
  }

  get #state() {
    const awaits = byId("advice").dataset.later;
    return { version: Number(this.#board.version), at: this.#time.now, awaits };
  }

  // Patches the page with an answer, and returns whether that worked.
  #show(html) {
    // Another game may have taken this one's place.
    if (!this.#grid.isConnected) return false;
    const answer = document.createElement("div");
    answer.innerHTML = html;
    try {
      showAnswer(answer);
      return true;
    } catch (error) {
      console.error(error);
      return false;
    }
  }

  // Writes this page's record in storage, or if it is not needed deletes it.
  #store(isNeeded) {
    clearTimeout(this.#storeTimer);
    this.#storeTimer = null;
    const { unsent } = this.#outbox;
    if (isNeeded) storeUnsent(this.url, unsent.page, { ...unsent, ...this.#state });
    else if (this.#isStored) storeUnsent(this.url, unsent.page, null);
    this.#isStored = isNeeded;
  }

  #expectAnswer() {
    this.#slowTimer ??= setTimeout(() => this.#report(say("unreachable")), SLOW_AFTER);
  }

  #noteAnswer() {
    this.#store(this.#outbox.unsent.actions.length > 0);
    clearTimeout(this.#slowTimer);
    withdraw(this.#notice);
    this.#slowTimer = this.#notice = null;
  }

  #report(sentence) {
    // Showing the same sentence again would replace whatever the player has been told since.
    if (sentence !== this.#notice || !currentNotice()) notify(sentence);
    this.#notice = sentence;
    this.#listener.onChange();
  }
}
