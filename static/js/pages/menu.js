// The menus of the game page, and the options that a new game takes from them.

import { boardState, byId } from "../board/cells.js";
import { notify } from "../speech.js";
import { say } from "../words.js";

const SIZE_FIELDS = ["width", "height", "mines"];

function closeMenusOutside(target) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target)) menu.open = false;
  }
}

for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => closeMenusOutside(target));
}

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("#export a")) byId("export").open = false;
});

document.addEventListener("input", ({ target }) => {
  const elements = byId("new-game")?.elements;
  if (target.closest("#new-game .fields")) elements.level.value = "custom";
  if (target.matches("#new-game [data-width]")) {
    for (const name of SIZE_FIELDS) elements[name].value = target.dataset[name];
  }
  if (target.name === "no_guess") {
    byId("no-guess").checked = elements.no_guess.checked = target.checked;
  }
});

// A board that is not started yet is dealt again at once. One in play is left alone.
document.addEventListener("change", ({ target }) => {
  if (target.id !== "no-guess") return;
  if (boardState().status === "ready" && "dealt" in byId("game").dataset) byId("face").click();
  else notify(say(target.checked ? "noGuessOn" : "noGuessOff"));
});

// Every way to deal a game takes the options as they are set now.
document.addEventListener("htmx:config:request", ({ target, detail }) => {
  if (!byId("new-game")) return;
  const { body } = detail.ctx.request;
  const { no_guess, flag_win } = byId("new-game").elements;
  const take = (box) => body.set(box.name, box.checked ? "on" : "");
  if (["levels", "load-board"].includes(target.id)) take(flag_win);
  const toggle = byId("no-guess");
  const deals = ["restart", "play-again"].includes(target.id) && body.has("level");
  if (deals && toggle.checked !== toggle.defaultChecked) take(no_guess);
});
