// Runs on every page: it notes presses, shows local dates, and works the Copy buttons.

import { showLocalDates } from "./dates.js";
import { storePressesForNextPage } from "./input/stray-presses.js";
import { announce, say } from "./words.js";

storePressesForNextPage();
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
