// The advice at the move that a replay has come to. The server is asked one question at a time.

import { byId, redraw } from "../board/cells.js";
import { fetchNews } from "../net/live.js";
import { say } from "../words.js";

export class ReplayStudy {
  #url = byId("replay").dataset.studyUrl;
  #wanted = null;
  #asking = false;

  // `beforeDrawing()` takes earlier advice off the board, and `afterDrawing(cells)` learns of the new.
  constructor(beforeDrawing, afterDrawing) {
    Object.assign(this, { beforeDrawing, afterDrawing });
  }

  // `query` is that of the replay's address. Null drops a question that is no longer of interest.
  async ask(query) {
    this.#wanted = query;
    if (this.#asking || query === null) return;
    this.#asking = true;
    const { news } = await fetchNews(`${this.#url}?${query}`);
    this.#asking = false;
    if (this.#wanted !== query) return this.ask(this.#wanted);
    if (news?.getElementById("cells")) this.#draw(news);
    else byId("advice").textContent = say("noServer");
  }

  #draw(page) {
    const focused = byId("advice").querySelector(":focus");
    this.beforeDrawing();
    byId("advice").replaceChildren(...page.getElementById("advice").childNodes);
    this.afterDrawing([...page.querySelectorAll("#cells button")].map(redraw));
    if (focused) (byId(focused.id) ?? byId("hint")).focus({ preventScroll: true });
  }
}
