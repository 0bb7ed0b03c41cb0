// Starts every page but the game's. That one delivers unsent moves itself, so that it can hold its
// own back until they have arrived.

import "./every-page.js";
import { deliverUnsent } from "./game/unsent-moves.js";

const withMoves = deliverUnsent().filter(({ actions }) => actions?.some((it) => it.includes(":")));
// History and Progress were drawn without those moves, so they load again. Only once, since
// another tab may keep on storing moves.
const hasReloaded = history.state?.hasReloaded;
if (hasReloaded) history.replaceState(null, "");
if (withMoves.length && !hasReloaded && document.querySelector(".shows-results")) {
  Promise.all(withMoves.map(({ done }) => done)).then(() => {
    history.replaceState({ hasReloaded: true }, "");
    location.reload();
  });
}
