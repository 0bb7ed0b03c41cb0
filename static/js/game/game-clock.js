// Tells the server when this page shows the board, and runs the clock on screen to match.

import { Clock } from "./clock.js";

// The server assumes that a silent page is still in view for 7 s.
const REPORT_AFTER = 4000;
const TICK = 1000;
// A page in view whose timers stood still for this long was on a sleeping device.
const ASLEEP_AFTER = 10_000;

export class Presence {
  #outbox;
  #time;
  #mayPause;
  #clock;
  #showing = false;
  #playing = false;
  #awaitsOpening = false;
  #changedAt = 0;
  #awake;
  #ticker;

  // Without `mayPause` the clock runs regardless, and there is nothing to tell.
  constructor(outbox, time, mayPause) {
    this.#outbox = outbox;
    this.#time = time;
    this.#mayPause = mayPause;
    this.#clock = new Clock(time);
    this.#awake = { wall: Date.now(), at: time.now };
    this.#ticker = setInterval(() => this.#tick(), TICK);
  }

  // Queues a report if `showing` has changed, and returns whether it did.
  update(inView, playing) {
    this.noticeSleep();
    const showing = inView && (playing || !this.#awaitsOpening);
    const changed = this.#mayPause && showing !== this.#showing;
    this.#playing = playing;
    if (changed) this.#report(showing, this.#time.now);
    this.#runClock(this.#time.now);
    return changed;
  }

  // A move has been made at the time `at`, before the server has opened anything. With `waits`,
  // the clock starts only when the opening is in view, however long its answer takes.
  movedUnopened(at, waits) {
    this.#awaitsOpening = waits && this.#mayPause;
    if (this.#awaitsOpening) this.#report(false, at);
  }

  // An answer is on screen. Its clock was read at `sentAt`, if the request was `complete`.
  answered({ serverTime, sentAt, complete }) {
    if (complete && sentAt >= this.#changedAt) this.#clock.read(sentAt);
    if (this.#time.agreesWith(serverTime, sentAt)) return;
    this.#restart(this.#time.now, () => this.#time.set(serverTime));
  }

  noticeSleep() {
    const { wall, at } = this.#awake;
    if (Date.now() - wall > ASLEEP_AFTER) {
      this.#awake.wall = Date.now();
      // The device's own clock may have been changed instead, which must not add to a ranked time.
      this.#restart(at, () => this.#mayPause && this.#time.addSleep());
    }
    this.#awake = { wall: Date.now(), at: this.#time.now };
  }

  // The game is over, and the server's time is on screen.
  finish() {
    this.stop();
    this.#showing = this.#playing = false;
  }

  stop() {
    clearInterval(this.#ticker);
    this.#clock.stop();
  }

  #tick() {
    this.noticeSleep();
    if (this.#showing && this.#playing) this.#outbox.sendIfQuietFor(REPORT_AFTER);
  }

  // End the span in view at `until`, and begin another once the time has been corrected.
  #restart(until, correct) {
    const showing = this.#showing;
    if (showing) this.#report(false, until);
    correct();
    this.#changedAt = 0;
    this.#awake.at = this.#time.now;
    if (showing) this.#report(true, this.#time.now);
    if (this.#playing && !document.hidden) this.#outbox.send();
  }

  #report(showing, at) {
    this.#showing = showing;
    this.#changedAt = at;
    if (showing && this.#awaitsOpening) {
      this.#awaitsOpening = false;
      this.#clock.read(at);
      this.#outbox.queue("opened", at);
    } else this.#outbox.queue(showing ? "back" : "away", at);
    this.#runClock(at);
  }

  #runClock(at) {
    this.#clock.run(this.#playing && (this.#showing || !this.#mayPause), at);
  }
}
