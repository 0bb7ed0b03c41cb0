// The time with which actions are stamped.

// This is more than the clocks of machines that share a database should differ by.
const TOLERANCE = 4000;

const wallAhead = () => Date.now() - performance.now();

// Estimates the server's time for one game. It runs on the browser's monotonic clock, so that a
// span is exact whatever the network and the server's own clock do.
export class ServerTime {
  #offset;
  #wallAhead = wallAhead();

  // `receivedAt` is when `serverTime` reached the page, by `performance.now()`.
  constructor(serverTime, receivedAt) {
    this.#offset = serverTime - receivedAt;
  }

  // Returns the server's present time, in milliseconds.
  get now() {
    return Math.round(performance.now() + this.#offset);
  }

  // Returns whether the time in an answer is plausible for a request that was sent at `sentAt`.
  agreesWith(serverTime, sentAt) {
    return serverTime > sentAt - TOLERANCE && serverTime < this.now + TOLERANCE;
  }

  // Corrects the estimate, so that it is `serverTime` now.
  set(serverTime) {
    this.#offset = serverTime - performance.now();
    this.#wallAhead = wallAhead();
  }

  // Adds the time for which the device has slept, if the monotonic clock stood still meanwhile.
  addSleep() {
    const slept = wallAhead() - this.#wallAhead;
    this.#wallAhead += slept;
    if (slept > 1000) this.#offset += slept;
  }
}
