// The curves above and the text below. Offsets count code points, as Python does.
const SVG = "http://www.w3.org/2000/svg";
const LEFT = 78, RIGHT = 10, MOST_PEAKS = 300, NARROWEST = 300, CHUNK = 3000;
const SIGNS = { "": "◆", high: "◆", medium: "◈", low: "◇" };
const PATIENCE = 4000;
const DISCONNECTED = "The explorer is disconnected, so what you enter now is not being saved. If Python is busy, wait. " +
  "If the kernel was restarted or shut down, run this cell again: all your earlier work is there.";
const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
const LETTERS = [..."nprRbmxus0123", "Delete", "Backspace"];

function make(parent, tag, attributes = {}, words = "") {
  const inSvg = tag === "svg" || parent.namespaceURI === SVG;
  const node = inSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  if (words !== "") node.textContent = words;
  return parent.appendChild(node);
}

// The first index, of count, for which a test that turns true once holds.
function firstWhere(count, holds) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

// The entries of a sorted list that touch a range. Field `last` is where an entry ends.
function within(list, start, end, last = 0) {
  const from = firstWhere(list.length, (i) => list[i][last] >= start);
  return list.slice(from, firstWhere(list.length, (i) => list[i][0] >= end));
}

function rowAt(model, offset) {
  const { rows } = model.get("document");
  return Math.max(0, firstWhere(rows.length, (i) => rows[i][0] > offset) - 1);
}

