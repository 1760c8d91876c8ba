// The picture above the text: its zoom, its list of parts, and what the pointer is on.
const NARROWEST = 300, REACH = 9, TOP = 8;

function chartPane(model, parent, tell) {
  const chart = make(parent, "div", { class: "wb-chart tex2jax_ignore mathjax_ignore" });
  const bar = make(chart, "div", { class: "wb-bar" }), partList = make(bar, "select", { "aria-label": "Go to a part" });
  const readout = make(bar, "span", { class: "wb-readout" }), busy = make(bar, "span", { class: "wb-busy", role: "status" });
  const svg = make(chart, "svg", { role: "img", "aria-label": "Switches, voices and repetition along the text. The tab Find lists them." });
  const key = make(chart, "div", { class: "wb-key" });
  let [low, high, width] = [0, 1, 0], [dots, crowd, foot] = [[], 0, 0];
  let lane = null, view = null, pointer = null, dragged = null, pressed = null, pointed = null;
  const offsetAt = ({ clientX }) => Math.min(high, Math.max(low, low + ((clientX - svg.getBoundingClientRect().left - LEFT) / (width - LEFT - RIGHT)) * (high - low)));

  function dotAt({ clientX, clientY }) {
    const box = svg.getBoundingClientRect(), distance = (dot) => Math.hypot(box.left + dot.x - clientX, box.top + dot.y - clientY);
    return dots.filter((dot) => distance(dot) <= REACH).sort((a, b) => distance(a) - distance(b))[0];
  }

  function draw() {
    if (!width) return;
    const { bands, key: named = [] } = model.get("voices"), { cursor } = model.get("chosen");
    svg.replaceChildren();
    lane = lanes(model, svg, low, high, width);
    view = make(svg, "rect", { class: "wb-view", height: "100%" });
    ({ dots, crowd, foot } = lane.switches(TOP));
    const told = lane.tellers(foot + 3);
    const base = lane.intent(lane.extra(lane.reading(bands.length ? lane.ribbon(bands, told, "Voices") : told)));
    svg.setAttribute("height", lane.numbers(lane.parts(base)));
    if (cursor >= low && cursor <= high) make(svg, "path", { d: `M${lane.x(cursor)},${base - 8}l4,8h-8z`, class: "wb-here" });
    pointer = make(svg, "line", { y2: "100%", class: "wb-pointer", visibility: "hidden" });
    dragged = make(svg, "rect", { class: "wb-view", height: "100%", width: 0 });
    key.replaceChildren();
    const isPlain = bands.length < 30 && named.every(([name]) => name.length < 3);
    for (const [name, hue] of isPlain ? [] : named) make(key, "span", { style: `--hue: ${hue}` }, name);
    hover(pointed?.isDot ? null : pointed?.offset ?? null);
    requestAnimationFrame(() => tell.scrolled(false));
  }

  function zoom(start, size) {
    const { length, parts } = model.get("document"), part = parts[partList.value];
    size = Math.min(length, Math.max(NARROWEST, size));
    low = Math.min(length - size, Math.max(0, start));
    high = low + size;
    if (part && (low < part[0] - NARROWEST || high > part[1] + NARROWEST)) {
      partList.value = "";
      model.send({ part: null });
    }
    draw();
  }
  const scale = (factor, at = tell.middle()) => zoom(at - Math.min(1, Math.max(0, (at - low) / (high - low))) * (high - low) * factor, (high - low) * factor);
  const whole = () => zoom(0, Infinity);

  function zoomToPart() {
    const [start, end] = model.get("document").parts[partList.value] ?? [0, Infinity];
    zoom(start, end - start);
  }

  function build() {
    const { parts } = model.get("document");
    partList.replaceChildren();
    make(partList, "option", { value: "" }, "All parts");
    parts.forEach(([, , , , , label], index) => make(partList, "option", { value: index }, label));
    partList.hidden = parts.length < 2;
    partList.value = model.get("part") ?? "";
    zoomToPart();
  }

  function showView([start, end], follows) {
    if (follows && (end < low || start > high)) return zoom((start + end - high + low) / 2, high - low);
    view?.setAttribute("x", lane.inside(start));
    view?.setAttribute("width", Math.max(1.5, lane.inside(end) - lane.inside(start)));
  }

  function hover(offset, dot) {
    pointed = offset === null ? null : { offset, isDot: Boolean(dot) };
    for (const other of dots) other.node.classList.toggle("wb-pointed", other === dot);
    pointer?.setAttribute("visibility", pointed && offset >= low && offset <= high ? "visible" : "hidden");
    if (!pointed) {
      readout.textContent = crowd ? `The bars count ${crowd.toLocaleString("en")} switches. Click one, or drag, to zoom in.` : foot && !dots.length ? "Drag to zoom in." : "Click a dot for its evidence. Drag to zoom in.";
      return;
    }
    const voice = within(model.get("voices").bands, offset + 0.5, offset + 0.5, 1)[0]?.[2];
    const words = dot ? described(dot.found) : [voice, model.get("document").rows[rowAt(model, offset)][1].slice(0, 110)].filter(Boolean).join(" · ");
    readout.textContent = `${placeAt(model, offset)}: ${words}`;
    for (const end of pointer ? ["x1", "x2"] : []) pointer.setAttribute(end, lane.x(offset));
  }

  for (const [words, action] of [["Zoom in", () => scale(0.5)], ["Zoom out", () => scale(2)], ["Whole text", whole]]) {
    make(bar, "button", { type: "button" }, words).addEventListener("click", action);
  }
  partList.addEventListener("change", () => {
    const part = model.get("document").parts[partList.value];
    model.send({ part: part ? Number(partList.value) : null });
    zoomToPart();
    // A part begins before its first line's indent.
    if (part) tell.zoomed(within(model.get("document").rows, part[0], part[1])[0]?.[0] ?? part[0], true);
  });
  svg.addEventListener("mousedown", (event) => {
    pressed = offsetAt(event);
    event.preventDefault();
    tell.pressed();
  });
  svg.addEventListener("mousemove", (event) => {
    const offset = offsetAt(event), dot = dotAt(event);
    tell.hovered(dot ? dot.found[0] : offset, dot);
    if (!dot && event.target.dataset.telling) readout.textContent = event.target.textContent;
    dragged.setAttribute("x", lane.x(Math.min(pressed ?? offset, offset)));
    dragged.setAttribute("width", Math.abs(lane.x(pressed ?? offset) - lane.x(offset)));
  });
  svg.addEventListener("mouseleave", () => {
    dragged.setAttribute("width", 0);
    tell.hovered((pressed = null));
  });
  svg.addEventListener("mouseup", (event) => {
    const [from, to] = [pressed, offsetAt(event)], dot = dotAt(event);
    pressed = null;
    if (from === null) return;
    if (Math.abs(lane.x(from) - lane.x(to)) > 8) {
      zoom(Math.min(from, to), Math.abs(to - from));
      return tell.zoomed((low + high) / 2);
    }
    const { repetition, telling } = event.target.dataset;
    if (telling && !dot) return model.send({ switch: Number(telling), far: true });
    if (repetition) return model.send({ repetition: Number(repetition), far: true });
    if (crowd && event.clientY - svg.getBoundingClientRect().top < foot) {
      while (crowd && high - low > NARROWEST) scale(0.4, to);
      tell.zoomed(to);
    }
    model.send({ ...(dot ? { switch: dot.found[0] } : { place: Math.round(to) }), far: true });
  });
  svg.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    scale(Math.exp(event.deltaY / 200), offsetAt(event));
  }, { passive: false });

  const watcher = new ResizeObserver(() => width !== (width = chart.clientWidth) && requestAnimationFrame(() => {
    draw();
    tell.sized();
  }));
  watcher.observe(chart);
  return { build, draw, scale, showView, hover, say: (words) => (busy.textContent = words), stop: () => watcher.disconnect() };
}
