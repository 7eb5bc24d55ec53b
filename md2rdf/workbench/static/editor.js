// A textarea over a layer that draws numbers and marks for the visible lines only, so size costs little.

import { byId, element } from "./dom.js";

const area = byId("html");
const layer = byId("lines");
const RANK = { error: 3, warning: 2, info: 1 };
let marks = new Map();
let current = null;

const lineHeight = () => parseFloat(getComputedStyle(area).lineHeight);

function draw() {
  const height = lineHeight();
  const first = Math.floor(area.scrollTop / height) + 1;
  let count = 1;
  for (let at = -1, text = area.value; (at = text.indexOf("\n", at + 1)) >= 0; ) count++;
  const rows = [];
  for (let line = first; line <= Math.min(count, first + area.clientHeight / height + 1); line++) {
    const classes = `${marks.get(line) ?? ""} ${line === current ? "current" : ""}`;
    rows.push(element("div", { class: classes }, element("span", {}, String(line))));
  }
  layer.replaceChildren(...rows);
  layer.style.transform = `translateY(${(first - 1) * height - area.scrollTop}px)`;
}

export function mark(findings) {
  marks = new Map();
  for (const { line, severity } of findings) {
    if (line && RANK[severity] > (RANK[marks.get(line)] ?? 0)) marks.set(line, severity);
  }
  draw();
}

export function setText(text) {
  area.value = text;
  area.setSelectionRange(0, 0);
  area.scrollTo(0, 0);
  current = null;
  mark([]);
}

export function goTo({ line, column }) {
  if (!line) return;
  const lines = area.value.split("\n", line);
  const text = lines.pop();
  const before = Array.from(text).slice(0, column - 1).join(""); // columns count code points
  const start = lines.reduce((sum, each) => sum + each.length + 1, before.length);
  const marked = /^(<[^>]*>|"(\\.|[^"\\])*"|.?)/.exec(area.value.slice(start, start + 400))[0];
  const scrolled = area.scrollTop;
  area.setSelectionRange(start, start + marked.length);
  area.focus();
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = getComputedStyle(area).font;
  const left = pen.measureText(before.replaceAll("\t", "  ")).width;
  const top = (line - 1) * lineHeight();
  const inSight = top >= scrolled && top < scrolled + area.clientHeight - 2 * lineHeight();
  area.scrollTo(left < area.clientWidth / 2 ? 0 : left - 60, inSight ? scrolled : top - area.clientHeight / 3);
  byId("editor").scrollIntoView({ block: "nearest" });
  current = line;
  draw();
}

area.addEventListener("scroll", draw);
area.addEventListener("input", () => {
  current = null;
  draw();
});
new ResizeObserver(draw).observe(area);
