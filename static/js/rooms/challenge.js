// Keeps a challenge's table up to date.

import { followPage, patchLive } from "../net/live.js";

const { stream, news } = document.querySelector("[data-news]").dataset;
followPage(stream, news, patchLive);
