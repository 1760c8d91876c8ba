// Offsets count code points, as Python does.
const SVG = "http://www.w3.org/2000/svg";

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

const placeAt = (model, offset) => model.get("document").rows[rowAt(model, offset)][6];
