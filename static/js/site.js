// Small comforts on every page.

import { showLocalDates } from "./dates.js";
import { deliverOwed } from "./game/unsent-moves.js";
import { passOnLastPress } from "./input/strays.js";
import { announce } from "./speech.js";
import { say } from "./words.js";

// The game page does this itself, so that its own moves wait their turn.
if (!document.querySelector("#game[data-url]")) deliverOwed();
passOnLastPress();
showLocalDates(document);

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP on a home network has no clipboard API.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill, { once: true });
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  button.dataset.label ??= button.textContent;
  button.textContent = say((await copy(button.dataset.copy)) ? "copied" : "notCopied");
  announce(button.textContent);
  setTimeout(() => button.replaceChildren(button.dataset.label), 1500);
});
