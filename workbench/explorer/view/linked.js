// Links the chart, the text and the panels, and passes keys on to Python.
const PATIENCE = 4000;
const DISCONNECTED = "The explorer is disconnected, so what you enter now is not being saved. If Python is busy, wait. " +
  "If the kernel was restarted or shut down, run this cell again: all your earlier work is there.";
const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
const LETTERS = [..."nprRbmxtfus0123", "Delete", "Backspace"];

function showNewMessages(explorer) {
  const watcher = new MutationObserver(() => explorer.querySelector(".wb-toast")?.scrollIntoView({ block: "nearest" }));
  watcher.observe(explorer.querySelector(".wb-status"), { subtree: true, childList: true });
  return watcher;
}

function render({ model, el }) {
  el.classList.add("wb-linked");
  let shown = null, chosen = model.get("chosen"), isDue = false, watchers = [], namingUntil = 0;
  const tell = {
    hovered: (offset, dot) => [chart, text].forEach((part) => part.hover(offset, dot)),
    scrolled: (follows) => chart.showView(text.inView(), follows),
    zoomed: (offset, toTop) => text.reveal(offset, toTop),
    middle: () => text.inView().reduce((start, end) => (start + end) / 2),
    pressed: () => text.pane.focus({ preventScroll: true }),
    sized() {
      const explorer = el.closest(".wb-explorer");
      if (watchers.length || !explorer) return;
      watchers = [keepAccessible(explorer), keepFocus(explorer, text.pane), showNewMessages(explorer)];
      if (chosen.cursor) text.reveal(chosen.cursor, true);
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
    if (isNewText && chosen.cursor) text.reveal(chosen.cursor, true);
    else if (before.journey !== chosen.journey) text.reveal(chosen.clue ?? chosen.cursor);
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

  // Keys work anywhere in this explorer but its fields.
  const ours = ({ target }) => target.closest?.(".wb-explorer")?.contains(el) && target.closest(".wb-explorer");
  function onKey(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (!ours(event) || ctrlKey || metaKey || altKey || event.isComposing) return;
    if (key === "Enter") ask(event);
    for (const button of key === "Escape" ? ours(event).querySelectorAll(".wb-drawer-button.mod-active") : []) {
      if (target.closest(".wb-drawer")) button.focus();
      button.click();
    }
    if (target.isContentEditable) return;
    // A list beside the text would otherwise take "s" to choose "secondary".
    if (target.matches("input:not([type=checkbox]), textarea, select:not(.wb-labels select)")) return;
    if (event.repeat && !ARROWS.includes(key) && !"nprR+-".includes(key)) return event.preventDefault();
    // After "t", the first letters of a name may come before its box has the focus.
    if (LETTERS.includes(key) && event.timeStamp < namingUntil) return event.preventDefault();
    if (key === "t") namingUntil = event.timeStamp + TYPING_PAUSE;
    if (key === "+" || key === "-") chart.scale(key === "+" ? 0.5 : 2);
    else if (target.matches(".wb-list > li > button") && ARROWS.slice(0, 2).includes(key)) {
      const row = target.parentElement[key === "ArrowUp" ? "previousElementSibling" : "nextElementSibling"]?.firstElementChild;
      row?.focus();
      row?.click();
    } else if (LETTERS.includes(key) || (ARROWS.includes(key) && target.matches(".wb-text, .wb-explorer"))) model.send({ key });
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

  // Controls outlive their kernel and go on taking input, so each use asks whether it is there.
  // The question also says which lines are in view.
  const alarm = make(el, "p", { class: "wb-alarm", role: "alert" }, DISCONNECTED);
  let asked = null;
  function wait() {
    clearTimeout(asked);
    asked = setTimeout(() => (model.get("busy") ? wait() : alarm.classList.add("wb-unanswered")), PATIENCE);
  }
  function ask(event) {
    if (!ours(event)) return;
    if (!asked) wait();
    try {
      model.send({ ping: text.inView().map(Math.round) });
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

  const listeners = [["focusin", ask], ["pointerdown", ask], ["keydown", onKey], ["click", onClick]];
  for (const [name, listener] of listeners) addEventListener(name, listener, true);
  return () => {
    for (const [name, listener] of listeners) removeEventListener(name, listener, true);
    [chart, text].forEach((part) => part.stop());
    watchers.forEach((watcher) => watcher.disconnect());
  };
}

export default { render };
