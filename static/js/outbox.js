// Delivers one game's moves exactly once and in order, whatever the network does.
//
// Moves are numbered. Each request carries all that are not yet acknowledged, and the server
// skips those it has applied, so requests may overlap, overtake each other, fail and be repeated.

import { notify, withdraw } from "./speech.js";

const MOVES_PER_REQUEST = 200;
// A browser opens six connections to a host. More requests than that would only queue.
const MOST_IN_FLIGHT = 5;
const SLOW_AFTER = 3000;
const LONGEST_BACK_OFF = 3000;
const UNREACHABLE = "The server cannot be reached. Your moves are kept, and sent when it is back.";

const newPageId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

// The server's own words for a failure, if they are its own and not some proxy's.
export const problemOf = (ctx) => (ctx.response?.headers.has("Game-Problem") ? ctx.text : null);

export const isFromGame = (ctx) => ctx.response?.status === 200 && versionOf(ctx) !== null;

function versionOf(ctx) {
  const version = ctx.response.headers.get("Game-Version");
  return version === null ? null : Number(version);
}

export class Outbox {
  #state;
  #wire;
  #listener;
  #inFlight = 0;
  #failures = 0;
  #behind = false; // Something is waiting for a free request.
  #retry;
  #slow;
  #trouble;
  #inheritedUpTo;

  // The listener has `onChange(moves)` and `onRefusal(sentence)`. The last argument is what an
  // earlier page still owed: that goes first, under that page's id.
  constructor(board, listener, { page = newPageId(), first = 1, moves = [] } = {}) {
    this.#state = board.dataset;
    // The form declares these once for all its buttons.
    const [url, target, swap] = ["post", "target", "swap"].map((it) =>
      board.getAttribute(`hx-${it}`),
    );
    this.#wire = { url, swap, target: document.querySelector(target) };
    this.#listener = listener;
    Object.assign(this, { page, first, moves });
    this.#inheritedUpTo = moves.length ? first + moves.length : Number.POSITIVE_INFINITY;
  }

  // A move is "reveal:ROW,COL" and the like, or a word such as "pause".
  add(move) {
    this.moves.push(move);
    this.send();
    this.#listener.onChange(this.moves);
  }

  // With no moves waiting, this only asks for what other tabs have changed.
  async send() {
    // The page may be about to close, and then there is no later.
    const leaving = document.hidden || this.moves.at(-1) === "away";
    this.#behind = this.#inFlight >= MOST_IN_FLIGHT && this.moves.at(-1) !== "away";
    if (this.#behind) return;
    clearTimeout(this.#retry);
    this.#slow ??= setTimeout(() => this.#report(UNREACHABLE), SLOW_AFTER);
    const moves = this.moves.slice(
      0,
      Math.min(MOVES_PER_REQUEST, this.#inheritedUpTo - this.first),
    );
    const next = this.first + moves.length;
    const version = this.#version;
    this.#inFlight += 1;
    const ctx = await this.#post(
      { page: this.page, first: this.first, version, moves: moves.join(" ") },
      leaving,
    );
    this.#inFlight -= 1;
    if (!isFromGame(ctx) || ctx.text === undefined) this.#failed(ctx, next);
    else if (versionOf(ctx) < version) this.#refused("The server has an older copy of this game.");
    else this.#acknowledged(next);
  }

  // What a later page must send if this one closes now, or null.
  get owed() {
    const { page, first } = this;
    const moves = this.moves.slice(0, this.#inheritedUpTo - first);
    return moves.some((move) => move.includes(":")) ? { page, first, moves } : null;
  }

  get #version() {
    return Number(this.#state.version);
  }

  async #post(values, keepalive) {
    const { url, target, swap } = this.#wire;
    // htmx runs one request per element at a time, so each gets an element of its own.
    // In the head, adding it does not make the browser draw a frame.
    const source = document.head.appendChild(document.createElement("template"));
    let sent = {};
    source.addEventListener("htmx:before:request", ({ detail }) => {
      sent = detail.ctx;
      sent.request.keepalive = keepalive;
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

  #acknowledged(next) {
    this.#dropBefore(next);
    this.#failures = 0;
    this.#calm();
    if (this.#behind || (this.moves.length && !this.#inFlight)) this.send();
  }

  #failed(ctx, next) {
    // A later request has delivered these moves already.
    if (next <= this.first && this.#inFlight) return;
    const status = ctx.response?.status ?? 0;
    if (status >= 400 && status < 500 && status !== 408 && status !== 429) {
      this.#refused(problemOf(ctx) ?? `The server refused a move (error ${status}).`);
      return;
    }
    this.#report(problemOf(ctx) ?? UNREACHABLE);
    const backOff = Math.min(100 * 2 ** this.#failures++, LONGEST_BACK_OFF);
    const asked = 1000 * Number(ctx.response?.headers.get("Retry-After")) || 0;
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.send(), Math.max(backOff, asked));
  }

  #refused(sentence) {
    this.#dropBefore(this.first + this.moves.length);
    this.#calm();
    this.#listener.onRefusal(sentence);
  }

  #dropBefore(next) {
    this.moves.splice(0, Math.max(next - this.first, 0));
    this.first = Math.max(next, this.first);
    if (this.first >= this.#inheritedUpTo) {
      // A duplicated tab inherits the same id, so only one of our own is safe for new moves.
      this.page = newPageId();
      this.#inheritedUpTo = Number.POSITIVE_INFINITY;
    }
    this.#listener.onChange(this.moves);
  }

  #report(sentence) {
    this.#trouble = sentence;
    notify(sentence);
  }

  #calm() {
    clearTimeout(this.#slow);
    this.#slow = null;
    withdraw(this.#trouble);
  }
}
