// On a replay that was opened from a room: go back there when the player's next round begins.

import { fetchNews, listen, oneAtATime } from "../net/live.js";

const link = document.getElementById("to-room");
let wasPlaying = null;

const check = oneAtATime(async () => {
  const { news } = await fetchNews(link.dataset.news);
  const scene = news?.getElementById("room-state")?.dataset.scene;
  if (scene?.endsWith("playing") && wasPlaying === false) link.click();
  if (scene) wasPlaying = scene.endsWith("playing");
});

listen(link.dataset.stream, (what) => ["progress", "board"].includes(what) || check());
