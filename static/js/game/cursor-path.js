// The mouse's path over the board, for the replay.

import { cellUnder, placeOf } from "../board/cells.js";
import { isUpright } from "../board/viewport.js";
import { recall, remember } from "../storage.js";
import { sendPath } from "./unsent-moves.js";

// These match `model/cursor.py`.
const PER_CELL = 16;
const MOST_POINTS = 20000;
// A tab stores only one game's path, so that abandoned games do not fill the storage.
const SO_FAR = "path so far";

const part = (offset, whole) =>
  Math.min(Math.max(Math.floor((PER_CELL * offset) / whole), 0), PER_CELL - 1);

// Records where the mouse goes over a board from its first press there, and sends that at the end.
export class CursorPath {
  #url;
  #points = [];
  #step = 25;
  #stopper = new AbortController();

  // `url` is where the game's moves go. `time` is the game's `ServerTime`, so that the server can
  // match the points with the moves.
  constructor(url, time) {
    this.#url = url;
    const before = recall("sessionStorage", SO_FAR);
    if (before?.url === url) [this.#points, this.#step] = [before.points, before.step];
    const listen = (type, listener) =>
      document.addEventListener(type, listener, { signal: this.#stopper.signal });
    let pressed = false;
    listen("pointerdown", (event) => {
      pressed ||= event.pointerType === "mouse" && cellUnder(event.target);
    });
    listen("pointermove", (event) => pressed && this.#note(event, time.now));
  }

  #note({ target, clientX, clientY, pointerType }, now) {
    const cell = pointerType === "mouse" && cellUnder(target);
    if (!cell) return;
    const [box, [row, col]] = [cell.getBoundingClientRect(), placeOf(cell)];
    const within = [part(clientX - box.left, box.width), part(clientY - box.top, box.height)];
    const [x, y] = isUpright() ? within.reverse() : within;
    // The last point of each step stays, since that is where the mouse may come to rest.
    const stepOf = (stamp) => Math.floor(stamp / this.#step);
    if (stepOf(this.#points.at(-1)?.[0]) === stepOf(now)) this.#points.pop();
    this.#points.push([now, col * PER_CELL + x, row * PER_CELL + y]);
    if (this.#points.length < MOST_POINTS) return;
    this.#points = this.#points.filter((_, n) => n % 2);
    this.#step *= 2;
  }

  // Stops recording, and saves the path for a reload. With `mayBeOver` it also sends the path,
  // since moves that are still on their way may end the game.
  leave(mayBeOver) {
    this.#stopper.abort();
    if (!this.#points.length) return;
    remember("sessionStorage", SO_FAR, { url: this.#url, points: this.#points, step: this.#step });
    if (mayBeOver) this.#send();
  }

  // Stops recording and sends the path, because the game is over.
  finish() {
    this.#stopper.abort();
    if (!this.#points.length) return;
    this.#send();
    remember("sessionStorage", SO_FAR, null);
  }

  #send() {
    let last = 0;
    const words = this.#points.splice(0).map(([stamp, x, y]) => {
      const wait = Math.max(stamp - last, 0);
      last += wait;
      return `${wait},${x},${y}`;
    });
    sendPath(this.#url, words.join(" "));
  }
}
