// Zoom, hover, search and sorting. Names reach the page only as text nodes.
"use strict";

const MOST_MATCHES = 20;
const MOST_ZOOM = 64;
const ZOOM_STEP = 1.6;
const REACH_PIXELS = 14;

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const svg = byId("map").querySelector("svg");
// Largest first, as the discs of a large graph's parts are.
const partRows = [...byId("parts").tBodies[0].rows];
const partRanks = new Map(partRows.map((row, rank) => [row.cells[0].textContent, rank]));
const count = (number) => number.toLocaleString("en");

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// The directory of nodes; directory.hpp gives its form.

async function inflate(block) {
  const bytes = Uint8Array.from(atob(block), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).text();
}

/** Without case and accents. */
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

async function loadNodes() {
  const nodes = [];
  for (const block of data.directory.filter(Boolean)) {
    for (const line of (await inflate(block)).split("\n").slice(0, -1)) {
      const [part, name = String(Number(nodes.at(-1).name) + 1), label] = line.split("\t");
      const shown = label === undefined ? name : `${label} (${name})`;
      nodes.push({ index: nodes.length, part, name, label, shown, key: folded(shown) });
    }
  }
  return nodes;
}

let loading;
const allNodes = () => (loading ??= loadNodes());
const describe = (node) => [element("bdi", node.shown), " · part ", element("bdi", node.part)];
const discOf = (node) => data.discs[data.whole ? node.index : partRanks.get(node.part)];

// Zoom

const home = { width: svg.viewBox.baseVal.width, height: svg.viewBox.baseVal.height };
const view = { x: home.width / 2, y: home.height / 2, zoom: 1 };
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const pixelsPerUnit = () => svg.getScreenCTM().a;
const pointOf = (event) =>
  new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

function look(x, y, zoom) {
  const [width, height] = [home.width / zoom, home.height / zoom];
  view.zoom = zoom;
  view.x = clamp(x, width / 2, home.width - width / 2);
  view.y = clamp(y, height / 2, home.height - height / 2);
  svg.setAttribute("viewBox", `${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`);
  svg.classList.toggle("zoomed", zoom > 1);
  drawRings();
}

/** The point stays where it is on the screen. */
function zoomAt({ x, y }, factor) {
  const zoom = clamp(view.zoom * factor, 1, MOST_ZOOM);
  const shrink = view.zoom / zoom;
  look(x + (view.x - x) * shrink, y + (view.y - y) * shrink, zoom);
}

byId("zoom-in").onclick = () => zoomAt(view, ZOOM_STEP);
byId("zoom-out").onclick = () => zoomAt(view, 1 / ZOOM_STEP);
byId("zoom-reset").onclick = () => look(0, 0, 1);
svg.ondblclick = (event) => zoomAt(pointOf(event), ZOOM_STEP);
svg.addEventListener("wheel", (event) => {
  // A plain wheel scrolls the page; a pinch on a trackpad arrives with Ctrl.
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoomAt(pointOf(event), ZOOM_STEP ** clamp(-event.deltaY / 50, -1, 1));
}, { passive: false });

// Drag and hover

const tooltip = byId("tooltip");
let grabbed = null;

function nearestDisc(point) {
  let [nearest, least] = [-1, REACH_PIXELS / pixelsPerUnit()];
  data.discs.forEach(([x, y, radius], index) => {
    const distance = Math.hypot(x - point.x, y - point.y) - radius;
    if (distance < least) [nearest, least] = [index, distance];
  });
  return nearest;
}

function describePart(rank) {
  const cells = [...partRows[rank].cells].map((cell) => cell.textContent);
  return ["Part ", element("bdi", cells[0]), ` · size ${cells[1]} · led by ${cells.at(-1)}`];
}

