// The requests that do not go through htmx. Like htmx, these give `response` and `text`, and
// neither if no answer came in time.

// The same as `defaultTimeout` in the page's `htmx-config`.
const TIMEOUT = 15_000;

export async function request(url, options) {
  try {
    const response = await fetch(url, { ...options, signal: AbortSignal.timeout(TIMEOUT) });
    return { response, text: await response.text() };
  } catch {
    return {};
  }
}

// The server never redirects these. A proxy that does may lead to one of our own pages, whose
// answer would then be taken for the answer to the post.
export const post = (url, fields, options) =>
  request(url, {
    method: "POST",
    headers: { "HX-Request": "true" },
    body: new URLSearchParams(fields),
    redirect: "manual",
    ...options,
  });
