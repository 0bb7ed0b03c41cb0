// What goes into a request with moves, how its answer is told from a failure, and waiting to retry.

const ACTIONS_PER_REQUEST = 200;
const LONGEST_BACK_OFF = 3000;

// The oldest actions that fit one request. Only a complete batch says what time it is, since that
// means "nothing else has happened".
export function batchOf({ page, first, actions, version, at, awaits }) {
  const count = Math.min(actions.length, ACTIONS_PER_REQUEST);
  const complete = count === actions.length;
  const fields = { page, first, version, moves: actions.slice(0, count).join(" ") };
  if (awaits) fields.awaits = "advice";
  return { fields: complete && at ? { ...fields, at } : fields, count, complete };
}

// An action is "reveal:ROW,COL@TIME", "pause@TIME" and the like.
export const withoutStamp = (action) => action.split("@")[0];

// The server itself has said no, so sending the same again would not help. A proxy's 4xx, such as
// a sign-in or a 404 during a deploy, says nothing about the request.
export const isRefusal = (response) =>
  response?.headers.has("Game-Problem") && response.status < 500 && response.status !== 429;

export function backOff(failures, response) {
  const asked = 1000 * Number(response?.headers.get("Retry-After")) || 0;
  return Math.max(Math.min(100 * 2 ** failures, LONGEST_BACK_OFF), asked);
}

export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

// The rest take the context of an htmx request, or what `request` gives.

// The server's own words for a failure, if they are its own and not some proxy's.
export const problemOf = (ctx) => (ctx.response?.headers.has("Game-Problem") ? ctx.text : null);

export const isFromGame = (ctx) =>
  ctx.response?.status < 300 && ctx.response.headers.has("Game-Version");

export const versionOf = (ctx) => Number(ctx.response.headers.get("Game-Version"));
