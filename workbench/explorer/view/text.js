// The text, with its switches, boundaries and repeated words.
const CHUNK = 3000, SIGNS = { "": "◆", high: "◆", medium: "◈", low: "◇" };
const described = ([, strength, , voice, sure]) => `A switch (${strength.toFixed(2)})${voice && ` to ${voice}`}${sure ? ` (${sure.toFixed(2)})` : ""}`;
// The narrator returns after every speech, and would crowd the page.
const signOf = ([, , confidence, voice, sure, kind]) => SIGNS[confidence] + (kind === "narration" || voice === "unnamed" ? "" : voice + (sure && sure < 0.5 ? "?" : ""));

function textPane(model, parent, tell) {
  const pane = make(parent, "div", {
    class: "wb-text tex2jax_ignore mathjax_ignore", tabindex: 0, role: "region",
    "aria-label": "The text. Arrow keys move the cursor; n and p go to switches, r to repetitions.",
  });
  let chunks = [], lines = [], hovered = null;

  function paintRow(line, [start, string]) {
    const letters = [...string], end = start + letters.length;
    const { switches, bands, handovers = [], indirect = [] } = model.get("voices"), { cursor, spans } = model.get("chosen");
    const here = within(switches, start, end), turns = within(model.get("reading"), start, end);
    const barred = within(model.get("barred"), start, end), handed = within(handovers, start, end);
    const marks = within(model.get("repetitions").marks, start, end, 1);
    const found = within(model.get("found"), start + 1, end, 1).map((span) => [...span, "found"]);
    const shaded = [...found, ...spans.filter(([a, b]) => a < end && b > start)];
    const voiced = bands.length > 1 ? within(bands, start + 1, end, 1) : [];
    const borrowed = within(indirect, start + 1, end, 1);
    const edges = [cursor, ...[...here, ...turns, ...barred, ...handed].map((x) => x[0]), ...[...marks, ...shaded, ...borrowed].flatMap((x) => x.slice(0, 2))];
    const cuts = [...new Set([start, end, ...edges.filter((at) => at > start && at < end)])].sort((a, b) => a - b);
    // A click changes few rows, and the browser need lay out only those.
    const state = JSON.stringify([here, turns, barred, handed, marks, shaded, voiced, borrowed, cursor >= start && cursor < end && cursor]);
    if (line.painted === (line.painted = state)) return;
    line.replaceChildren();
    line.style.setProperty("--hue", voiced[0]?.[3] ?? "transparent");
    cuts.slice(0, -1).forEach((at, index) => {
      const turn = turns.find((x) => x[0] === at && (at || x[2] || x[4])), opens = here.find((x) => x[0] === at);
      for (const [, words, hue, account] of handed.filter((x) => x[0] === at)) {
        make(line, "span", { class: at > start ? "wb-handover wb-inline" : "wb-handover", "data-switch": at, "data-sign": words, style: `--hue: ${hue}`, title: account });
      }
      if (turn) make(line, "span", { class: "wb-turn", "data-place": at, "data-sign": `❙${turn[2]}${turn[4] && " ✎"}`, title: turn[4] || "Your boundary" });
      if (barred.some((x) => x[0] === at)) make(line, "span", { class: "wb-barred", "data-place": at, "data-sign": "✕", title: "You hear no switch here" });
      const [, , firstVoice, firstHue] = bands.length > 1 && !handed.length && at === model.get("document").rows[0][0] ? bands[0] : [];
      if (firstVoice) make(line, "span", { class: "wb-first-voice", "data-sign": firstVoice, style: `--hue: ${firstHue}` });
      if (opens) {
        const hue = bands.length ? `--hue: ${within(bands, at, at + 1)[0][3]}` : "";
        make(line, "span", { class: "wb-switch", "data-switch": at, "data-sign": signOf(opens), style: hue, title: described(opens) });
      }
      const passage = borrowed.find(([a, b]) => a <= at && at < b);
      if (passage?.[0] === at) make(line, "span", { class: "wb-whose", "data-place": at, "data-sign": passage[2], title: `Free indirect discourse, ${passage[4]}` });
      const mark = marks.find(([a, b]) => a <= at && at < b), shade = shaded.find(([a, b]) => a <= at && at < b);
      const kinds = [mark?.[3], shade?.[2], passage && "indirect", passage?.[5] && "doubtful", at === cursor && "cursor"].filter(Boolean).map((kind) => `wb-${kind}`);
      const piece = make(line, "span", { class: kinds.join(" "), "data-start": at }, letters.slice(at - start, cuts[index + 1] - start).join(""));
      if (passage) piece.style.setProperty("--hue", passage[3]);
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

  function reveal(offset, toTop = false) {
    const row = rowAt(model, offset), at = firstWhere(chunks.length, (i) => chunks[i].last > row);
    chunks.slice(Math.max(0, at - 1), at + 2).forEach(paint);
    const pieces = [...lines[row].querySelectorAll("[data-start]")];
    const top = (pieces.findLast((piece) => piece.dataset.start <= offset) ?? lines[row]).getBoundingClientRect().top;
    const box = pane.getBoundingClientRect();
    if (toTop) pane.scrollTop += top - box.top - 48;
    else if (top < box.top + 30 || top > box.bottom - 60) pane.scrollTop += top - box.top - box.height / 3;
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

  pane.addEventListener("mouseup", ({ target, button, clientX }) => {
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
    else if (ends[0] !== null) {
      // A click on the right half of a letter puts the caret after it, and perhaps after its word.
      const isPast = clientX < selection.getRangeAt(0).getBoundingClientRect().left;
      model.send({ place: Math.max(0, ends[0] - isPast), repetition: repetition && Number(repetition) });
    }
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
