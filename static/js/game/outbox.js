// Delivers one game's actions exactly once and in order, whatever the network does.
//
// Actions are numbered. Each request carries all that are not yet acknowledged, and the server
// skips those it has applied, so requests may overlap, overtake each other, fail and be repeated.

import { isNoticeShown, notify, withdraw } from "../speech.js";
import { say } from "../words.js";
import {
  backOff,
  batchOf,
  isFromGame,
  isRefusal,
  problemOf,
  versionOf,
  withoutStamp,
} from "./protocol.js";
import { deliverOwed, keep } from "./unsent-moves.js";

// A browser opens six connections to a host. More requests than that would only queue.
const MOST_IN_FLIGHT = 5;
const SLOW_AFTER = 3000;

export class Outbox {
  #page = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #first = 1;
  #actions = [];
  #inherited = new Set(); // What other pages owe this game, which goes first.
  #state;
  #wire;
  #time;
  #listener;
  #inFlight = 0;
  #failures = 0;
  #behind = false; // Something is waiting for a free request.
  #sentAt = 0;
  #retry;
  #slow;
  #trouble = null;

  // The listener has `onSend()`, `onAnswer(answer)`, `onChange()` and `onRefusal(sentence)`.
  constructor(board, time, listener) {
    this.#state = board.dataset;
    // The form declares these once for all its buttons.
    const [url, target, swap] = ["post", "target", "swap"].map((it) =>
      board.getAttribute(`hx-${it}`),
    );
    this.#wire = { url, swap, target: document.querySelector(target) };
    this.#time = time;
    this.#listener = listener;
  }

  // All that is on its way to this game, without stamps.
  get pending() {
    const inherited = [...this.#inherited].flatMap(({ actions }) => actions);
    return [...inherited, ...this.#actions].map(withoutStamp);
  }

  // Whether the player has been told that the server does not answer.
  get troubled() {
    return this.#trouble !== null;
  }

  // An action is "reveal:ROW,COL" and the like, or a word such as "pause".
  queue(action, at = this.#time.now, seen = "") {
    this.#actions.push(seen ? `${action}@${at}/${seen}` : `${action}@${at}`);
  }

  // Deliver what other pages have left behind.
  inherit() {
    for (const owed of deliverOwed(this.#page)) {
      if (owed.url !== this.#wire.url || this.#inherited.has(owed)) continue;
      this.#inherited.add(owed);
      this.#expectAnswer();
      owed.done.then(async () => {
        owed.delivered = true;
        // Its moves stay drawn as pending until the board shows them.
        await this.send();
        this.#inherited.delete(owed);
        this.#listener.onChange();
      });
    }
  }

  sendIfQuietFor(milliseconds) {
    if (performance.now() - this.#sentAt >= milliseconds) this.send();
  }

  // With no actions waiting, this reports the time and asks for what other pages have changed.
  async send() {
    this.#listener.onSend();
    this.#sentAt = performance.now();
    const owed = this.#owed;
    this.#keep(owed);
    this.#expectAnswer();
    if ([...this.#inherited].some(({ delivered }) => !delivered)) return;
    // The page may be about to close, and then there is no later.
    const leaving = this.#actions.at(-1)?.startsWith("away");
    this.#behind = this.#inFlight >= MOST_IN_FLIGHT && !leaving;
    if (this.#behind) return;
    clearTimeout(this.#retry);
    const { fields, count, complete } = batchOf(owed);
    this.#inFlight += 1;
    const ctx = await this.#post(fields, leaving || document.hidden);
    this.#inFlight -= 1;
    const next = owed.first + count;
    if (!isFromGame(ctx) || ctx.text === undefined) this.#failed(ctx, next);
    else if (versionOf(ctx) < owed.version) this.#refused(say("olderCopy"));
    else this.#acknowledged(ctx, next, { sentAt: owed.at, complete });
  }

  get #version() {
    return Number(this.#state.version);
  }

  get #owed() {
    const [page, first, actions] = [this.#page, this.#first, this.#actions];
    const awaits = document.getElementById("advice").dataset.later;
    return { page, first, actions, awaits, version: this.#version, at: this.#time.now };
  }

  #keep(owed) {
    keep(this.#wire.url, this.#page, owed);
  }

  async #post(values, keepalive) {
    const { url, target, swap } = this.#wire;
    // htmx runs one request per element at a time, so each gets an element of its own.
    // In the head, adding it does not make the browser draw a frame.
    const source = document.head.appendChild(document.createElement("template"));
    let sent = {};
    source.addEventListener("htmx:before:request", ({ detail }) => {
      sent = detail.ctx;
      // For why a redirect is not followed, see `post` in request.js.
      Object.assign(sent.request, { keepalive, redirect: "manual" });
    });
    source.addEventListener("htmx:after:request", (event) => {
      event.stopPropagation();
      // An overtaken answer is dropped. One of equal version may still have words to say.
      const isNews = isFromGame(sent) && versionOf(sent) > this.#version;
      if (!isNews) sent.hx.trigger = null;
      if (!isFromGame(sent) || versionOf(sent) < this.#version) event.preventDefault();
    });
    source.addEventListener("htmx:error", (event) => event.stopPropagation());
    // The game-won and game-lost events should rise from the board.
    source.addEventListener("htmx:after:swap", () => {
      sent.sourceElement = target;
    });
    await htmx.ajax("POST", url, { source, target, swap, values });
    source.remove();
    return sent;
  }

  #acknowledged(ctx, next, request) {
    this.#failures = 0;
    this.#settle(next);
    if (ctx.status === "swapped") {
      const serverTime = Number(ctx.response.headers.get("Game-Time"));
      const settings = ctx.response.headers.get("Page-Version");
      this.#listener.onAnswer({ serverTime, settings, ...request });
    }
    this.#listener.onChange();
    if (this.#behind || (this.#actions.length && !this.#inFlight)) this.send();
  }

  #failed(ctx, next) {
    // A later request has delivered these actions already.
    if (next <= this.#first && this.#inFlight) return;
    const problem = problemOf(ctx);
    if (problem && isRefusal(ctx.response)) {
      this.#refused(problem);
      return;
    }
    // The notice for a slow answer would replace this one, which says more.
    clearTimeout(this.#slow);
    this.#report(problem ?? say(ctx.response?.status < 500 ? "turnedAway" : "unreachable"));
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.send(), backOff(this.#failures++, ctx.response));
  }

  #refused(sentence) {
    this.#settle(this.#first + this.#actions.length);
    this.#listener.onChange();
    this.#listener.onRefusal(sentence);
  }

  // The actions before the number `next` are done with.
  #settle(next) {
    this.#actions.splice(0, Math.max(next - this.#first, 0));
    this.#first = Math.max(next, this.#first);
    this.#keep(this.#actions.length ? this.#owed : null);
    clearTimeout(this.#slow);
    this.#slow = null;
    withdraw(this.#trouble);
    this.#trouble = null;
  }

  #expectAnswer() {
    this.#slow ??= setTimeout(() => this.#report(say("unreachable")), SLOW_AFTER);
  }

  #report(sentence) {
    // Said again, it would replace whatever else the player has been told since.
    if (sentence !== this.#trouble || !isNoticeShown()) notify(sentence);
    this.#trouble = sentence;
    this.#listener.onChange();
  }
}
