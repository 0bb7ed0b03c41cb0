// Counts a rush's seconds down, and asks for the result when they run out. The server keeps the real
// clock, and says with each puzzle how long is left.

import { byId } from "../dom.js";
import { announce } from "../words.js";

const WARN_AT = 10;
const ASK_EVERY = 2000;

let [stated, endsAt, askedAt, hasWarned] = [null, 0, 0, false];

setInterval(() => {
  const clock = byId("clock");
  const { left, warning } = clock.dataset;
  if (!left) return;
  // Unlike the monotonic clock, this one goes on while a phone sleeps.
  const now = Date.now();
  if (left !== stated) [stated, endsAt] = [left, now + Number(left)];
  const seconds = Math.max(Math.ceil((endsAt - now) / 1000), 0);
  if (clock.textContent !== String(seconds)) clock.textContent = seconds;
  if (seconds <= WARN_AT && !hasWarned) announce(warning);
  hasWarned = seconds <= WARN_AT;
  if (seconds === 0 && now - askedAt > ASK_EVERY) {
    askedAt = now;
    byId("time-up").click();
  }
}, 100);
