// The htmx requests that start or fetch a whole game. For moves, see connection.js.

import { byId } from "../dom.js";
import { isFromGame, isRefusal, problemOf, request, sleep } from "../net/request.js";
import { currentNotice, notify, say, withdraw } from "../words.js";

const SLOW_AFTER = 1500;
const ASK_AGAIN_AFTER = 2000;

// Watches each request that replaces the game on the page. It tells the player if one is slow or
// fails, and holds back the gestures that are made while it is under way.
export class GameRequests {
  #awaited = null;
  #receivedAt;
  // Gestures made while a new game is on its way. They are meant for that game.
  #early = null;
  #fetching = false;

  // `onArrival({ receivedAt, gestures })` is called once another game is on the page.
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

  // Returns whether another game is on its way.
  get waiting() {
    return this.#early !== null;
  }

  // Calls `gesture()` at once, or if another game is on its way hands it to `onArrival` later.
  runWhenReady(gesture) {
    if (this.#early) this.#early.push(gesture);
    else gesture();
  }

  // Fetches the game again, or a new one if it is gone, and then shows `sentence` as the reason.
  async reloadGame(sentence) {
    if (this.#fetching) return;
    this.#fetching = true;
    const old = byId("game");
    const load = (url) => htmx.ajax("GET", url, { target: old, swap: "outerHTML" });
    await load(old.dataset.url);
    // If the game itself is gone, the front page deals another.
    if (old.isConnected && isRefusal(this.#awaited)) await load(old.dataset.home);
    this.#fetching = false;
    notify(old.isConnected ? sentence : `${sentence} ${say("afresh")}`);
  }

  async #reportUnreachable() {
    const notice = say("noStart");
    notify(notice);
    const { health } = byId("game").dataset;
    while (currentNotice() === notice) {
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
