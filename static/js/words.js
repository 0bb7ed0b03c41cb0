// Words for the player: looking them up, showing them under the board, and having them spoken.

const words = JSON.parse(document.body.dataset.words);

// Returns the text for a key of `web/words/scripts.py` in the player's language, with its blanks
// filled in from `values`. Returns undefined if the page was not given that key.
export const say = (key, values = {}) =>
  words[key]?.replace(/%\((\w+)\)s|%%/g, (_, name) => (name ? values[name] : "%"));

// Has a screen reader speak a text, without showing it.
export function announce(text) {
  // A new node is made each time, so that the same words are spoken again.
  const line = document.createElement("p");
  line.textContent = text;
  document.getElementById("announcer").replaceChildren(line);
}

// Returns the text of the page's notice, which is empty if none is shown.
export const currentNotice = () => document.getElementById("notice").textContent;

// Shows a text as the page's notice, in place of any other. An empty text clears the notice.
export function notify(text) {
  if (currentNotice() !== text) document.getElementById("notice").textContent = text;
}

// Clears the notice if it still shows this text.
export function withdraw(text) {
  if (currentNotice() === text) notify("");
}
