// Starts a room's lobby, and the page for watching a round.

import { followRoom } from "./follow-room.js";

followRoom();
