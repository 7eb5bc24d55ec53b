// The Graph view: a box for each node, laid out as a tree from left to right. Other links are dashed.
// Where there is no room for two boxes side by side, each stands below its parent, indented.

import { element, shape } from "../dom.js";
import { state, update } from "../state.js";
import { counted, shortened, typesOf } from "../words.js";
import { blank, button, goTo, startView } from "./parts.js";

const [WIDTH, GAP_X, GAP_Y, HEAD, ROW, MARGIN] = [216, 136, 14, 28, 17, 8];
const [MOST_ROWS, LETTERS, DEEPEST] = [6, 30, 30];
const [INDENT, LABEL] = [16, 14];
const ARROW = "m-6 -4l6 4l-6 4";
const narrow = matchMedia("(max-width: 600px)");

function rowsOf(node) {
  const plain = node.properties.filter((property) => property.node === null);
  if (plain.length <= MOST_ROWS) return plain;
  return [...plain.slice(0, MOST_ROWS - 1), { name: `and ${plain.length - MOST_ROWS + 1} more`, text: "" }];
}

// Each node once, beside the first that leads to it. Those with a type that nothing leads to come first.
function layOut(nodes) {
  const boxes = new Map();
  const hasRoomFor = (index) => index !== null && !boxes.has(index) && boxes.size < state.mostBoxes;

  function place(index, depth, y) {
    const rows = rowsOf(nodes[index]);
    const height = HEAD + (rows.length ? rows.length * ROW + 8 : 0);
    const branches = new Set();
    const x = MARGIN + depth * (state.isNarrow ? INDENT : WIDTH + GAP_X);
    boxes.set(index, { node: nodes[index], rows, branches, height, x, y });
    let below = state.isNarrow ? y + height + GAP_Y : y;
    for (const property of nodes[index].properties) {
      if (depth >= DEEPEST || !hasRoomFor(property.node)) continue;
      branches.add(property);
      below = place(property.node, depth + 1, state.isNarrow ? below + LABEL : below);
    }
    return Math.max(below, y + height + GAP_Y);
  }

  const linked = new Set(nodes.flatMap((node) => node.properties.map((property) => property.node)));
  const rank = (index) => (nodes[index].types.length ? 0 : 2) + (linked.has(index) ? 1 : 0);
  let bottom = MARGIN;
  for (const index of [...nodes.keys()].sort((one, other) => rank(one) - rank(other))) {
    if (hasRoomFor(index)) bottom = place(index, 0, bottom) + GAP_Y;
  }
  return { boxes, bottom };
}

function box({ node, rows, x, y, height }) {
  const onclick = (event) => goTo("graph", node.place, event.currentTarget);
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onclick(event);
  };
  const texts = rows.map(({ name, text }, row) => {
    const shown = shortened(name, 20);
    const value = shortened(text.replace(/^https?:\/\/(schema\.org\/)?/, ""), LETTERS - shown.length - 1);
    return shape("text", { x: 9, y: HEAD + 16 + row * ROW }, shape("tspan", { class: "name" }, `${shown} `), value);
  });
  return shape(
    "g",
    { class: "box", transform: `translate(${x} ${y})`, tabindex: 0, role: "button", onclick, onkeydown },
    shape("title", {}, `${typesOf(node)} ${node.id ?? ""}`),
    shape("rect", { width: WIDTH, height, rx: 7 }),
    shape("rect", { class: "head", x: 1, y: 1, width: WIDTH - 2, height: HEAD - 2, rx: 6 }),
    shape("text", { class: "title", x: 9, y: 19 }, shortened(typesOf(node), 25)),
    texts,
  );
}

function edge(from, to, property) {
  const [x1, y1, x2, y2] = [from.x + WIDTH, from.y + HEAD / 2, to.x, to.y + HEAD / 2];
  if (!from.branches.has(property)) {
    const bend = state.isNarrow ? INDENT : 60;
    const d = `M${x1} ${y1}C${x1 + bend} ${y1} ${x2 - bend} ${y2 + 8} ${x2} ${y2 + 8}${ARROW}`;
    return shape("path", { class: "edge other", d }, shape("title", {}, property.name));
  }
  const [start, label] = state.isNarrow
    ? [`M${from.x + INDENT / 3} ${from.y + from.height}`, { x: x2 + 2, y: to.y - 5 }]
    : [`M${x1} ${y1}h10`, { x: x1 + 15, y: y2 - 5 }];
  return [
    shape("path", { class: "edge", d: `${start}V${y2}H${x2}${ARROW}` }),
    shape("text", { class: "label", ...label }, shortened(property.name, 19)),
  ];
}

const zoomBy = (factor) => () => update({ zoom: Math.min(2, Math.max(0.2, state.zoom * factor)) });

function content({ nodes }) {
  if (!nodes.length) return blank("No graph", "The source has no triples in the syntaxes that are read.");
  const { boxes, bottom } = layOut(nodes);
  const all = [...boxes.values()];
  const edges = all.map((from) =>
    from.node.properties.map((property) => boxes.has(property.node) && edge(from, boxes.get(property.node), property)),
  );
  const right = all.reduce((most, { x }) => Math.max(most, x), 0) + WIDTH + 3 * MARGIN;
  const size = { viewBox: `0 0 ${right} ${bottom}`, width: right * state.zoom, height: bottom * state.zoom };
  const more = Math.min(nodes.length - boxes.size, boxes.size);
  const part = `The first ${boxes.size.toLocaleString("en")} of ${counted(nodes.length, "node")}.`;
  return [
    element(
      "div",
      { class: "tools" },
      element("span", { class: "faint grow" }, more ? part : "Choose a box to see its source."),
      more > 0 && button(`Show ${more.toLocaleString("en")} more`, () => update({ mostBoxes: boxes.size + more })),
      button("−", zoomBy(0.8), { "aria-label": "Zoom out" }),
      button("+", zoomBy(1.25), { "aria-label": "Zoom in" }),
    ),
    element("div", { id: "picture" }, shape("svg", size, edges, all.map(box))),
  ];
}

export function startGraph() {
  narrow.addEventListener("change", () => update({ isNarrow: narrow.matches }));
  update({ isNarrow: narrow.matches });
  startView("graph", "graph", content, () => [state.zoom, state.mostBoxes, state.isNarrow]);
}
