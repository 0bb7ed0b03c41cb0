// The live parts of a room's pages. web/rooms/room_stream.py says what the stream's events hold.

import { byId } from "../dom.js";
import { fetchPage, listenForChanges, oneAtATime, parseFragment, patchLive } from "../net/live.js";
import { isRefusal, post, sleep } from "../net/request.js";
import { announce, notify, say, withdraw } from "../words.js";
import { showFinalScores, showStandings } from "./standings.js";

// At a stream's ping, a page that the server has not heard from for this long says that it is here.
const QUIET_FOR = 20_000;
// Without a stream, each player's request in a round works out everyone's standings afresh.
const REST_PER_PLAYER = 25;
const LONGEST_HOLD = 300;
const CHECK_EVERY = 20;
const SECONDS_ANNOUNCED = [30, 10];

// Keeps a room's page up to date, and loads the next page when a round begins or ends.
// - `onBoard(change)`: the shared board has changed, or with no `change` may have.
// - `onNames()`: the nicknames on the shared board, or in the last results, have changed.
// - `onNews(page)`: the page has no stream, and has fetched all of the room's live parts.
// - `linger()` returns how many milliseconds to wait before loading the next page.
// - `isPlaying()` returns whether the player is making moves, which the next page must wait for.
// - `movedAt()` returns when the player last moved, by `performance.now()`.
// - `isBusy()` returns whether the stream's events should wait a moment.
export function followRoom(hooks) {
  const { onBoard, onNames, onNews, isBusy, isPlaying } = hooks;
  const { linger = () => 0, movedAt = () => 0 } = hooks;
  const { news, stream, here, room } = byId("room").dataset;
  const state = byId("room-state");
  let [ticker, leaving, parts, events, saidHereAt] = [null, false, null, 0, 0];

  async function loadNextPage() {
    if (leaving) return;
    leaving = true;
    await sleep(linger());
    // A press that begins on one page and ends on the next reaches neither.
    while (isPlaying?.()) await sleep(CHECK_EVERY);
    // A reload would post a refused form again.
    location.replace(room);
  }

  function countDown(seconds) {
    clearInterval(ticker);
    if (seconds === undefined) return;
    const end = performance.now() + 1000 * seconds;
    ticker = setInterval(() => {
      const left = Math.max(Math.round((end - performance.now()) / 1000), 0);
      const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      state.textContent = say("timeLeft", { time });
      if (SECONDS_ANNOUNCED.includes(left)) announce(state.textContent);
    }, 1000);
  }

  function showParts(page) {
    const { scene, names, left } = page.getElementById("room-state").dataset;
    if (scene !== state.dataset.scene) return loadNextPage();
    if (names !== state.dataset.names) {
      state.dataset.names = names;
      onNames?.();
    }
    countDown(left);
    patchLive(page);
  }

  function showRows(change) {
    if (leaving) showFinalScores(change.rows);
    else showStandings(change);
  }

  function showEvent(event) {
    withdraw(say("lostRoom"));
    if (event.parts) {
      parts = event.parts;
      showParts(parseFragment(parts));
      // The round may have ended with another player's move, which only an answer can show.
      if (leaving) onBoard?.();
    }
    showRows({ ...event, rows: [...parseFragment(event.rows ?? "").children] });
    if (event.board && !leaving) onBoard?.(event.board);
  }

  const waiting = [];
  const showWaiting = oneAtATime(async () => {
    const latest = performance.now() + LONGEST_HOLD;
    while (isBusy?.() && performance.now() < latest) await sleep(CHECK_EVERY);
    for (const event of waiting.splice(0)) showEvent(event);
  });

  const poll = oneAtATime(async () => {
    const eventsBefore = events;
    const answer = await fetchPage(news, { redirect: "manual" });
    if (isRefusal(answer)) return loadNextPage();
    // The stream is back, and its later events build on what it has sent.
    if (events !== eventsBefore) return;
    const { page } = answer;
    // On a page with a board, the game's connection already says when the server is down.
    if (!page?.getElementById("room-state")) return byId("game") || notify(say("lostRoom"));
    withdraw(say("lostRoom"));
    parts = null;
    showParts(page);
    const rows = [...page.getElementById("standings").children];
    const counts = page.getElementById("counts").textContent;
    showRows({ rows, counts, order: rows.map((row) => row.dataset.member) });
    if (!leaving) onNews?.(page);
    if (byId("game")) await sleep(REST_PER_PLAYER * rows.length);
  });

  function sayHere() {
    if (performance.now() - Math.max(saidHereAt, movedAt()) < QUIET_FOR) return;
    saidHereAt = performance.now();
    post(here);
  }

  document.addEventListener("submit", (event) => {
    const { question } = event.target.dataset;
    if (question && !confirm(question)) event.preventDefault();
  });
  // A part is not patched while it holds the focus.
  document.addEventListener("focusout", ({ target }) => {
    if (target.closest("[data-live]")) setTimeout(() => parts && patchLive(parseFragment(parts)));
  });
  countDown(state.dataset.left);
  listenForChanges(stream, (data) => {
    if (data) {
      events += 1;
      waiting.push(JSON.parse(data));
      showWaiting();
    } else if (data === "") sayHere();
    else {
      if (!onNews) onBoard?.();
      poll();
    }
  });
}
