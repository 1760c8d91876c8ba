const rows = document.querySelectorAll(".row");
const strips = document.getElementById("strips");
const view = document.getElementById("view");

function firstRow(isPast) {
  let [low, high] = [0, rows.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

const endOf = (index) => places[index + 1] ?? 100;

function placeAt(y) {
  const index = firstRow((i) => rows[i].getBoundingClientRect().bottom > y);
  const box = rows[index].getBoundingClientRect();
  const share = Math.min(1, Math.max(0, (y - box.top) / box.height));
  return places[index] + share * (endOf(index) - places[index]);
}

function showView() {
  const top = placeAt(0);
  view.style.top = `${top}%`;
  view.style.height = `${placeAt(innerHeight) - top}%`;
}

// Dots are small and may overlap, so a click is meant for the one whose centre is nearest.
strips.addEventListener("click", (event) => {
  const { clientX, clientY, detail: isPointer } = event;
  if (!isPointer || event.target.closest(".telling")) return;
  event.preventDefault();
  event.stopPropagation();
  const distance = (dot) => {
    const { x, y, width } = dot.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + width / 2 - clientY);
  };
  const [nearest] = [...strips.querySelectorAll(".peak")].sort((a, b) => distance(a) - distance(b));
  if (nearest && distance(nearest) < 12) return nearest.click();
  const box = strips.getBoundingClientRect();
  const place = 100 * (box.height > box.width ? (clientY - box.top) / box.height : (clientX - box.left) / box.width);
  rows[firstRow((i) => endOf(i) > place)].scrollIntoView({ block: "center" });
});

addEventListener("click", ({ target }) => {
  const start = target.closest("[data-of]")?.dataset.of;
  if (start && getSelection().isCollapsed) document.getElementById(`indirect-${start}`).focus();
});

const REACH = 45;
function wordsOf(line) {
  const own = [...(rows[line - 1]?.childNodes ?? [])].filter((node) => node.nodeName !== "ASIDE");
  return [...own.map((node) => node.textContent).join("")];
}

// A place is a line, a column and a length. In verse, the context runs on into the lines around.
function contextOf([line, column, length]) {
  const isVerse = document.body.matches(".verse"), words = wordsOf(line);
  const before = [...(isVerse && line > 1 ? [...wordsOf(line - 1), ..." / "] : []), ...words.slice(0, column)];
  const onward = [...words.slice(column), ...(isVerse && rows[line] ? [..." / ", ...wordsOf(line + 1)] : [])];
  const after = onward.slice(length);
  return [
    before.length > REACH ? before.slice(-REACH).join("").replace(/^\S*/, "…") : before.join(""),
    onward.slice(0, length).join(""),
    after.length > REACH ? after.slice(0, REACH).join("").replace(/\S*$/, "…") : after.join(""),
  ];
}

addEventListener("toggle", ({ target }) => {
  if (!target.dataset.places || target.querySelector("ol")) return;
  const add = (parent, tag, more) => parent.appendChild(Object.assign(document.createElement(tag), more));
  const list = add(target, "ol", { tabIndex: 0 });
  for (const place of target.dataset.places.split(" ").map((numbers) => numbers.split(",").map(Number))) {
    const item = add(list, "li"), [before, words, after] = contextOf(place);
    add(item, "a", { href: `#line-${place[0]}`, textContent: citations[place[0]] });
    item.append(` ${before}`);
    add(item, "b", { textContent: words });
    item.append(after);
  }
}, true);

// In a notebook's frame, a link to an anchor would load the notebook's own address.
if (location.protocol === "about:") {
  addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link) return;
    event.preventDefault();
    const target = document.querySelector(link.getAttribute("href"));
    target.closest(".more")?.classList.remove("more");
    target.closest("details")?.setAttribute("open", "");
    scrollBy(0, target.getBoundingClientRect().top - innerHeight / 3);
  });
}

addEventListener("beforeprint", () => (document.getElementById("key").open = true));
addEventListener("scroll", showView, { passive: true });
addEventListener("resize", showView);
showView();
