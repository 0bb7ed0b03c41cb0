// A room's lobby, and the view for watching a round.

import { followRoom } from "./follow-room.js";

followRoom();
