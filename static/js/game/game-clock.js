// The page's side of a game's clock, which runs only while the board is in view.

import { byId } from "../dom.js";
import { drawGhost } from "./ghost.js";

// The server assumes that a silent page is still in view for 7 s.
const REPORT_AFTER = 4000;
const TICK = 1000;
// A page in view whose timers stood still for this long was on a sleeping device.
const ASLEEP_AFTER = 10_000;

// Tells the server when this page shows the board, and runs the clock on screen to match.
export class GameClock {
  #connection;
  #time;
  #mayPause;
  #display;
  #showing = false;
  #playing = false;
  #awaitsOpening = false;
  // When this page first showed the board of a game that may not pause. 0 once that is reported.
  #openedAt = null;
  #changedAt = 0;
  #awake;
  #ticker;

  // Without `mayPause` the clock runs whether or not the board is in view, so that is not reported.
  constructor(connection, time, mayPause) {
    this.#connection = connection;
    this.#time = time;
    this.#mayPause = mayPause;
    this.#display = new ClockDisplay(time);
    this.#awake = { wall: Date.now(), at: time.now };
    this.#ticker = setInterval(() => this.#tick(), TICK);
  }

  // Notes whether the board is in view and the game under way, and starts or stops the clock.
  // Returns whether that has queued a report, which the caller must then send.
  update(inView, playing) {
    this.checkForSleep();
    const showing = inView && (playing || !this.#awaitsOpening);
    const changed = this.#mayPause && showing !== this.#showing;
    this.#playing = playing;
    if (playing && !this.#mayPause) this.#openedAt ??= this.#time.now;
    if (changed) this.#report(showing, this.#time.now);
    this.#runClock(this.#time.now);
    return changed;
  }

  // Queues the time at which the board appeared, once. A racer's time starts then, within a bound.
  reportOpening() {
    if (!this.#openedAt) return;
    this.#connection.queue("opened", this.#openedAt);
    this.#openedAt = 0;
  }

  // Notes a move made at the time `at`, before the server has opened any cell. With `waits`, the
  // clock starts only once the opened cells are on screen, however long the answer takes.
  noteMoveBeforeOpening(at, waits) {
    this.#awaitsOpening = waits && this.#mayPause;
    if (this.#awaitsOpening) this.#report(false, at);
  }

  // Takes the clock's reading from an answer that is on screen, and corrects the page's time if it
  // is far from `serverTime`. The reading is as of `sentAt`, if the request was `complete`.
  noteAnswer({ serverTime, sentAt, complete }) {
    if (complete && sentAt >= this.#changedAt) this.#display.takeReading(sentAt);
    if (this.#time.agreesWith(serverTime, sentAt)) return;
    this.#restart(this.#time.now, () => this.#time.set(serverTime));
  }

  // If the device has slept since the last call, reports that the board was out of view meanwhile.
  checkForSleep() {
    const { wall, at } = this.#awake;
    if (Date.now() - wall > ASLEEP_AFTER) {
      this.#awake.wall = Date.now();
      // The device's own clock may have been changed instead, which must not add to a ranked time.
      this.#restart(at, () => this.#mayPause && this.#time.addSleep());
    }
    this.#awake = { wall: Date.now(), at: this.#time.now };
  }

  // Stops for good because the game is over, and leaves the server's final time on screen.
  finish() {
    this.stop();
    this.#showing = this.#playing = false;
  }

  // Stops the timers that redraw the clock and send regular reports.
  stop() {
    clearInterval(this.#ticker);
    this.#display.stop();
  }

  #tick() {
    this.checkForSleep();
    if (this.#showing && this.#playing) this.#connection.sendIfQuietFor(REPORT_AFTER);
  }

  // Ends the span in view at `until`, calls `correct()` to set the time, and begins a new span.
  #restart(until, correct) {
    const showing = this.#showing;
    if (showing) this.#report(false, until);
    correct();
    this.#changedAt = 0;
    this.#awake.at = this.#time.now;
    if (showing) this.#report(true, this.#time.now);
    if (this.#playing && !document.hidden) this.#connection.send();
  }

  #report(showing, at) {
    this.#showing = showing;
    this.#changedAt = at;
    if (showing && this.#awaitsOpening) {
      this.#awaitsOpening = false;
      this.#display.takeReading(at);
      this.#connection.queue("opened", at);
    } else this.#connection.queue(showing ? "back" : "away", at);
    this.#runClock(at);
  }

  #runClock(at) {
    this.#display.setRunning(this.#playing && (this.#showing || !this.#mayPause), at);
  }
}

// Shows a game's clock. It ticks by itself between answers, and stops without waiting for one.
class ClockDisplay {
  #element = byId("clock");
  #time;
  #timer;
  #running = false;
  // The clock read this many milliseconds at this time.
  #reading;
  #readAt;
  // A reading from the server already allows for a start or stop that came with it.
  #isNewReading;

  // `time` is the game's `ServerTime`, in which every `at` below is given.
  constructor(time) {
    this.#time = time;
    this.takeReading(time.now);
  }

  // Goes on from the server's reading in the element's `data-ms`, which was made at the time `at`.
  takeReading(at) {
    this.#reading = Number(this.#element.dataset.ms);
    this.#readAt = at;
    this.#isNewReading = true;
  }

  // Starts or stops the clock as of the time `at`, and draws it.
  setRunning(running, at) {
    if (running !== this.#running && !this.#isNewReading) {
      this.#reading = this.#valueAt(at);
      this.#readAt = at;
    }
    this.#running = running;
    this.#isNewReading = false;
    this.#draw();
  }

  // Stops redrawing the clock, and leaves what it shows.
  stop() {
    clearTimeout(this.#timer);
  }

  #valueAt(at) {
    return this.#reading + (this.#running ? Math.max(at - this.#readAt, 0) : 0);
  }

  #draw() {
    this.stop();
    const value = this.#valueAt(this.#time.now);
    const seconds = String(Math.floor(value / 1000));
    if (this.#element.textContent !== seconds) this.#element.textContent = seconds;
    if (!this.#running) return;
    const wait = Math.min(1000 - (value % 1000), drawGhost(value));
    this.#timer = setTimeout(() => this.#draw(), wait);
  }
}
