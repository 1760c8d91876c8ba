// What is drawn along the text. Each lane takes its top, and most return their bottom.
const LEFT = 104, RIGHT = 12, DEPTH = 64, THIN = 13, DOT_ROOM = 6, FARTHEST_SHIFT = 40, BIN = 6, LETTER = 6;
const STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 1e5, 1e6];

// Sorted places, moved as little as will leave `gap` between neighbours.
function spread(places, gap, least, most) {
  const runs = [];
  places.forEach((place, index) => {
    const run = { sum: place - index * gap, count: 1 };
    while (runs.length && runs.at(-1).sum / runs.at(-1).count > run.sum / run.count) {
      const { sum, count } = runs.pop();
      [run.sum, run.count] = [run.sum + sum, run.count + count];
    }
    runs.push(run);
  });
  const room = most - (places.length - 1) * gap;
  const origins = runs.flatMap(({ sum, count }) => Array(count).fill(Math.min(room, Math.max(least, sum / count))));
  return origins.map((origin, index) => origin + index * gap);
}

function fitted(words, room) {
  const fits = Math.floor((room - 2) / LETTER);
  return words.length <= fits ? words : fits > 4 ? `${words.slice(0, fits - 1)}…` : "";
}

function lanes(model, svg, low, high, width) {
  const span = width - LEFT - RIGHT, bins = Math.max(1, Math.floor(span / BIN));
  const x = (offset) => LEFT + ((offset - low) / (high - low)) * span;
  const inside = (offset) => x(Math.min(high, Math.max(low, offset)));
  const binAt = (offset) => ((offset - low) / (high - low)) * bins;
  const label = (y, ...lines) => lines.forEach((words, i) => make(svg, "text", { x: LEFT - 8, y: y + 12 * i, class: "wb-label" }, words));
  const rule = (y) => make(svg, "line", { x1: LEFT, x2: width - RIGHT, y1: y, y2: y, class: "wb-rule" });
  const column = (bin, top, depth) => `M${(LEFT + (bin * span) / bins).toFixed(1)},${top.toFixed(1)}h${(span / bins).toFixed(2)}v${depth.toFixed(1)}h-${(span / bins).toFixed(2)}z`;

  // The highest point in each pixel, as an area.
  function area(bytes, top, depth, kind) {
    rule(top + depth);
    if (!bytes) return;
    const points = new Float32Array(bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.byteLength));
    const index = (offset) => firstWhere(points.length / 2, (i) => points[2 * i] >= offset);
    const columns = new Map(), y = (height) => top + depth * (1 - height);
    for (let i = index(low), last = index(high); i < last; i++) {
      const at = Math.round(x(points[2 * i]));
      columns.set(at, Math.max(columns.get(at) ?? 0, points[2 * i + 1]));
    }
    const xs = [...columns.keys()], outline = xs.map((at) => `${at},${y(columns.get(at)).toFixed(1)}`);
    if (xs.length) make(svg, "polygon", { points: `${xs[0]},${y(0)} ${outline.join(" ")} ${xs.at(-1)},${y(0)}`, class: kind });
  }

  function density(shown, top, tallest) {
    const counts = Array(bins).fill(0);
    for (const [offset] of shown) counts[Math.min(bins - 1, Math.floor(binAt(offset)))]++;
    const most = Math.max(...counts);
    counts.forEach((count, bin) => {
      const depth = (tallest * count) / most;
      if (count) make(svg, "path", { d: column(bin, top + tallest - depth, depth), class: "wb-density", "data-count": count });
    });
  }

  // How much of each column some bands cover.
  function covered(bands) {
    const amounts = new Float32Array(bins);
    for (const band of bands) {
      const [from, to] = [Math.max(0, binAt(band[0])), Math.min(bins, binAt(band[1]))];
      for (let bin = Math.floor(from); bin < to; bin++) amounts[bin] += Math.min(to, bin + 1) - Math.max(from, bin);
    }
    return [...amounts];
  }

  // A named lane for each chief voice or, if there are not several, for each chief return.
  function chief(top, count) {
    const { chief: names = [], bands } = model.get("voices"), shown = within(bands, low, high, 1);
    const rows = (names.length > 1 ? names : model.get("repetitions").chief ?? []).slice(0, count);
    rows.forEach((row, i) => {
      const foot = top + THIN * (i + 1), { rank, words, starts, hue } = row;
      label(foot - 2, fitted(words, LEFT - 4));
      rule(foot);
      if (starts) {
        const places = new Set(starts.filter((at) => at >= low && at <= high).map((at) => `M${Math.round(x(at))},${foot}v${3 - THIN}`));
        make(make(svg, "rect", { y: foot - THIN, width: "100%", height: THIN, class: "wb-lane", "data-repetition": rank }), "title", {}, words);
        make(svg, "path", { d: [...places].join(""), class: "wb-returns" });
        return;
      }
      const own = shown.filter((band) => band[2] === words && band[3] === hue), depth = THIN - 1;
      const columns = covered(own).map((amount, bin) => (amount ? column(bin, foot - depth * amount, depth * amount) : ""));
      make(svg, "path", { d: columns.join(""), class: "wb-share", style: `--hue: ${hue}` });
    });
    return top + THIN * rows.length;
  }

  // A dot for every switch in view if each has room, and otherwise bars that count them all.
  // Those, or a text in one voice, leave room for the chief voices or returns.
  function switches(top) {
    const { switches: all, curve, window } = model.get("voices"), { cursor } = model.get("chosen");
    const shown = within(all, low, high), places = shown.map(([offset]) => x(offset));
    const apart = shown.length * DOT_ROOM <= span && spread(places, DOT_ROOM, LEFT, width - RIGHT);
    const isCrowded = !apart || apart.some((at, i) => Math.abs(at - places[i]) > FARTHEST_SHIFT);
    if (isCrowded) {
      label(top + 12, "Switches, counted");
      density(shown, top, THIN + 3);
      return { dots: [], crowd: shown.length, foot: chief(top + THIN + 4, 4) };
    }
    if (!all.length && !window && model.get("repetitions").chief?.length) return { dots: [], crowd: 0, foot: chief(top, 6) };
    label(top + 28, ...(window ? ["Change", `window ${window}`] : ["Chance of", "a switch"]));
    area(curve, top, DEPTH, "wb-change");
    const dots = shown.map((found, i) => ({ found, x: apart[i], y: top + DEPTH * (1 - found[1]) }));
    const stems = dots.map((dot, i) => `M${places[i].toFixed(1)},${top + DEPTH}V${Math.min(top + DEPTH, dot.y + 14)}L${dot.x.toFixed(1)},${dot.y}`);
    make(svg, "path", { d: stems.join(""), class: "wb-stem" });
    for (const dot of dots) {
      const [offset, , confidence, voice] = dot.found, kind = offset === cursor ? "wb-peak wb-chosen" : "wb-peak";
      dot.node = make(svg, "circle", { cx: dot.x, cy: dot.y, r: 3.5, class: kind, "data-switch": offset, "data-confidence": confidence, "data-voice": voice });
    }
    return { dots, crowd: 0, foot: top + DEPTH };
  }

  // Each column is shared out among the colours, by how much of it they speak.
  function shares(shown, top, depth, hueOf) {
    const heard = new Map();
    for (const band of shown) (heard.get(hueOf(band)) ?? heard.set(hueOf(band), []).get(hueOf(band))).push(band);
    const order = (model.get("voices").key ?? []).map(([, hue]) => hue), filled = new Float32Array(bins);
    for (const [hue, own] of [...heard].sort((a, b) => order.indexOf(a[0]) - order.indexOf(b[0]))) {
      const columns = covered(own).map((amount, bin) => (amount ? column(bin, top + depth * (1 - (filled[bin] += amount)), depth * amount) : ""));
      if (hue) make(svg, "path", { d: columns.join(""), class: "wb-share", style: `--hue: ${hue}` });
    }
  }

  function ribbon(bands, top, name) {
    const shown = within(bands, low, high, 1), { voice: only } = model.get("chosen"), depth = 20;
    const hueOf = ([, , voice, hue]) => (!only || voice === only ? hue || "gray" : "");
    label(top + 14, name);
    if (shown.length > span / 3) shares(shown, top, depth, hueOf);
    else {
      for (const band of shown) {
        const [left, room] = [inside(band[0]), inside(band[1]) - inside(band[0])];
        make(svg, "rect", { x: left, y: top, width: room > 4 ? room - 1 : room, height: depth, class: "wb-band", style: `--hue: ${hueOf(band) || "none"}` });
        if (fitted(band[2], room)) make(svg, "text", { x: left + room / 2, y: top + 14, class: "wb-name" }, fitted(band[2], room));
      }
    }
    return top + depth + 3;
  }

  // A band for each level of telling, the outermost first.
  function tellers(top) {
    const depth = 15;
    for (const [name, bands] of model.get("voices").levels ?? []) {
      label(top + 11, name);
      for (const [start, end, teller, hue, first, account] of within(bands, low + 1, high, 1)) {
        const [left, room] = [inside(start), inside(end) - inside(start)], words = fitted(teller, room);
        const box = { x: left, y: top, width: Math.max(2, room - 1), height: depth, style: `--hue: ${hue}` };
        make(make(svg, "rect", { ...box, class: "wb-telling", "data-telling": first }), "title", {}, account);
        if (words) make(svg, "text", { x: left + room / 2, y: top + 11, class: "wb-name" }, words);
      }
      top += depth + 1;
    }
    return top;
  }

  function reading(top) {
    const turns = model.get("reading"), shown = within(turns, low + 1, high);
    if (turns.length < 2 && !turns[0][2]) return top;
    const from = shown.length * DOT_ROOM <= span ? 4 : top + 16;
    make(svg, "path", { d: shown.map(([at]) => `M${x(at).toFixed(1)},${from}V${top + 20}`).join(""), class: "wb-boundary" });
    return ribbon(turns, top, "Yours");
  }

  // An arc from each member to the next. A click on one with a rank opens that repetition.
  function arcs(starts, base, depth, rank) {
    const pairs = starts.slice(1).map((to, i) => [starts[i], to]);
    const drawn = pairs.filter(([from, to]) => to >= low && from <= high).map(([from, to]) => {
      const rise = 2 * depth * Math.min(1, Math.sqrt((x(to) - x(from)) / span) + 0.1);
      return `M${x(from).toFixed(1)},${base}Q${((x(from) + x(to)) / 2).toFixed(1)},${(base - rise).toFixed(1)} ${x(to).toFixed(1)},${base}`;
    });
    const frame = make(svg, "svg", { x: LEFT, width: span, height: base }), shape = { d: drawn.join(""), transform: `translate(${-LEFT})` };
    make(frame, "path", { ...shape, class: rank === undefined ? "wb-arcs wb-chosen" : "wb-arcs" });
    if (rank !== undefined) make(frame, "path", { ...shape, class: "wb-grip", "data-repetition": rank });
  }

  function extra(top) {
    const { peaks, curve, name, returns } = model.get("extra");
    if (returns) {
      label(top + 26, "Returns");
      rule(top + 46);
      for (const [rank, starts] of returns) arcs(starts, top + 46, 44, rank);
    } else if (curve) {
      area(curve, top + 12, 34, "wb-feature");
      make(svg, "text", { x: LEFT, y: top + 9 }, name);
    }
    for (const [size, offsets] of peaks ?? []) {
      label((top += 11), `window ${size}`);
      const strokes = offsets.filter((at) => at >= low && at <= high).map((at) => `M${x(at).toFixed(1)},${top - 8}v9`);
      make(svg, "path", { d: strokes.join(""), class: "wb-survivor" });
    }
    return top + (returns || curve ? 50 : 0);
  }

  function intent(top) {
    label(top + 18, "Repetition");
    area(model.get("repetitions").curve, top + 2, 24, "wb-intent");
    arcs(model.get("chosen").members, top + 26, 24);
    const found = new Set(within(model.get("found"), low, high).map(([at]) => `M${Math.round(x(at))},${top + 12}v14`));
    make(svg, "path", { d: [...found].join(""), class: "wb-places" });
    return top + 26;
  }

  // The deepest level of parts whose marks have room.
  function parts(top) {
    const all = model.get("document").parts.filter(([start, end]) => end > low && start < high);
    const levels = [...new Set(all.map((part) => part[2]))].sort((a, b) => b - a);
    const level = levels.find((deepest) => all.filter((part) => part[2] <= deepest).length < span / 8) ?? levels.at(-1);
    const shown = all.filter((part) => part[2] <= level).filter((part, i, list) => list[i + 1]?.[0] > Math.max(low, part[0]) || !list[i + 1]);
    let taken = 0;
    if (!shown.length) return top;
    label(top + 12, "Part");
    shown.forEach(([start, end, , name, number], i) => {
      const left = inside(start), room = inside(shown[i + 1]?.[0] ?? end) - left;
      if (start >= low) make(svg, "line", { x1: left, x2: left, y1: top, y2: top + (left < taken ? 3 : 15), class: "wb-part", "data-part": start });
      const words = name.length * LETTER <= room || !number ? fitted(name, room) : number;
      if (!words || left < taken || left + words.length * LETTER > width) return;
      make(svg, "text", { x: left + 3, y: top + 12 }, words);
      taken = left + words.length * LETTER + 3;
    });
    return top + 15;
  }

  // Numbers that start again in each part would mislead, until few parts are in view.
  function numbers(top) {
    const { rows, noun } = model.get("document"), shown = rows.slice(rowAt(model, low), rowAt(model, high) + 1);
    const restarts = shown.filter((row, i) => i && row[2] < shown[i - 1][2]).length;
    const step = STEPS.find((n) => shown.length / n < width / 70);
    let taken = 0;
    if (restarts > 2) return top + 16;
    label(top + 13, noun[0].toUpperCase() + noun.slice(1));
    for (const [start, , number] of shown) {
      if (start < low || (number % step && start) || x(start) < taken + 30 || x(start) > width - 16) continue;
      make(svg, "line", { x1: (taken = x(start)), x2: taken, y1: top, y2: top + 3, class: "wb-rule" });
      make(svg, "text", { x: taken, y: top + 13, class: "wb-name" }, number);
    }
    return top + 16;
  }

  return { x, inside, switches, tellers, ribbon, reading, extra, intent, parts, numbers };
}
