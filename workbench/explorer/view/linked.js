// Links the chart, the text and the panels, and passes keys on to Python.
const PATIENCE = 4000;
const DISCONNECTED = "The explorer is disconnected, so what you enter now is not being saved. If Python is busy, wait. " +
  "If the kernel was restarted or shut down, run this cell again: all your earlier work is there.";
const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
const LETTERS = [..."nprRbmxus0123", "Delete", "Backspace"];

// A new message comes into view, and so does the chosen row of a list, which keeps the focus.
function keepInView(explorer, hasListFocus) {
  const watcher = new MutationObserver((changes) => {
    const added = changes.flatMap(({ addedNodes }) => [...addedNodes]).filter((node) => node.matches && !node.closest(".wb-linked"));
    added.find((node) => node.matches(".wb-toast"))?.scrollIntoView({ block: "nearest" });
    const row = added.map((node) => node.querySelector("[aria-current]")).find(Boolean), panel = row?.closest(".wb-panel");
    if (!panel || !hasListFocus()) return;
    row.focus({ preventScroll: true });
    if (!row.nextElementSibling) return row.scrollIntoView({ block: "nearest" });
    panel.scrollTop += row.getBoundingClientRect().top - panel.getBoundingClientRect().top - 60;
  });
  watcher.observe(explorer, { subtree: true, childList: true });
  return watcher;
}

function render({ model, el }) {
  el.classList.add("wb-linked");
  let shown = null, chosen = model.get("chosen"), isDue = false, hasListFocus = false, watchers = [];
  const tell = {
    hovered: (offset, dot) => [chart, text].forEach((part) => part.hover(offset, dot)),
    scrolled: (follows) => chart.showView(text.inView(), follows),
    zoomed: (offset, toTop) => text.reveal(offset, toTop),
    middle: () => text.inView().reduce((start, end) => (start + end) / 2),
    pressed: () => text.pane.focus({ preventScroll: true }),
    sized() {
      const explorer = el.closest(".wb-explorer");
      if (watchers.length || !explorer) return;
      watchers = [keepAccessible(explorer), keepInView(explorer, () => hasListFocus)];
      explorer.scrollIntoView({ block: "nearest" });
    },
  };
  const chart = chartPane(model, el, tell), text = textPane(model, el, tell);

  function update() {
    isDue = false;
    const isNewText = shown !== (shown = model.get("document")), before = chosen;
    chosen = model.get("chosen");
    if (isNewText) text.build();
    text.repaint();
    if (isNewText) chart.build();
    else chart.draw();
    if (before.journey !== chosen.journey) text.reveal(chosen.cursor);
    if (`${[before.spans, before.voice]}` !== `${[chosen.spans, chosen.voice]}`) el.closest(".wb-explorer")?.querySelectorAll(".wb-from-top").forEach((panel) => (panel.scrollTop = 0));
  }

  for (const name of ["document", "voices", "repetitions", "reading", "barred", "found", "extra", "chosen"]) {
    model.on(`change:${name}`, () => {
      if (!isDue) queueMicrotask(update);
      isDue = true;
    });
  }
  model.on("change:busy", () => chart.say(model.get("busy")));
  update();
  chart.say(model.get("busy"));

  // Keys work anywhere in this explorer but its fields, and JupyterLab must not take them for its own.
  const ours = ({ target }) => target.closest?.(".wb-explorer")?.contains(el) && target.closest(".wb-explorer");
  function onFocus(event) {
    ours(event)?.setAttribute?.("data-lm-suppress-shortcuts", "true");
    hasListFocus = Boolean(event.target.closest?.(".wb-list"));
  }
  function onKey(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (!ours(event) || ctrlKey || metaKey || altKey || target.isContentEditable) return;
    if (key === "Escape" && target.closest(".wb-drawer")) {
      const button = ours(event).querySelector(".wb-drawer-button.mod-active");
      return button?.focus() ?? button?.click();
    }
    // A list beside the text would otherwise take "s" to choose "secondary".
    if (target.matches("input:not([type=checkbox]), textarea, select:not(.wb-labels select)")) return;
    if (event.repeat && !ARROWS.includes(key) && !"nprR+-".includes(key)) return event.preventDefault();
    if (key === "+" || key === "-") chart.scale(key === "+" ? 0.5 : 2);
    else if (target.matches(".wb-list > li > button") && ARROWS.slice(0, 2).includes(key)) {
      target.parentElement[key === "ArrowUp" ? "previousElementSibling" : "nextElementSibling"]?.firstElementChild.click();
    } else if (LETTERS.includes(key) || (ARROWS.includes(key) && target === text.pane)) model.send({ key });
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
  function onClick(event) {
    if (!ours(event)) return;
    const sender = event.target.closest("[data-send]");
    // The second click of two would act on the next instance, or the next boundary.
    if (event.detail > 1 && event.target.closest(".wb-side button")) event.stopPropagation();
    // So would an answer that is given while the last is being fitted.
    else if (model.get("busy") && event.target.closest(".wb-cast button")) event.stopPropagation();
    else if (sender) model.send({ ...JSON.parse(sender.dataset.send), far: true, listed: true });
  }
  // A click on a tab leaves the focus nowhere, and the keys would go unheard.
  const onRelease = (event) => ours(event) && event.target.closest(".lm-TabBar") && tell.pressed();

  // Controls outlive their kernel and go on taking input, so each use asks whether it is there.
  const alarm = make(el, "p", { class: "wb-alarm", role: "alert" }, DISCONNECTED);
  let asked = null;
  function wait() {
    clearTimeout(asked);
    asked = setTimeout(() => (model.get("busy") ? wait() : alarm.classList.add("wb-unanswered")), PATIENCE);
  }
  function ask(event) {
    if (!ours(event) || asked) return;
    wait();
    try {
      model.send({ ping: true });
    } catch {
      alarm.classList.add("wb-unanswered");
    }
  }
  model.on("change:busy", () => asked && wait());
  model.on("msg:custom", () => {
    clearTimeout(asked);
    asked = null;
    alarm.classList.remove("wb-unanswered");
  });

  const listeners = [["focusin", onFocus], ["focusin", ask], ["pointerdown", ask], ["pointerup", onRelease], ["keydown", onKey], ["click", onClick]];
  for (const [name, listener] of listeners) addEventListener(name, listener, true);
  return () => {
    for (const [name, listener] of listeners) removeEventListener(name, listener, true);
    [chart, text].forEach((part) => part.stop());
    watchers.forEach((watcher) => watcher.disconnect());
  };
}

export default { render };
