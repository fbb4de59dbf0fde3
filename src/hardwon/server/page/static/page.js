// The theme and the keys. Everything else works without this file.
const root = document.documentElement;
root.style.colorScheme = localStorage.getItem("theme") ?? "";

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.style.colorScheme = (root.style.colorScheme || system) === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.style.colorScheme);
}

function moveBy(step) {
  const items = [...document.querySelectorAll("[data-item]")];
  const at = items.indexOf(document.activeElement.closest("[data-item]"));
  const next = items[Math.max(at + step, 0)];
  (next?.matches("[tabindex]") ? next : next?.querySelector("a"))?.focus();
}

// A key works on the item in focus, or else on the page, but never on some other item.
function press(key) {
  const item = document.activeElement.closest("[data-item]");
  const target = [...document.querySelectorAll("[data-key]")].find(
    (element) => element.dataset.key === key && [item, null].includes(element.closest("[data-item]")),
  );
  if (target?.matches("input, textarea")) target.focus();
  else target?.click();
  return target;
}

let lastKey = "";

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (target.matches("input, textarea, select")) {
    if (key === "Enter" && (event.ctrlKey || event.metaKey)) target.form.requestSubmit();
    if (key === "Escape") target.blur();
  } else if (!(event.ctrlKey || event.metaKey || event.altKey || event.repeat && !"jk".includes(key))) {
    if (lastKey === "g") document.querySelector(`[data-go="${CSS.escape(key)}"]`)?.click();
    else if (key === "j" || key === "k") moveBy(key === "j" ? 1 : -1);
    else if (press(key)) event.preventDefault();
    lastKey = key;
  }
});

addEventListener("click", ({ target }) => target.matches("[data-theme]") && switchTheme());
addEventListener("change", ({ target }) => target.matches(".filters select") && target.form.requestSubmit());
