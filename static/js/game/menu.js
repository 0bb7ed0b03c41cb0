// Closes the game page's menus, and keeps the chosen level and the size fields in step.

import { byId } from "../dom.js";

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
});
