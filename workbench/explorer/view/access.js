// What ipywidgets' own controls lack for a keyboard or a screen reader.
function addAccessibleNames(explorer) {
  const each = (selector, action) => explorer.querySelectorAll(selector).forEach(action);
  each(".widget-slider", (slider) => {
    const name = slider.querySelector("label").textContent, readout = slider.querySelector(".widget-readout");
    slider.querySelector("[role=slider]")?.setAttribute("aria-label", name);
    readout.setAttribute("role", "textbox");
    readout.setAttribute("aria-label", `${name}, as a number`);
  });
  each(".wb-drawer-button", (button) => button.setAttribute("aria-expanded", button.matches(".mod-active")));
  each(".widget-upload", ({ lastChild: words }) => (words.data = words.data?.replace(/ \(\d+\)$/, "")));
  each(".wb-panel", (panel) => (panel.tabIndex = 0));
  each(".widget-tab-contents > *", (panel) => panel.setAttribute("role", "tabpanel"));
}

// It names them again whenever a control, and not just the text or the chart, has changed.
function keepAccessible(explorer) {
  const watcher = new MutationObserver((changes) => changes.some(({ target }) => !target.closest?.(".wb-linked")) && addAccessibleNames(explorer));
  watcher.observe(explorer, { subtree: true, childList: true, attributeFilter: ["class"] });
  addAccessibleNames(explorer);
  return watcher;
}
