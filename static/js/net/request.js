// Making requests without htmx, telling what an answer means, and waiting to try again.
//
// An answer is `{ response, text }`, as is the context of an htmx request.

// The same as `defaultTimeout` in the page's `htmx-config`.
const TIMEOUT = 15_000;
const LONGEST_BACK_OFF = 3000;

// Fetches a URL and returns the answer, which is `{}` if none came in time. It never throws.
// `read(response)` gives the answer's text.
export async function request(url, options, read = (response) => response.text()) {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT), ...options });
    return { response, text: await read(response) };
  } catch {
    return {};
  }
}

// Posts form fields as htmx would, and returns the answer. Redirects are not followed: only a
// proxy sends one, and the page that it leads to could be mistaken for the answer to the post.
export const post = (url, fields, options) =>
  request(url, {
    method: "POST",
    headers: { "HX-Request": "true" },
    body: new URLSearchParams(fields),
    redirect: "manual",
    ...options,
  });

// Returns whether an answer is our server's success about a game, and not a proxy's own page.
export const isFromGame = ({ response }) =>
  response?.status < 300 && response.headers.has("Game-Version");

// Returns whether our server has refused a request for good, so that repeating it would not help.
// A proxy's 4xx, such as a sign-in or a 404 during a deploy, does not count.
export const isRefusal = ({ response }) =>
  response?.headers.has("Game-Problem") && response.status < 500 && response.status !== 429;

// Returns our server's sentence about a failure, or null if the answer holds none.
export const problemOf = ({ response, text }) =>
  response?.headers.has("Game-Problem") ? text : null;

// Returns how many milliseconds to wait before a retry. That doubles with each earlier failure, up
// to a limit, and is at least what the answer's `Retry-After` asks for.
export function backOff(failures, { response }) {
  const asked = 1000 * Number(response?.headers.get("Retry-After")) || 0;
  return Math.max(Math.min(100 * 2 ** failures, LONGEST_BACK_OFF), asked);
}

// Returns a promise that resolves after this long.
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
