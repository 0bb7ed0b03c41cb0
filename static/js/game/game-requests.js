// The htmx requests that start or fetch a whole game. For moves, see connection.js.

import { byId } from "../dom.js";
import { isFromGame, isRefusal, problemOf, request, sleep } from "../net/request.js";
import { currentNotice, notify, say, withdraw } from "../words.js";

const SLOW_AFTER = 1500;
const ASK_AGAIN_AFTER = 2000;

let awaited = null;
let receivedAt;
// Gestures made while a new game is on its way. They are meant for that game.
let early = null;
let fetching = false;

// Watches each request that replaces the game, and tells the player if one is slow or fails. Once
// another game is on the page, it calls `onArrival(receivedAt, earlyGestures)`.
export function watchGameRequests(onArrival) {
  const listen = (name, handle) =>
    document.addEventListener(`htmx:${name}`, (event) => {
      if (event.detail.ctx?.target?.id === "game") handle(event.detail.ctx, event);
    });
  listen("before:request", expectGame);
  listen("after:request", receive);
  listen("error", reportUnreachable);
  document.addEventListener("htmx:after:settle", ({ target }) => {
    if (target.id !== "game") return;
    const gestures = early ?? [];
    early = null;
    onArrival(receivedAt, gestures);
  });
  document.addEventListener("htmx:finally:request", ({ detail }) => {
    if (detail.ctx !== awaited) return;
    early = null;
    withdraw(say("slowStart"));
  });
}

// Returns whether another game is on its way.
export const isAwaitingGame = () => early !== null;

// Calls `gesture()` at once, or if another game is on its way hands it to `onArrival` later.
export function runWhenReady(gesture) {
  if (early) early.push(gesture);
  else gesture();
}

// Fetches the game again, or a new one if it is gone, and then shows `sentence` as the reason.
export async function reloadGame(sentence) {
  if (fetching) return;
  fetching = true;
  const old = byId("game");
  const load = (url) => htmx.ajax("GET", url, { target: old, swap: "outerHTML" });
  await load(old.dataset.url);
  // If the game itself is gone, the front page deals another.
  if (old.isConnected && isRefusal(awaited)) await load(old.dataset.home);
  fetching = false;
  notify(old.isConnected ? sentence : `${sentence} ${say("afresh")}`);
}

async function reportUnreachable() {
  const notice = say("noStart");
  notify(notice);
  const { health } = byId("game").dataset;
  while (currentNotice() === notice) {
    await sleep(ASK_AGAIN_AFTER);
    if ((await request(health)).response?.ok) withdraw(notice);
  }
}

function expectGame(ctx) {
  awaited = ctx;
  early ??= [];
  setTimeout(() => early && ctx === awaited && notify(say("slowStart")), SLOW_AFTER);
}

function receive(ctx, event) {
  receivedAt = performance.now();
  if (isFromGame(ctx) || ctx.hx.retarget) return;
  event.preventDefault();
  notify(problemOf(ctx) ?? say("failedStart", ctx.response));
}
