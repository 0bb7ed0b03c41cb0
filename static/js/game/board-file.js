// The file field of "Load a board". A file may be dropped anywhere on the page.

import { byId } from "../dom.js";
import { say } from "../words.js";

const fileField = () => byId("load-board")?.elements.file;

function showChoice() {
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

document.addEventListener("change", ({ target }) => target === fileField() && showChoice());

document.addEventListener("click", ({ target }) => {
  if (target.id !== "remove-file") return;
  fileField().value = "";
  fileField().focus();
  showChoice();
});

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
    showChoice();
  });
}
