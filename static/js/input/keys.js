// Which key was pressed, and which of the commands in `model/keys.py` the player has bound to it.

const { commands, labels } = JSON.parse(document.body.dataset.keys);

// Greek and Hebrew layouts have punctuation where Latin ones have Q and W.
const PUNCTUATION_FOR_LETTER = new Set(["KeyQ;", "KeyQ:", "KeyQ/", "KeyW'"]);

// Returns the name of an event's key as `aria-keyshortcuts` writes it: "F", "Space", "ArrowUp".
// While an input method is on, or on a layout without Latin letters, a key goes by its place.
export function keyOf({ key = "", code = "", isComposing, shiftKey }) {
  const isForeign = /[^\0-\x7f]/.test(key) || PUNCTUATION_FOR_LETTER.has(code + key);
  if (code && (isForeign || isComposing || key === "Process")) {
    return code === "Slash" && shiftKey ? "?" : code.replace(/^(Key|Digit|Numpad)/, "");
  }
  if (key === " ") return "Space";
  return key.length === 1 ? key.toUpperCase() : key;
}

// Returns the command that an event's key is bound to, if any. With Ctrl, Alt or Meta it is none.
export const commandOf = (event) =>
  event.ctrlKey || event.metaKey || event.altKey ? undefined : commands[keyOf(event)];

// Returns what to call the key for "new_game" or "pause" in a sentence.
export const keyLabel = (command) => labels[command];

// Firefox clicks a button when Space is released, even if its press was cancelled.
let isSpaceCancelled = false;
window.addEventListener("keydown", (event) => {
  if (keyOf(event) === "Space") isSpaceCancelled = event.defaultPrevented;
});
window.addEventListener("keyup", (event) => {
  const isHandled = isSpaceCancelled || event.target.name === "cell";
  if (keyOf(event) === "Space" && isHandled) event.preventDefault();
});
