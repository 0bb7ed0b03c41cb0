// The requests that start a game or fetch one. Moves have their own handling, in the outbox.

import { request } from "../net/request.js";
import { notify, withdraw } from "../speech.js";
import { say } from "../words.js";
import { isFromGame, isRefusal, problemOf, sleep } from "./protocol.js";

const SLOW_AFTER = 1500;
const ASK_AGAIN_AFTER = 2000;

export class GameRequests {
  #awaited = null;
  #receivedAt;
  // Gestures made while a new game is on its way. They are meant for that game.
  #early = null;
  #fetching = false;

  // `onArrival({ receivedAt, gestures })` is called once another game is in the page.
  constructor(onArrival) {
    const listen = (name, handle) =>
      document.addEventListener(`htmx:${name}`, (event) => {
        if (event.detail.ctx?.target?.id === "game") handle(event.detail.ctx, event);
      });
    listen("before:request", (ctx) => this.#await(ctx));
    listen("after:request", (ctx, event) => this.#receive(ctx, event));
    listen("error", () => this.#reportUnreachable());
    document.addEventListener("htmx:after:settle", ({ target }) => {
      if (target.id !== "game") return;
      const gestures = this.#early ?? [];
      this.#early = null;
      onArrival({ receivedAt: this.#receivedAt, gestures });
    });
    document.addEventListener("htmx:finally:request", ({ detail }) => {
      if (detail.ctx !== this.#awaited) return;
      this.#early = null;
      withdraw(say("slowStart"));
    });
  }

  get waiting() {
    return this.#early !== null;
  }

  // Run a gesture at once, or when the board that it is meant for has arrived.
  whenSettled(gesture) {
    if (this.#early) this.#early.push(gesture);
    else gesture();
  }

  // Load the game again, and say why.
  async fetchAfresh(sentence) {
    if (this.#fetching) return;
    this.#fetching = true;
    const old = document.getElementById("game");
    const load = (url) => htmx.ajax("GET", url, { target: old, swap: "outerHTML" });
    await load(old.dataset.url);
    // If the game itself is gone, the front page deals another.
    if (old.isConnected && isRefusal(this.#awaited.response)) await load(old.dataset.home);
    this.#fetching = false;
    notify(old.isConnected ? sentence : `${sentence} ${say("afresh")}`);
  }

  async #reportUnreachable() {
    const notice = say("noStart");
    notify(notice);
    const { health } = document.getElementById("game").dataset;
    while (document.getElementById("notice").textContent === notice) {
      await sleep(ASK_AGAIN_AFTER);
      if ((await request(health)).response?.ok) withdraw(notice);
    }
  }

  #await(ctx) {
    this.#awaited = ctx;
    this.#early ??= [];
    setTimeout(() => this.#early && ctx === this.#awaited && notify(say("slowStart")), SLOW_AFTER);
  }

  #receive(ctx, event) {
    this.#receivedAt = performance.now();
    if (isFromGame(ctx) || ctx.hx.retarget) return;
    event.preventDefault();
    notify(problemOf(ctx) ?? say("failedStart", ctx.response));
  }
}
