// The theme, the keys, selecting rows and a guard's preview. Everything else works without this file.
const root = document.documentElement;
root.style.colorScheme = localStorage.getItem("theme") ?? "";

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.style.colorScheme = (root.style.colorScheme || system) === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.style.colorScheme);
}

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const itemInFocus = () => document.activeElement.closest("[data-item]");

function moveBy(step) {
  const items = all("[data-item]");
  const next = items[Math.max(items.indexOf(itemInFocus()) + step, 0)];
  next?.focus();
  return next;
}

// These keys are for the whole page. Any other acts on the item in focus, if there is one.
const PAGE_KEYS = ["/", "?", "n", "u", "b", "X"];

function press(key) {
  const item = PAGE_KEYS.includes(key) ? null : itemInFocus();
  const target = all("[data-key]").find(
    (element) => element.dataset.key === key && element.closest("[data-item]") === item,
  );
  if (target?.matches("textarea, input:not([type=checkbox])")) target.focus();
  else target?.click();
  return target;
}

const ROWS = "[data-item] [name=ids]";
const STEPS = { ArrowDown: 1, s: 1, ArrowUp: -1 };

function showSelection() {
  const ticked = all("[name=ids]:checked");
  const count = ticked.flatMap((box) => box.value.split(",")).length;
  for (const form of all("#selected")) {
    form.querySelector("[data-selected]").textContent = count ? `${count} selected` : "Select all";
    form.querySelector("[data-all]").checked = all(ROWS).every((box) => box.checked);
    for (const button of all("button", form)) button.disabled = !count;
  }
}

let lastKey = "";
let isByKeyboard = false;
addEventListener("pointerdown", () => (isByKeyboard = false));
addEventListener("keydown", (event) => {
  const { key, target } = event;
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  isByKeyboard = target.matches("select");
  if (target.matches("textarea, select, input:not([type=checkbox])")) {
    const sends = hasModifier || target.matches(".filters select");
    if (key === "Enter" && sends) target.form.requestSubmit();
    if (key === "Escape") target.blur();
    return;
  }
  const isHelpOpen = document.querySelector("#keys:popover-open") && key !== "?";
  const isHeld = event.repeat && !(key in STEPS);
  if (hasModifier || isHelpOpen || isHeld || (key === "Enter" && !target.matches("[data-item]"))) return;
  if (lastKey === "g") document.querySelector(`[data-go="${CSS.escape(key)}"]`)?.click();
  else if (key in STEPS && moveBy(STEPS[key])) event.preventDefault();
  else if (key === "S") document.querySelector("#selected button:enabled")?.focus();
  else if (press(key)) event.preventDefault();
  lastKey = key;
});

addEventListener("click", (event) => {
  // The second click of a double-click may land on the next page, where another item now is.
  if (event.detail > 1 && event.target.closest("form[method=post] :is(button, a)")) event.preventDefault();
  if (event.target.matches("[data-theme]")) switchTheme();
});

addEventListener("change", ({ target }) => {
  // Arrow keys change a filter at each step, so by keyboard it waits for Enter.
  if (target.matches(".filters select") && !isByKeyboard) target.form.requestSubmit();
  if (target.matches("[data-all]")) for (const box of all(target.checked ? ROWS : "[name=ids]")) box.checked = target.checked;
  showSelection();
});

// A browser scrolls the focus into the window, and knows nothing of what sticks to its edge.
addEventListener("focusin", ({ target }) => {
  const row = target.closest("[data-item]");
  if (!row || !target.matches(":focus-visible")) return;
  requestAnimationFrame(() => {
    const edge = Math.max(0, ...all(".notice.done, .bulk").map((bar) => bar.getBoundingClientRect().bottom));
    const { top } = (row.offsetHeight < innerHeight - edge ? row : target).getBoundingClientRect();
    if (top < edge) scrollBy(0, top - edge - 8);
  });
});

let previews = 0;
function preview() {
  const guard = document.querySelector("[data-preview]");
  const own = ++previews;
  setTimeout(async () => {
    if (!guard || own !== previews) return;
    const reply = await fetch(guard.dataset.preview, { method: "POST", body: new FormData(guard.form) });
    const html = await reply.text();
    if (reply.ok && own === previews) guard.querySelector("output").innerHTML = html;
  }, 250);
}
addEventListener("input", preview);

addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload(); // what was kept for Back may no longer be true
  document.getElementById(location.hash.slice(1))?.focus({ preventScroll: true });
  preview();
  showSelection();
});
