// Keeps unacknowledged actions and cursor paths in the browser's storage, so that any later page
// can deliver them. That is safe even while their own page is open, since actions are numbered and
// a game keeps only one path.

import { backOff, isFromGame, isRefusal, post, sleep } from "../net/request.js";
import { keysOf, recall, remember } from "../storage.js";
import { Outbox } from "./outbox.js";

const PREFIX = "owed ";
const PATH_PREFIX = `${PREFIX}path `;
// Paths are large. If they never get through, they must still leave room for moves.
const MOST_PATHS = 8;
const LOOK_AGAIN_AFTER = 500;

const deliveries = new Map();

const storedKeys = (prefix) => keysOf("localStorage").filter((key) => key.startsWith(prefix));

// Stores what one page has yet to deliver to the URL of a game's moves: the `first`, `actions`,
// `version` and `at` of its outbox. Null deletes the record.
export const storeUnsent = (url, page, unsent) =>
  remember("localStorage", `${PREFIX}${url} ${page}`, unsent && { url, ...unsent });

// Stores a cursor path and starts to deliver it. `movesUrl` is where its game's moves go.
export function sendPath(movesUrl, path) {
  const key = `${PATH_PREFIX}${Date.now()}`;
  const unsent = { url: movesUrl.replace(/moves$/, "path"), movesUrl, path };
  remember("localStorage", key, unsent);
  const oldest = storedKeys(PATH_PREFIX).sort().slice(0, -MOST_PATHS);
  for (const it of oldest) remember("localStorage", it, null);
  start(key, unsent);
}

// Starts to deliver all stored actions and paths, except the actions of the page with the id
// `ownPage`. Returns every record that is being delivered, each with a promise named `done`.
export function deliverUnsent(ownPage) {
  for (const key of storedKeys(PREFIX)) {
    const unsent = !deliveries.has(key) && recall("localStorage", key);
    if (unsent && (unsent.path || unsent.page !== ownPage)) start(key, unsent);
  }
  return [...deliveries.values()];
}

function start(key, unsent) {
  const done = (unsent.path ? deliverPath(unsent) : deliverActions(unsent)).then(() => {
    // The page that made the record may have added to it meanwhile.
    const isUnchanged = JSON.stringify(recall("localStorage", key)) === JSON.stringify(unsent);
    if (isUnchanged) remember("localStorage", key, null);
    deliveries.delete(key);
  });
  deliveries.set(key, { ...unsent, done });
}

// These answers are not shown, and only a game's page has htmx, so they are posted without it.
const deliverActions = (unsent) =>
  new Promise((done) =>
    new Outbox(unsent, {
      prepare: () => unsent,
      post: (fields) => post(unsent.url, fields),
      onDelivered: (_, { complete }) => complete && done(),
      onFailed: () => {},
      onRefused: done,
    }).send(),
  );

async function deliverPath({ url, movesUrl, path }) {
  // The server takes a path only once it has the move that ended the game.
  while (storedKeys(`${PREFIX}${movesUrl} `).length) await sleep(LOOK_AGAIN_AFTER);
  for (let failures = 0; ; failures++) {
    const answer = await post(url, { path });
    if (isFromGame(answer) || isRefusal(answer)) return;
    await sleep(backOff(failures, answer));
  }
}
