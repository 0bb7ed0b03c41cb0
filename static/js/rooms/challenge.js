// Keeps a challenge's table up to date.

import { sleep } from "../game/protocol.js";
import { fetchNews, listen, oneAtATime, patchLive } from "../net/live.js";

const { stream, news: url } = document.querySelector("[data-news]").dataset;
// Nobody needs a ranking sooner, and a whole school may be looking at it.
const REST = 2000;

const refresh = oneAtATime(async () => {
  const { status, news } = await fetchNews(url);
  if (status === 200) patchLive(news);
  await sleep(REST);
});

listen(stream, () => document.hidden || refresh());
