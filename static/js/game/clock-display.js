// The seconds on the panel.

import { byId } from "../dom.js";

// Shows a game's clock. It ticks by itself between answers, and stops without waiting for one.
export class ClockDisplay {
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
    if (this.#running) this.#timer = setTimeout(() => this.#draw(), 1000 - (value % 1000));
  }
}
