// Holds what the player does on the board before the game's script has started, and then sends the
// same events again, so that the usual listeners decide what each one means.
//
// The page loads this before it shows anything, so it must stay small and import nothing.

const ON_THE_BOARD = [
  ...["pointerdown", "pointerup", "mousedown", "click", "contextmenu"],
  ...["touchstart", "touchmove", "touchend", "touchcancel", "keydown", "keyup"],
];
// A press that began on the board may move off it, and end there.
const ANYWHERE = ["mousemove", "mouseup"];
// These would post the form, open the browser's menu, or make a click out of a tap.
const CANCELLED = ["click", "contextmenu", "touchend", "submit"];
const CANCELLED_KEYS = /^( |Enter|Arrow.+|Page.+|Home|End)$/;
// By mouse button, the class that shows that a press has been heard. A finger counts as button 0.
const LOOKS = { 0: "pressed", 2: "pending-flag" };

const root = document.documentElement;
const held = [];
const stopper = new AbortController();

const openMenus = () => document.querySelectorAll(".menu[open]");

function isForGame({ type, key, target, ctrlKey, altKey, metaKey }) {
  if (ANYWHERE.includes(type)) return true;
  if (type === "change") return target.closest("#switch");
  // Another form would load a new page, and the held moves would be lost.
  if (type === "submit") return "touched" in root.dataset;
  if (key && (ctrlKey || altKey || metaKey)) return false;
  return target.closest?.("#board") || (key && target === document.body);
}

function hold(event) {
  if (!isForGame(event)) return;
  const { type, key, target } = event;
  event.stopImmediatePropagation();
  const startsAutoScroll = type === "mousedown" && event.button === 1;
  const isCancelled = CANCELLED.includes(type) || CANCELLED_KEYS.test(key) || startsAutoScroll;
  if (isCancelled && event.cancelable) event.preventDefault();
  // While a menu is open, a press on the board is no move.
  if (ON_THE_BOARD.includes(type) && openMenus().length) return;
  if (!ANYWHERE.includes(type)) root.dataset.touched = "";
  const look = type === "pointerup" && target.dataset.state === "hidden" && LOOKS[event.button];
  if (look) target.classList.add(look);
  const board = document.getElementById("board");
  held.push({ event, target, scroll: key && board && [board.scrollLeft, board.scrollTop] });
}

function stopHolding() {
  stopper.abort();
  for (const { target } of held) target.classList?.remove(...Object.values(LOOKS));
  return held.splice(0);
}

function sendAgain(events) {
  // These were opened after the presses, which must not be taken for closing them.
  const menus = openMenus();
  for (const menu of menus) menu.open = false;
  // An arrow key moves the focus only now, so the keys after it follow to that cell.
  let moved = null;
  for (const { event, target, scroll } of events) {
    const focused = document.activeElement;
    // A key acts on the cell that was under the mouse at the time.
    if (scroll) document.getElementById("board").scrollTo(...scroll);
    if (event.type === "change") target.checked = true;
    if (event.type === "submit") target.requestSubmit(event.submitter);
    else (event.key && moved?.from === target ? moved.to : target).dispatchEvent(event);
    if (document.activeElement !== focused) moved = { from: target, to: document.activeElement };
  }
  for (const menu of menus) menu.open = true;
}

for (const type of [...ON_THE_BOARD, ...ANYWHERE, "change", "submit"]) {
  window.addEventListener(type, hold, { capture: true, passive: false, signal: stopper.signal });
}
new MutationObserver(() => sendAgain(stopHolding())).observe(root, {
  attributeFilter: ["data-ready"],
});
// By now every script has run or failed to load. Without the game's, the board is a plain form.
document.addEventListener("DOMContentLoaded", () => {
  if ("ready" in root.dataset) return;
  stopHolding();
  window.addEventListener("submit", (event) => event.stopPropagation(), { capture: true });
});
