// The server's time for one game, as this page can tell it. Actions are stamped with it.
//
// It runs on the browser's monotonic clock, so that a span is exact whatever the network and the
// server's own clock do. Answers only correct it when it is plainly wrong.

// More than the machines that share a database should differ by.
const TOLERANCE = 4000;

const wallAhead = () => Date.now() - performance.now();

export class GameTime {
  #offset;
  #wallAhead = wallAhead();

  // `receivedAt` is when `serverTime` reached the page, by `performance.now()`.
  constructor(serverTime, receivedAt) {
    this.#offset = serverTime - receivedAt;
  }

  get now() {
    return Math.round(performance.now() + this.#offset);
  }

  // Whether the time in an answer fits a request that was sent at `sentAt`.
  agreesWith(serverTime, sentAt) {
    return serverTime > sentAt - TOLERANCE && serverTime < this.now + TOLERANCE;
  }

  set(serverTime) {
    this.#offset = serverTime - performance.now();
    this.#wallAhead = wallAhead();
  }

  // On some systems the monotonic clock stands still while the device sleeps.
  addSleep() {
    const slept = wallAhead() - this.#wallAhead;
    this.#wallAhead += slept;
    if (slept > 1000) this.#offset += slept;
  }
}