function textPane(model, parent, tell) {
  const pane = make(parent, "div", {
    class: "wb-text tex2jax_ignore mathjax_ignore", tabindex: 0, role: "region",
    "aria-label": "The text. Arrow keys move the cursor; n and p go to switches, r to repetitions.",
  });
  let chunks = [], lines = [], hovered = null;

  function paintRow(line, [start, string]) {
    const letters = [...string], end = start + letters.length;
    const { switches, bands } = model.get("voices"), { cursor, spans } = model.get("chosen");
    const here = within(switches, start, end), turns = within(model.get("reading"), start, end);
    const barred = within(model.get("barred"), start, end);
    const marks = within(model.get("repetitions").marks, start, end, 1);
    const shaded = spans.filter(([a, b]) => a < end && b > start);
    const voiced = bands.length > 1 ? within(bands, start + 1, end, 1) : [];
    const edges = [cursor, ...[...here, ...turns, ...barred].map((x) => x[0]), ...[...marks, ...shaded].flatMap((x) => x.slice(0, 2))];
    const cuts = [...new Set([start, end, ...edges.filter((at) => at > start && at < end)])].sort((a, b) => a - b);
    line.replaceChildren();
    line.style.setProperty("--hue", voiced[0]?.[3] ?? "transparent");
    cuts.slice(0, -1).forEach((at, index) => {
      const turn = turns.find((x) => x[0] === at && (at || x[2] || x[4])), found = here.find((x) => x[0] === at);
      if (turn) make(line, "span", { class: "wb-turn", "data-place": at, "data-sign": `❙${turn[2]}${turn[4] && " ✎"}`, title: turn[4] || "Your boundary" });
      if (barred.some((x) => x[0] === at)) make(line, "span", { class: "wb-barred", "data-place": at, "data-sign": "✕", title: "You hear no switch here" });
      if (found) {
        const hue = bands.length ? `--hue: ${within(bands, at, at + 1)[0][3]}` : "";
        make(line, "span", { class: "wb-switch", "data-switch": at, "data-sign": SIGNS[found[2]] + found[3], style: hue, title: `Switch, strength ${found[1].toFixed(2)}` });
      }
      const mark = marks.find(([a, b]) => a <= at && at < b), shade = shaded.find(([a, b]) => a <= at && at < b);
      const kinds = [mark?.[3], shade?.[2], at === cursor && "cursor"].filter(Boolean).map((kind) => `wb-${kind}`);
      const piece = make(line, "span", { class: kinds.join(" "), "data-start": at }, letters.slice(at - start, cuts[index + 1] - start).join(""));
      if (mark) piece.dataset.repetition = mark[2];
    });
  }

  function paint(chunk) {
    const { rows, form } = model.get("document");
    for (let index = chunk.first; chunk.isStale && index < chunk.last; index++) {
      const [, , number, opens, indent, heading] = rows[index];
      if (!lines[index]) {
        if (heading) make(chunk.node, "div", { class: "wb-heading" }, heading);
        const classes = `wb-line${opens ? " wb-opens" : ""}${form === "prose" || number % 5 === 0 ? " wb-numbered" : ""}`;
        lines[index] = make(chunk.node, "div", { class: classes, "data-number": number, "data-row": index, style: `--indent: ${Math.min(indent, 30)}` });
      }
      paintRow(lines[index], rows[index]);
    }
    chunk.isStale = false;
    chunk.node.style.minHeight = "";
  }

  // Only the chunks near the window are painted, so that a novel costs what a poem does.
  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const chunk = chunks[target.dataset.chunk];
      if (chunk?.node === target && (chunk.isNear = isIntersecting)) paint(chunk);
    }
    tell.scrolled(false);
  }, { root: pane, rootMargin: "600px 0px" });

  function build() {
    const { rows, form } = model.get("document");
    watcher.disconnect();
    pane.replaceChildren();
    pane.dataset.form = form;
    [chunks, lines] = [[], []];
    for (let first = 0, last = 0; first < rows.length; first = last) {
      let height = 0;
      for (; last < rows.length && rows[last][0] < rows[first][0] + CHUNK; last++) {
        height += 1.55 * Math.ceil(rows[last][1].length / 70) + rows[last][3];
      }
      const node = make(pane, "div", { "data-chunk": chunks.length, style: `min-height: ${height}em` });
      chunks.push({ node, first, last, isStale: true, isNear: !first });
      watcher.observe(node);
    }
    pane.scrollTop = 0;
  }

  function repaint() {
    for (const chunk of chunks) {
      chunk.isStale = true;
      if (chunk.isNear) paint(chunk);
    }
  }

  function reveal(offset) {
    const row = rowAt(model, offset), at = firstWhere(chunks.length, (i) => chunks[i].last > row);
    chunks.slice(Math.max(0, at - 1), at + 2).forEach(paint);
    const pieces = [...lines[row].querySelectorAll("[data-start]")];
    const top = (pieces.findLast((piece) => piece.dataset.start <= offset) ?? lines[row]).getBoundingClientRect().top;
    const box = pane.getBoundingClientRect();
    if (top < box.top + 30 || top > box.bottom - 60) pane.scrollTop += top - box.top - box.height / 3;
  }

  function offsetAtHeight(y) {
    const { rows } = model.get("document");
    const chunk = chunks[Math.min(chunks.length - 1, firstWhere(chunks.length, (i) => chunks[i].node.getBoundingClientRect().bottom > y))];
    if (!lines[chunk.first]) return rows[chunk.first][0];
    const row = chunk.first + firstWhere(chunk.last - chunk.first - 1, (i) => lines[chunk.first + i].getBoundingClientRect().bottom > y);
    const box = lines[row].getBoundingClientRect();
    return rows[row][0] + rows[row][1].length * Math.min(1, Math.max(0, (y - box.top) / (box.height || 1)));
  }

  function offsetOf(node, count) {
    const piece = node.parentElement?.closest("[data-start]");
    if (piece && node.nodeType === Node.TEXT_NODE) return Number(piece.dataset.start) + [...node.data.slice(0, count)].length;
    const line = node.closest?.("[data-row]");
    if (!line) return null;
    const [start, string] = model.get("document").rows[line.dataset.row];
    return count ? start + [...string].length : start;
  }

  pane.addEventListener("mouseup", ({ target, button }) => {
    const selection = getSelection();
    if (button || target === pane) return;
    const ends = selection.rangeCount && pane.contains(selection.anchorNode)
      ? [offsetOf(selection.anchorNode, selection.anchorOffset), offsetOf(selection.focusNode, selection.focusOffset)]
      : [null];
    const { switch: atSwitch, place, repetition } = target.dataset;
    if (!ends.includes(null) && ends[0] !== ends[1]) {
      model.send({ passage: ends.sort((a, b) => a - b) });
      selection.removeAllRanges();
    } else if (atSwitch) model.send({ switch: Number(atSwitch) });
    else if (place) model.send({ place: Number(place) });
    else if (ends[0] !== null) model.send({ place: ends[0], repetition: repetition && Number(repetition) });
  });
  pane.addEventListener("mousemove", (event) => tell.hovered(offsetAtHeight(event.clientY)));
  pane.addEventListener("mouseleave", () => tell.hovered(null));
  pane.addEventListener("scroll", () => tell.scrolled(true), { passive: true });

  function hover(offset) {
    hovered?.classList.remove("wb-hovered");
    hovered = offset === null ? null : lines[rowAt(model, offset)];
    hovered?.classList.add("wb-hovered");
  }

  const inView = () => ["top", "bottom"].map((edge) => offsetAtHeight(pane.getBoundingClientRect()[edge]));
  return { pane, build, repaint, reveal, hover, inView, stop: () => watcher.disconnect() };
}

