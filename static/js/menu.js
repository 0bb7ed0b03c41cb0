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
