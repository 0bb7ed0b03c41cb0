// On a replay that was opened from a room: go back there when the player's next round begins.

import { byId } from "../dom.js";
import { fetchPage, listenForChanges, oneAtATime } from "../net/live.js";

const link = byId("to-room");
let wasPlaying = null;

const check = oneAtATime(async () => {
  const { page } = await fetchPage(link.dataset.news);
  const scene = page?.getElementById("room-state")?.dataset.scene;
  if (scene?.endsWith("playing") && wasPlaying === false) link.click();
  if (scene) wasPlaying = scene.endsWith("playing");
});

// Of a stream's events, only those with `parts` can begin a round. A ping keeps the member present.
listenForChanges(link.dataset.stream, (data) => (!data || JSON.parse(data).parts) && check());
