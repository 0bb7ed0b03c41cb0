// Hints, odds and explanations in a replay.

import { byId, patchCell, patchContent } from "../dom.js";
import { fetchPage } from "../net/live.js";
import { say } from "../words.js";

// Fetches and draws the advice for the move that a replay has come to, one request at a time.
export class ReplayAdvice {
  #url = byId("replay").dataset.studyUrl;
  #wanted = null;
  #asking = false;

  // `beforeDrawing()` should take earlier advice off the board. `afterDrawing(cells)` is given the
  // cells that the new advice has changed.
  constructor(beforeDrawing, afterDrawing) {
    Object.assign(this, { beforeDrawing, afterDrawing });
  }

  // Fetches and draws the advice for a query of the replay's address, unless a later call replaces
  // it first. Null only cancels the earlier call.
  async ask(query) {
    this.#wanted = query;
    if (this.#asking || query === null) return;
    this.#asking = true;
    const { page } = await fetchPage(`${this.#url}?${query}`);
    this.#asking = false;
    if (this.#wanted !== query) return this.ask(this.#wanted);
    if (page?.getElementById("cells")) this.#draw(page);
    else byId("advice").textContent = say("noServer");
  }

  #draw(page) {
    this.beforeDrawing();
    patchContent(page.getElementById("advice"), byId("hint"));
    this.afterDrawing([...page.querySelectorAll("#cells button")].map(patchCell));
  }
}
