// The clock on screen. It ticks by itself between answers, and stops without waiting for one.

export class Clock {
  #element = document.getElementById("clock");
  #time;
  #timer;
  #running = false;
  // The clock read this many milliseconds at this time.
  #reading;
  #readAt;
  // A reading from the server already allows for a start or stop that came with it.
  #fresh;

  constructor(time) {
    this.#time = time;
    this.read(time.now);
  }

  // Take the server's reading, which was made at the time `at`.
  read(at) {
    this.#reading = Number(this.#element.dataset.ms);
    this.#readAt = at;
    this.#fresh = true;
  }

  // Start or stop at the time `at`.
  run(running, at) {
    if (running !== this.#running && !this.#fresh) {
      this.#reading = this.#valueAt(at);
      this.#readAt = at;
    }
    this.#running = running;
    this.#fresh = false;
    this.#draw();
  }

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
