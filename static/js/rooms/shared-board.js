// Keeping a co-op board up to date with other players' moves.

import { byId } from "../dom.js";
import { oneAtATime, parseFragment } from "../net/live.js";
import { sleep } from "../net/request.js";

// A page that is further behind than this many changes asks for them all at once.
const MOST_WAITING = 50;
const CHECK_EVERY = 10;
const TRY_AGAIN_AFTER = 1000;

// Returns the `onBoard` and `onNames` of `followRoom`, which call these functions one at a time,
// and not while `isBusy()`:
// - `showCells(fragment)` is given the cells that the stream brought.
// - `fetchChanges()`, async, is called when it brought none that fit.
// - `fetchWhole()`, async, redraws every cell and the caption, and returns whether it could.
export function followBoard({ showCells, fetchChanges, fetchWhole, isBusy = () => false }) {
  let waiting = [];
  let hasOldNames = false;
  const catchUp = oneAtATime(async () => {
    while (waiting.length || hasOldNames) {
      while (isBusy()) await sleep(CHECK_EVERY);
      // The waiting cells go first, since they may bear the old names too.
      if (!waiting.length) {
        await redrawNames();
        continue;
      }
      const { version, since, html } = waiting.shift();
      const shown = Number(byId("board").dataset.version);
      if (version <= shown) continue;
      if (html && since <= shown) showCells(parseFragment(html));
      else await fetchChanges();
    }
  });

  async function redrawNames() {
    hasOldNames = false;
    if (await fetchWhole()) return;
    hasOldNames = true;
    await sleep(TRY_AGAIN_AFTER);
  }

  return {
    onBoard(change) {
      const anything = { version: Number.POSITIVE_INFINITY };
      waiting = change && waiting.length < MOST_WAITING ? [...waiting, change] : [anything];
      catchUp();
    },
    onNames() {
      hasOldNames = true;
      catchUp();
    },
  };
}
