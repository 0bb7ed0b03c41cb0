// The "More" menu and its new-game form.

const menu = () => document.getElementById("more");

// Typing a size means a custom board.
document.addEventListener("input", ({ target }) => {
  if (target.closest("#new-game .fields")) target.form.elements.level.value = "custom";
});

document.addEventListener("pointerdown", ({ target }) => {
  if (menu().open && !menu().contains(target)) menu().open = false;
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !menu().open) return;
  menu().open = false;
  menu().querySelector("summary").focus();
});

// Below a large board, the form would open off the screen.
document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target === menu() && target.open)
      target.lastElementChild.scrollIntoView({ block: "nearest" });
  },
  true,
);

// A level in the bar takes the boxes as they are ticked now.
document.addEventListener("htmx:config:request", ({ target, detail }) => {
  if (target.id !== "levels") return;
  for (const box of menu().querySelectorAll("[type=checkbox]")) {
    detail.ctx.request.body.set(box.name, box.checked ? "on" : "");
  }
});
