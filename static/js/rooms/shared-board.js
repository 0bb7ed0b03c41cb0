// Keeping a co-op board up to date with other players' moves.

import { byId } from "../dom.js";
import { oneAtATime, parseFragment } from "../net/live.js";
import { sleep } from "../net/request.js";

// A page that is further behind than this many changes asks for them all at once.
const MOST_WAITING = 50;
const CHECK_EVERY = 10;

// Returns a function that takes the `board` of a stream's event, or nothing if the board may have
// changed in any way. `showCells(fragment)` is given the cells that the stream brought, and the
// async `fetchChanges()` is called when it brought none that fit. Both wait while `isBusy()`.
export function followBoard({ showCells, fetchChanges, isBusy = () => false }) {
  let waiting = [];
  const catchUp = oneAtATime(async () => {
    while (waiting.length) {
      while (isBusy()) await sleep(CHECK_EVERY);
      const { version, since, html } = waiting.shift();
      const shown = Number(byId("board").dataset.version);
      if (version <= shown) continue;
      if (html && since <= shown) showCells(parseFragment(html));
      else await fetchChanges();
    }
  });
  return (change) => {
    const anything = { version: Number.POSITIVE_INFINITY };
    waiting = change && waiting.length < MOST_WAITING ? [...waiting, change] : [anything];
    catchUp();
  };
}
