// Ticks between answers. Every answer sets the clock by the server's time again.

let origin = null;
let timer;

export function setClock() {
  const clock = document.getElementById("clock");
  clearTimeout(timer);
  if (!("running" in clock.dataset)) {
    origin = null;
    return;
  }
  // Answers arrive with varying delay. Believing the least delayed keeps the clock from stuttering.
  const reported = performance.now() - Number(clock.dataset.ms);
  if (origin === null || reported < origin || reported > origin + 1000) origin = reported;
  tick(clock);
}

function tick(clock) {
  const elapsed = performance.now() - origin;
  const seconds = String(Math.floor(elapsed / 1000));
  if (clock.textContent !== seconds) clock.textContent = seconds;
  timer = setTimeout(tick, 1000 - (elapsed % 1000), clock);
}