async function hover(event) {
  const index = nearestDisc(pointOf(event));
  tooltip.hidden = index < 0;
  if (index < 0) return;
  tooltip.replaceChildren(...(data.whole ? describe((await allNodes())[index]) : describePart(index)));
  const frame = byId("map").getBoundingClientRect();
  const [x, y] = [event.clientX - frame.left, event.clientY - frame.top];
  const [left, up] = [x > frame.width / 2, y > frame.height / 2];
  Object.assign(tooltip.style, {
    left: left ? "" : `${x + REACH_PIXELS}px`,
    right: left ? `${frame.width - x + REACH_PIXELS}px` : "",
    top: up ? "" : `${y}px`,
    bottom: up ? `${frame.height - y}px` : "",
  });
}

svg.onpointerdown = (event) => {
  grabbed = pointOf(event);
  hover(event);
};
svg.onpointermove = (event) => {
  if (!grabbed || !event.buttons) return hover(event);
  const point = pointOf(event);
  tooltip.hidden = true;
  look(view.x + grabbed.x - point.x, view.y + grabbed.y - point.y, view.zoom);
};
svg.onpointerup = svg.onpointerleave = (event) => {
  grabbed = null;
  if (event.type === "pointerleave" && event.pointerType === "mouse") tooltip.hidden = true;
};

// Search

const rings = svg.appendChild(document.createElementNS(svg.namespaceURI, "g"));
let ringed = [];

function drawRings() {
  const gap = 5 / pixelsPerUnit();
  rings.replaceChildren(...ringed.map(discOf).filter(Boolean).map(([cx, cy, radius]) => {
    const ring = document.createElementNS(svg.namespaceURI, "circle");
    for (const [name, value] of Object.entries({ cx, cy, r: radius + gap, class: "ring" }))
      ring.setAttribute(name, value);
    return ring;
  }));
}

function goTo(node) {
  const comfortableRadius = 16;
  const disc = discOf(node);
  ringed = [node];
  if (disc) look(disc[0], disc[1], clamp(comfortableRadius / disc[2], 1, 6));
  else drawRings();
}

/** Whole names come first. */
function findNodes(nodes, query) {
  const key = folded(query);
  const found = nodes.filter((node) => node.key.includes(key));
  const isWhole = (node) => node.key === key || node.name === query || node.label === query;
  return [...found.filter(isWhole), ...found.filter((node) => !isWhole(node))];
}

function countMatches(total) {
  const matches = total === 1 ? "1 node matches" : `${total ? count(total) : "No"} nodes match`;
  const shown = total > MOST_MATCHES ? `; these are the first ${MOST_MATCHES}.` : ".";
  if (data.listed === data.nodes) return matches + shown;
  return `${matches}${shown} To stay small, this page knows only the ${count(data.listed)} ` +
    `nodes of highest degree, out of ${count(data.nodes)}.`;
}

byId("search").oninput = async () => {
  const nodes = await allNodes();
  const query = byId("search").value.trim();
  const found = query ? findNodes(nodes, query) : [];
  ringed = found.slice(0, MOST_MATCHES);
  byId("found").textContent = query ? countMatches(found.length) : "";
  byId("matches").replaceChildren(...ringed.map((node) => {
    const button = element("button", ...describe(node));
    button.onclick = () => goTo(node);
    return element("li", button);
  }));
  drawRings();
};
byId("search").onkeydown = (event) => {
  if (event.key === "Enter" && ringed.length) goTo(ringed[0]);
};

// Sorting

const collator = new Intl.Collator(undefined, { numeric: true });
const headings = [...byId("parts").tHead.rows[0].cells];

function compareCells(a, b) {
  if ("value" in a.dataset) return a.dataset.value - b.dataset.value;
  return collator.compare(a.textContent, b.textContent);
}

headings.forEach((heading, column) => {
  heading.onclick = () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const rows = [...partRows].sort((a, b) => sign * compareCells(a.cells[column], b.cells[column]));
    byId("parts").tBodies[0].append(...rows);
  };
});

// The page's own tooltip replaces the browser's, and the tools appear only where scripts run.
for (const title of svg.querySelectorAll("title")) title.remove();
document.querySelector(".tools").hidden = false;
