// The Graph view: a box for each thing, laid out as a tree from left to right. Other links are dashed.

import { byId, shape, shortened } from "./dom.js";
import { goTo } from "./editor.js";
import { forest, titleOf } from "./items.js";

const [WIDTH, GAP_X, GAP_Y, HEAD, ROW, MARGIN] = [216, 124, 14, 28, 17, 8];
const [MOST_BOXES, MOST_ROWS, LETTERS] = [400, 6, 31];
let zoom = 1;

function rowsOf(thing) {
  const plain = thing.properties.filter((property) => property.thing === null);
  const rows = plain.slice(0, plain.length > MOST_ROWS ? MOST_ROWS - 1 : MOST_ROWS).map(({ name, text }) => [name, text]);
  if (plain.length > rows.length) rows.push([`and ${plain.length - rows.length} more`, ""]);
  return rows;
}

// Returns the y below all that was placed.
function place(branch, depth, top, boxes) {
  if (boxes.size >= MOST_BOXES) return top;
  const rows = rowsOf(branch.thing);
  const height = HEAD + (rows.length ? rows.length * ROW + 8 : 0);
  boxes.set(branch.index, { ...branch, rows, height, x: MARGIN + depth * (WIDTH + GAP_X), y: top });
  let next = top;
  for (const child of branch.children.values()) next = place(child, depth + 1, next, boxes);
  return Math.max(next, top + height + GAP_Y);
}

function box({ thing, rows, x, y, height }) {
  const open = (event) => (event.type === "click" || event.key === "Enter") && (event.preventDefault(), goTo(thing));
  const texts = rows.map(([name, text], row) => {
    const shown = shortened(name, 20);
    const value = shortened(text.replace(/^https?:\/\//, ""), LETTERS - shown.length - 1);
    return shape("text", { x: 9, y: HEAD + 16 + row * ROW }, shape("tspan", { class: "name" }, `${shown} `), value);
  });
  return shape(
    "g",
    { class: "box", transform: `translate(${x} ${y})`, tabindex: 0, role: "button", click: open, keydown: open },
    shape("title", {}, `${titleOf(thing)} ${thing.id ?? ""} (${thing.syntax}, line ${thing.line})`),
    shape("rect", { width: WIDTH, height, rx: 7 }),
    shape("rect", { class: "head", x: 1, y: 1, width: WIDTH - 2, height: HEAD - 2, rx: 6 }),
    shape("text", { class: "title", x: 9, y: 19 }, shortened(titleOf(thing), 25)),
    texts,
  );
}

function edge(from, to, property) {
  const [x1, y1, x2, y2] = [from.x + WIDTH, from.y + HEAD / 2, to.x, to.y + HEAD / 2];
  const arrow = `m-6 -4l6 4l-6 4`;
  if (!from.children.has(property)) {
    const d = `M${x1} ${y1}C${x1 + 60} ${y1} ${x2 - 60} ${y2 + 8} ${x2} ${y2 + 8}${arrow}`;
    return [shape("path", { class: "edge other", d }, shape("title", {}, property.name))];
  }
  return [
    shape("path", { class: "edge", d: `M${x1} ${y1}h10V${y2}H${x2}${arrow}` }),
    shape("text", { class: "name label", x: x1 + 15, y: y2 - 5 }, shortened(property.name, 17)),
  ];
}

function scale(factor) {
  zoom = Math.min(2, Math.max(0.2, zoom * factor));
  const picture = byId("picture").firstChild;
  picture?.setAttribute("width", picture.viewBox.baseVal.width * zoom);
  picture?.setAttribute("height", picture.viewBox.baseVal.height * zoom);
}

export function showGraph({ things }) {
  const boxes = new Map();
  const bottom = forest(things).reduce((top, root) => place(root, 0, top, boxes) + (boxes.size < MOST_BOXES) * GAP_Y, MARGIN);
  const all = [...boxes.values()];
  const edges = all.flatMap((from) =>
    from.thing.properties.flatMap((property) => (boxes.has(property.thing) ? edge(from, boxes.get(property.thing), property) : [])),
  );
  const right = Math.max(0, ...all.map(({ x }) => x)) + WIDTH + GAP_X / 3;
  byId("picture").replaceChildren(shape("svg", { viewBox: `0 0 ${right} ${bottom}` }, edges, all.map(box)));
  const hint = things.length ? "Choose a box to see its source." : "This page has no items.";
  byId("graph-note").textContent = boxes.size < things.length ? `The first ${boxes.size} of ${things.length} items.` : hint;
  scale(1);
}

byId("zoom-in").addEventListener("click", () => scale(1.25));
byId("zoom-out").addEventListener("click", () => scale(0.8));
