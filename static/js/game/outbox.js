// Sending moves. Both the open game's and those that an earlier page left unsent go through here.

import { backOff, isFromGame, isRefusal, problemOf } from "../net/request.js";

const ACTIONS_PER_REQUEST = 200;
// A browser opens six connections to a host. More requests than that would only queue.
const MOST_IN_FLIGHT = 5;
// After this many answers in a row that each took this long, requests stop overlapping. A crowded
// server then gets several moves in one request, which costs it little more than one move.
const SLOW_ANSWERS = 2;
const SLOW_MILLISECONDS = 1000;

// Returns the version of the game that an answer shows.
export const versionOf = ({ response }) => Number(response.headers.get("Game-Version"));

// Delivers one page's actions to one game exactly once and in order, whatever the network does.
//
// Actions are numbered. Each request carries all that are not yet acknowledged, and the server
// skips those it has applied, so requests may overlap, overtake each other, fail and be repeated.
export class Outbox {
  // What the server has not acknowledged. Actions that are added to it go with the next `send()`.
  unsent;
  #owner;
  #inFlight = 0;
  #failures = 0;
  #slowAnswers = 0;
  #waitsForConnection = false;
  #retry;

  // `page` is the id of the page that made the `actions`, and `first` the number of the first.
  // The owner has these functions:
  // - `prepare()` returns the `version`, `at` and `awaits` to send, or null to send nothing yet.
  // - `post(fields, isLeaving)` makes the request and returns its answer.
  // - `onDelivered(answer, { sentAt, complete })`: the server has the request's actions.
  // - `onFailed(answer)`: the request will be tried again.
  // - `onRefused(answer)`: all actions were dropped, since the server will never take them.
  constructor({ page, first, actions }, owner) {
    this.unsent = { page, first, actions: [...actions] };
    this.#owner = owner;
  }

  // Posts the oldest unacknowledged actions, even if there are none, and resolves once that request
  // has ended. Any further requests and retries follow by themselves.
  async send() {
    const state = this.#owner.prepare();
    if (!state) return;
    const { page, first, actions } = this.unsent;
    // A page that reports "away" may be about to close, so its request cannot wait.
    const isLeaving = actions.at(-1)?.startsWith("away");
    const most = this.#slowAnswers >= SLOW_ANSWERS ? 1 : MOST_IN_FLIGHT;
    this.#waitsForConnection = this.#inFlight >= most && !isLeaving;
    if (this.#waitsForConnection) return;
    clearTimeout(this.#retry);

    const { version, at, awaits } = state;
    const batch = actions.slice(0, ACTIONS_PER_REQUEST);
    const [next, complete] = [first + batch.length, batch.length === actions.length];
    const fields = { page, first, version, moves: batch.join(" ") };
    if (awaits) fields.awaits = "advice";
    // The field `at` says that nothing else has happened until then, so it needs every action.
    if (complete) fields.at = at;

    this.#inFlight += 1;
    const began = performance.now();
    const answer = await this.#owner.post(fields, isLeaving);
    const wasSlow = isFromGame(answer) && performance.now() - began > SLOW_MILLISECONDS;
    this.#slowAnswers = wasSlow ? this.#slowAnswers + 1 : 0;
    this.#inFlight -= 1;
    if (!isFromGame(answer) || answer.text === undefined) this.#handleFailure(answer, next);
    else if (versionOf(answer) < version) this.#giveUp(answer);
    else this.#acknowledge(answer, next, { sentAt: at, complete });
  }

  #acknowledge(answer, next, request) {
    this.#failures = 0;
    this.#dropBefore(next);
    this.#owner.onDelivered(answer, request);
    if (this.#waitsForConnection || (this.unsent.actions.length && !this.#inFlight)) this.send();
  }

  #handleFailure(answer, next) {
    // A later request has delivered these actions already.
    if (next <= this.unsent.first && this.#inFlight) return;
    if (isRefusal(answer) && problemOf(answer)) return this.#giveUp(answer);
    this.#owner.onFailed(answer);
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.send(), backOff(this.#failures++, answer));
  }

  #giveUp(answer) {
    this.#dropBefore(this.unsent.first + this.unsent.actions.length);
    this.#owner.onRefused(answer);
  }

  #dropBefore(number) {
    this.unsent.actions.splice(0, Math.max(number - this.unsent.first, 0));
    this.unsent.first = Math.max(number, this.unsent.first);
  }
}
