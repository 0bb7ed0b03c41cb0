// Presses that land on something which the player did not aim at.
//
// The second half of a double click or tap lands on whatever the first half uncovered: a cell
// beneath Resume, or a button of the result over the last cell. And a press that closes a menu is
// meant for nothing else.

import { recall, remember } from "../storage.js";

// A second press within these milliseconds and pixels is half of a double click.
export const DOUBLE = { within: 500, near: 40 };
// A player who is tapping fast cannot see the result appear beside their finger sooner than this.
const NEXT_MOVE = { within: 400, near: 120 };

// A press is over by then, even if a menu of the browser's has taken its release.
const LONGEST_PRESS = 5000;

const PARTS = ["#board button", ".curtain", ".sheet", ".levels .card"];
const EVENTS_OF_A_PRESS = [
  "mousedown",
  "mouseup",
  "click",
  "auxclick",
  "contextmenu",
  "touchstart",
];

// Returns a name for what a press hit. Cells go by their ids, which a new game of one size shares.
function aimOf(target) {
  const part = target?.closest?.(PARTS.join());
  return part?.name === "cell" ? part.id : (PARTS.find((it) => part?.matches(it)) ?? "");
}

// Returns whether the event `press` came soon enough after the press `last`, and near enough to it.
export const follows = (last, { clientX, clientY, timeStamp }, { within, near }) =>
  last && timeStamp - last.at < within && Math.hypot(clientX - last.x, clientY - last.y) < near;

// Adds a listener that hears an event before any listener on the document or its elements.
export const listenFirst = (type, handle) =>
  window.addEventListener(type, handle, { capture: true });

const isCell = (aim) => aim.startsWith("cell-");

// Stores the place and time of each press outside the cells, since a double click on a link can
// span two pages. Every page calls this.
export function storePressesForNextPage() {
  window.addEventListener("pointerup", ({ clientX: x, clientY: y, timeStamp, target }) => {
    const at = performance.timeOrigin + timeStamp;
    if (target.name !== "cell") remember("sessionStorage", "press", { x, y, at });
  });
}

const paintedAt = () => performance.getEntriesByName("first-contentful-paint")[0]?.startTime;

// Returns the last press that this tab's previous page stored, timed by this page's clock, or null.
export function pressOnPageBefore() {
  const press = recall("sessionStorage", "press");
  const at = press?.at - performance.timeOrigin;
  return at < performance.now() ? { ...press, at, aim: "another page" } : null;
}

let pressedUntil = 0;

// Returns whether a button or a finger is down, on a page that has called `stopStrayPresses`.
export const isPressing = () => performance.now() < pressedUntil;

// Starts to drop stray presses and double Enters before any other listener hears of them.
export function stopStrayPresses() {
  let last = pressOnPageBefore();
  let stray = false;
  let lastKey = null;

  // Returns what a press was meant for, which is not always what it hit.
  function intentOf(press, hit) {
    if (isCell(hit) && document.querySelector(".menu[open]")) return "closing a menu";
    // Before a page is painted, a press lands wherever its half-made layout puts it.
    const isBeforePaint = last?.aim === "another page" && !(press.timeStamp > paintedAt());
    if (isCell(hit) && isBeforePaint && press.timeStamp - last.at < DOUBLE.within) return last.aim;
    if (isCell(hit) && follows(last, press, DOUBLE)) {
      const isSameScene = aimOf(document.elementFromPoint(last.x, last.y)) === last.aim;
      return isSameScene ? hit : last.aim;
    }
    return hit === ".sheet" && follows(last, press, NEXT_MOVE) && isCell(last.aim) ? last.aim : hit;
  }

  listenFirst("pointerdown", (press) => {
    pressedUntil = performance.now() + LONGEST_PRESS;
    const hit = aimOf(press.target);
    const aim = intentOf(press, hit);
    stray = aim !== hit;
    // A stray press is not timed from, or a run of fast presses could all be dropped.
    if (!stray || aim !== last?.aim) {
      last = { x: press.clientX, y: press.clientY, at: press.timeStamp, aim };
    }
    lastKey = null;
  });

  // A double click is timed from the release.
  listenFirst("pointerup", ({ timeStamp }) => {
    pressedUntil = 0;
    if (last && !stray) last.at = timeStamp;
  });

  // A press that turned into a scroll is no half of a double click, though it has changed the scene.
  listenFirst("pointercancel", () => {
    [pressedUntil, last] = [0, null];
  });

  for (const type of EVENTS_OF_A_PRESS) {
    listenFirst(type, (event) => {
      // A click that no press led to comes from a key or a screen reader.
      if (!stray || (type === "click" && !event.detail)) return;
      event.stopImmediatePropagation();
      if (type !== "touchstart") event.preventDefault();
    });
  }

  // The same goes for Enter or Space pressed twice on a button that hands the focus to the board.
  listenFirst("keydown", (event) => {
    [last, stray] = [null, false];
    const onCell = event.target.name === "cell";
    const isDouble = lastKey?.key === event.key && event.timeStamp - lastKey.at < DOUBLE.within;
    if (onCell && isDouble) {
      event.stopImmediatePropagation();
      event.preventDefault();
    }
    const activates = ["Enter", " "].includes(event.key) && (!onCell || isDouble);
    lastKey = activates ? { key: event.key, at: event.timeStamp } : null;
  });
}
