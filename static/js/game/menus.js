// The game page's menus: closing them, and the file of "Load a board".

import { drawSoundButton } from "../board/sound.js";
import { byId } from "../dom.js";
import { say } from "../words.js";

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
  closeMenusOutside(null);
  menu.querySelector("summary").focus();
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("#export a")) byId("export").open = false;
});

// A refused form replaces More, with the sound button in it.
document.addEventListener("toggle", drawSoundButton, true);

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
  field.form.prepend(alert);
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
    for (const id of ["more", "load"]) byId(id).open = true;
    document.querySelector(".drop-zone").classList.toggle("over", type === "dragover");
    if (type !== "drop" || !event.dataTransfer.files.length) return;
    const one = new DataTransfer();
    one.items.add(event.dataTransfer.files[0]);
    fileField().files = one.files;
    showChosenFile();
  });
}
