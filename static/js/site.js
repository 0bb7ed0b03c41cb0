// Starts every page but the game's. That one delivers unsent moves itself, so that it can hold its
// own back until they have arrived.

import "./every-page.js";
import { deliverUnsent } from "./game/unsent-moves.js";

deliverUnsent();