function chartPane(model, parent, tell) {
  const chart = make(parent, "div", { class: "wb-chart tex2jax_ignore mathjax_ignore" });
  const bar = make(chart, "div", { class: "wb-bar" }), readout = make(bar, "span");
  const svg = make(chart, "svg", { role: "img", "aria-label": "The curves of change and of intent along the text" });
  let [low, high, width] = [0, 1, 0], view = null, pointer = null, dragged = null, pressed = null;
  const x = (offset) => LEFT + ((offset - low) / (high - low)) * (width - LEFT - RIGHT);
  const inside = (offset) => x(Math.min(high, Math.max(low, offset)));
  const offsetAt = ({ clientX }) => Math.min(high, Math.max(low, low + ((clientX - svg.getBoundingClientRect().left - LEFT) / (width - LEFT - RIGHT)) * (high - low)));
  const label = (y, words) => make(svg, "text", { x: LEFT - 8, y, class: "wb-label" }, words);

  // The highest point in each pixel, as an area. It returns the height at an offset.
  function area(bytes, top, depth, kind) {
    const points = new Float32Array(bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.byteLength));
    const index = (offset) => firstWhere(points.length / 2, (i) => points[2 * i] >= offset);
    const columns = new Map(), y = (height) => top + depth * (1 - height);
    for (let i = index(low), last = index(high); i < last; i++) {
      const column = Math.round(x(points[2 * i]));
      columns.set(column, Math.max(columns.get(column) ?? 0, points[2 * i + 1]));
    }
    const xs = [...columns.keys()], outline = xs.map((at) => `${at},${y(columns.get(at)).toFixed(1)}`);
    make(svg, "line", { x1: LEFT, x2: width - RIGHT, y1: y(0), y2: y(0), class: "wb-rule" });
    if (xs.length) make(svg, "polygon", { points: `${xs[0]},${y(0)} ${outline.join(" ")} ${xs.at(-1)},${y(0)}`, class: kind });
    return (offset) => y(offset < points[0] ? 0 : points[2 * index(offset) + 1] ?? 0);
  }

  function ribbon(bands, top, name) {
    label(top + 11, name);
    for (const [start, end, voice, hue] of within(bands, low, high, 1)) {
      const [left, room] = [inside(start), inside(end) - inside(start)];
      if (room < 0.4) continue;
      make(svg, "rect", { x: left, y: top, width: room > 3 ? room - 1 : room, height: 15, class: "wb-band", style: hue && `--hue: ${hue}` });
      const fits = Math.floor((room - 2) / 6.5), shown = voice.length <= fits ? voice : fits > 3 && `${voice.slice(0, fits - 1)}…`;
      if (shown) make(svg, "text", { x: left + room / 2, y: top + 11, class: "wb-name" }, shown);
    }
    return top + 18;
  }

  function extraLane(top) {
    const { peaks, curve, name, more } = model.get("extra");
    if (curve) {
      label(top + 26, "Feature");
      area(curve, top + 4, 42, "wb-feature");
      make(svg, "text", { x: LEFT + 4, y: top + 11 }, `${name}: higher is ${more}`);
      return top + 50;
    }
    for (const [size, offsets] of peaks ?? []) {
      label((top += 11), `window ${size}`);
      const strokes = offsets.filter((at) => at >= low && at <= high).map((at) => `M${x(at).toFixed(1)},${top - 8}v9`);
      make(svg, "path", { d: strokes.join(""), class: "wb-survivor" });
    }
    return top + 3;
  }

  function axis(top) {
    const { rows, noun } = model.get("document"), [first, last] = [rowAt(model, low), rowAt(model, high)];
    const step = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 1e5].find((n) => (last - first) / n < width / 70);
    let taken = 0;
    label(top + 14, noun[0].toUpperCase() + noun.slice(1));
    for (const [start, , number] of rows.slice(first, last + 1)) {
      if (start < low || (number % step && start) || x(start) < taken + 30 || x(start) > width - 16) continue;
      make(svg, "line", { x1: (taken = x(start)), x2: taken, y1: top, y2: top + 4, class: "wb-rule" });
      make(svg, "text", { x: taken, y: top + 14, class: "wb-name" }, number);
    }
    return top + 18;
  }

  function draw() {
    if (!(width = chart.clientWidth)) return;
    const voices = model.get("voices"), reading = model.get("reading"), { rows, noun } = model.get("document");
    svg.replaceChildren();
    view = make(svg, "rect", { class: "wb-view", height: "100%" });
    label(44, "Change");
    label(57, `window ${voices.window}`);
    const heightAt = area(voices.curve, 8, 84, "wb-change");
    let top = voices.bands.length ? ribbon(voices.bands, 96, "Voices") : 96;
    if (reading.length > 1 || reading[0][2]) {
      const strokes = within(reading, low + 1, high).map(([at]) => `M${x(at).toFixed(1)},4V${top + 15}`);
      top = ribbon(reading, top, "Your reading");
      make(svg, "path", { d: strokes.join(""), class: "wb-boundary" });
    }
    label((top = extraLane(top)) + 24, "Intent");
    area(model.get("repetitions").curve, top + 2, 36, "wb-intent");
    svg.setAttribute("height", axis(top + 38));
    const { cursor } = model.get("chosen");
    if (cursor >= low && cursor <= high) make(svg, "path", { d: `M${x(cursor)},${top + 30}l4,8h-8z`, class: "wb-here" });
    pointer = make(svg, "line", { y2: "100%", class: "wb-pointer", visibility: "hidden" });
    dragged = make(svg, "rect", { class: "wb-view", height: "100%", width: 0 });
    const strongest = within(voices.switches, low, high).sort((a, b) => b[1] - a[1]).slice(0, MOST_PEAKS);
    for (const [offset, strength, confidence] of strongest.reverse()) {
      const dot = make(svg, "circle", { cx: x(offset), cy: heightAt(offset), r: offset === cursor ? 6.5 : 4, class: "wb-peak", "data-switch": offset, "data-confidence": confidence });
      make(dot, "title", {}, `${noun} ${rows[rowAt(model, offset)][2]}, strength ${strength.toFixed(2)}`);
    }
    tell.scrolled(false);
  }

  function zoom(start, size) {
    const { length } = model.get("document");
    size = Math.min(length, Math.max(NARROWEST, size));
    low = Math.min(length - size, Math.max(0, start));
    high = low + size;
    draw();
  }
  const scale = (factor, at = tell.middle()) => zoom(at - Math.min(1, Math.max(0, (at - low) / (high - low))) * (high - low) * factor, (high - low) * factor);
  const whole = () => zoom(0, Infinity);

  function showView([start, end], follows) {
    if (follows && (end < low || start > high)) return zoom((start + end - high + low) / 2, high - low);
    view?.setAttribute("x", inside(start));
    view?.setAttribute("width", Math.max(1.5, inside(end) - inside(start)));
  }

  function hover(offset) {
    const { rows, noun } = model.get("document"), row = offset === null ? null : rows[rowAt(model, offset)];
    readout.textContent = row ? `${noun} ${row[2]}: ${row[1].slice(0, 110)}` : "Click a dot for its evidence. Drag across the curve to zoom in.";
    pointer?.setAttribute("visibility", row && offset >= low && offset <= high ? "visible" : "hidden");
    for (const end of row ? ["x1", "x2"] : []) pointer?.setAttribute(end, x(offset));
  }

  for (const [words, action] of [["Zoom in", () => scale(0.5)], ["Zoom out", () => scale(2)], ["Whole text", whole]]) {
    make(bar, "button", { type: "button" }, words).addEventListener("click", action);
  }
  svg.addEventListener("mousedown", (event) => {
    pressed = offsetAt(event);
    event.preventDefault();
    tell.pressed();
  });
  svg.addEventListener("mousemove", (event) => {
    const offset = offsetAt(event);
    tell.hovered(offset);
    dragged.setAttribute("x", x(Math.min(pressed ?? offset, offset)));
    dragged.setAttribute("width", Math.abs(x(pressed ?? offset) - x(offset)));
  });
  svg.addEventListener("mouseleave", () => {
    dragged.setAttribute("width", 0);
    tell.hovered((pressed = null));
  });
  svg.addEventListener("mouseup", (event) => {
    const [from, to] = [pressed, offsetAt(event)], atSwitch = event.target.dataset.switch;
    pressed = null;
    if (from === null) return;
    if (Math.abs(x(from) - x(to)) > 8) {
      zoom(Math.min(from, to), Math.abs(to - from));
      tell.zoomed((low + high) / 2);
    } else model.send({ ...(atSwitch ? { switch: Number(atSwitch) } : { place: Math.round(to) }), far: true });
  });
  svg.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    scale(Math.exp(event.deltaY / 200), offsetAt(event));
  }, { passive: false });

  const watcher = new ResizeObserver(() => chart.clientWidth !== width && requestAnimationFrame(draw));
  watcher.observe(chart);
  return { draw, whole, scale, showView, hover, stop: () => watcher.disconnect() };
}

