// A room's lobby, and the view for watching a round.

import { followRoom } from "../net/room.js";

followRoom();
