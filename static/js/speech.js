// Words for the player: spoken by a screen reader, or shown under the board.

export function announce(text) {
  // A new node each time, so that the same words are spoken again.
  const line = document.createElement("p");
  line.textContent = text;
  document.getElementById("announcer").replaceChildren(line);
}

export function notify(text) {
  const notice = document.getElementById("notice");
  if (notice.textContent !== text) notice.textContent = text;
}

// Take a notice down, unless another has replaced it.
export function withdraw(text) {
  if (document.getElementById("notice").textContent === text) notify("");
}

export const isNoticeShown = () => document.getElementById("notice").textContent !== "";
