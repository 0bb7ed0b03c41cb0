// The game page's menus: closing them, the size fields of More, and the file of "Load a board".

import { byId } from "../dom.js";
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
});

const fileField = () => byId("load-board")?.elements.file;

function showChosenFile() {
  const field = fileField();
  const tooLarge = field.files[0]?.size > Number(field.dataset.largest);
  if (tooLarge) field.value = "";
  byId("remove-file").hidden = !field.files.length;
  field.form.querySelector("[role=alert]")?.remove();
  if (!tooLarge) return;
  const alert = document.createElement("p");
  Object.assign(alert, { className: "error", role: "alert", textContent: say("tooLarge") });
  field.form.querySelector("h2").after(alert);
  alert.scrollIntoView({ block: "nearest" });
}

document.addEventListener("change", ({ target }) => target === fileField() && showChosenFile());

document.addEventListener("click", ({ target }) => {
  if (target.id !== "remove-file") return;
  fileField().value = "";
  fileField().focus();
  showChosenFile();
});

// A file may be dropped anywhere on the page.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (!fileField()) return;
    byId("load").open = true;
    document.querySelector(".drop-zone").classList.toggle("over", type === "dragover");
    if (type !== "drop" || !event.dataTransfer.files.length) return;
    const one = new DataTransfer();
    one.items.add(event.dataTransfer.files[0]);
    fileField().files = one.files;
    showChosenFile();
  });
}