function render({ model, el }) {
  el.classList.add("wb-linked");
  const tell = {
    hovered: (offset) => [chart, text].forEach((part) => part.hover(offset)),
    scrolled: (follows) => chart.showView(text.inView(), follows),
    zoomed: (offset) => text.reveal(offset),
    middle: () => text.inView().reduce((start, end) => (start + end) / 2),
    pressed: () => text.pane.focus({ preventScroll: true }),
  };
  const chart = chartPane(model, el, tell), text = textPane(model, el, tell);
  let shown = null, journey = model.get("chosen").journey, isDue = false;

  function update() {
    isDue = false;
    const isNewText = shown !== (shown = model.get("document")), chosen = model.get("chosen");
    if (isNewText) text.build();
    text.repaint();
    if (isNewText) chart.whole();
    else chart.draw();
    if (journey !== (journey = chosen.journey)) text.reveal(chosen.cursor);
  }

  for (const name of ["document", "voices", "repetitions", "reading", "barred", "extra", "chosen"]) {
    model.on(`change:${name}`, () => {
      if (!isDue) queueMicrotask(update);
      isDue = true;
    });
  }
  update();
  chart.hover(null);

  // Keys work anywhere in this explorer but its fields, and JupyterLab must not take them for its own.
  const ours = ({ target }) => target.closest?.(".wb-explorer")?.contains(el) && target.closest(".wb-explorer");
  const onFocus = (event) => ours(event)?.setAttribute?.("data-lm-suppress-shortcuts", "true");
  function onKey(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (!ours(event) || ctrlKey || metaKey || altKey || target.isContentEditable) return;
    // A list beside the text would otherwise take "s" to choose "secondary".
    if (target.matches("input:not([type=checkbox]), textarea, select:not(.wb-side select)")) return;
    if (event.repeat && !ARROWS.includes(key) && !"nprR+-".includes(key)) return event.preventDefault();
    if (key === "+" || key === "-") chart.scale(key === "+" ? 0.5 : 2);
    else if (LETTERS.includes(key) || (ARROWS.includes(key) && target === text.pane)) model.send({ key });
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
  // The second click of two would act on the next instance, or the next boundary.
  function onClick(event) {
    if (event.detail > 1 && ours(event) && event.target.closest(".wb-side button")) event.stopPropagation();
  }

  // Controls outlive their kernel and go on taking input, so each use asks whether it is there.
  const alarm = make(el, "p", { class: "wb-alarm", role: "alert" }, DISCONNECTED);
  let asked = null;
  function ask(event) {
    if (!ours(event) || asked) return;
    asked = setTimeout(() => alarm.classList.add("wb-unanswered"), PATIENCE);
    try {
      model.send({ ping: true });
    } catch {
      alarm.classList.add("wb-unanswered");
    }
  }
  model.on("msg:custom", () => {
    clearTimeout(asked);
    asked = null;
    alarm.classList.remove("wb-unanswered");
  });

  const listeners = [["focusin", onFocus], ["focusin", ask], ["pointerdown", ask], ["keydown", onKey], ["click", onClick]];
  for (const [name, listener] of listeners) addEventListener(name, listener, true);
  return () => {
    for (const [name, listener] of listeners) removeEventListener(name, listener, true);
    [chart, text].forEach((part) => part.stop());
  };
}

export default { render };
