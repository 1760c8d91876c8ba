// Keeps the keys and the focus in the explorer. In the notebook around it, "d d" deletes the cell.
const TYPING_PAUSE = 700;

// A control has had its key by the time it gets here. Ctrl+S and its like go on from the page's
// body, where JupyterLab's general shortcuts apply and the notebook's do not.
function stopKey(event) {
  event.stopPropagation();
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (isShortcut && !document.body.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
}

// Each key changes a dropdown, so "mac" would open three texts. Only the last is passed on.
function waitForTyping(explorer) {
  let typed = -Infinity, timer = null;
  explorer.addEventListener("keydown", () => (typed = performance.now()), true);
  explorer.addEventListener("change", (event) => {
    if (!event.isTrusted || !event.target.matches(".wb-texts select")) return;
    clearTimeout(timer);
    if (performance.now() - typed > TYPING_PAUSE) return;
    event.stopPropagation();
    timer = setTimeout(() => event.target.dispatchEvent(new Event("change", event)), TYPING_PAUSE);
  }, true);
}

// When the focused control is redrawn, hidden or disabled, the focus goes to what stands for it,
// or else to its panel, or else to the text.
function keepFocus(explorer, textPane) {
  let held = null, panel = null, isInList = false;
  const isUsable = (node) => node?.isConnected && !node.disabled && node.offsetParent && getComputedStyle(node).visibility === "visible";
  explorer.tabIndex = -1;
  explorer.addEventListener("keydown", stopKey);
  // The notebook would take the focus for its cell, and select cells with Shift.
  explorer.addEventListener("mousedown", (event) => event.stopPropagation());
  // Tabs and sliders refuse the focus that a click would give them.
  explorer.addEventListener("pointerdown", ({ target }) => {
    if (target.closest(".lm-TabBar") || !explorer.contains(document.activeElement)) textPane.focus({ preventScroll: true });
  }, true);
  explorer.addEventListener("focusin", ({ target }) => {
    [held, panel, isInList] = [target, target.closest(".wb-panel"), Boolean(target.closest(".wb-list"))];
  });
  // A control that is still usable afterwards was left on purpose.
  explorer.addEventListener("focusout", ({ target }) => queueMicrotask(() => {
    if (held === target && isUsable(target) && document.activeElement !== target) held = null;
  }));
  waitForTyping(explorer);

  const watcher = new MutationObserver(() => {
    if (!held || isUsable(held) || ![held, document.body].includes(document.activeElement)) return;
    const row = isInList && panel?.querySelector("[aria-current]");
    const twin = [...(panel?.querySelectorAll("[data-send]") ?? [])].find(({ dataset }) => dataset.send === held.dataset.send);
    [row, twin, panel, textPane].find(isUsable)?.focus({ preventScroll: true });
    if (!isUsable(row)) return;
    if (!row.nextElementSibling) return row.scrollIntoView({ block: "nearest" });
    panel.scrollTop += row.getBoundingClientRect().top - panel.getBoundingClientRect().top - 60;
  });
  watcher.observe(explorer, { subtree: true, childList: true, attributeFilter: ["class", "style", "disabled", "hidden"] });
  return watcher;
}
