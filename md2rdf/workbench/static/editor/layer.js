// The coloured copy of the text that lies under the transparent textarea, with line numbers and underlines.

import { byId, element } from "../dom.js";
import { lineAt } from "../text.js";
import { kindsOf } from "./tokens.js";

const layer = byId("layer");
// A character's look is one number: two bits of kind, two of severity, and one for being chosen.
const KINDS = ["", "markup", "name", "value"];
const SEVERITIES = ["", "info", "warning", "error"];
const [SEVERITY_SHIFT, SEVERITY_BITS, CHOSEN] = [2, 0b1100, 0b10000];
let drawn = [];

const severityOf = (look) => (look & SEVERITY_BITS) >> SEVERITY_SHIFT;

function looksOf({ text, start, end, format, marks, chosen }) {
  const looks = kindsOf(text, start, end, format);
  const paint = (place, restyle) => {
    const last = Math.min(Math.max(place.end, place.start + 1), end);
    for (let at = Math.max(place.start, start); at < last; at++) looks[at - start] = restyle(looks[at - start]);
  };
  for (const { place, severity } of marks) {
    const bits = SEVERITIES.indexOf(severity) << SEVERITY_SHIFT;
    paint(place, (look) => (look & ~SEVERITY_BITS) | Math.max(look & SEVERITY_BITS, bits));
  }
  if (chosen && chosen.end > chosen.start) paint(chosen, (look) => look | CHOSEN);
  return looks;
}

function lineOf(text, start, looks) {
  const runs = [];
  for (let from = 0, to = 1; to <= text.length; to++) {
    if (to < text.length && looks[to] === looks[from]) continue;
    runs.push({ look: looks[from], text: text.slice(from, to) });
    from = to;
  }
  return { start, runs, key: runs.map((run) => `${run.look}\n${run.text}`).join("\n") };
}

function nodeOf({ runs }) {
  const spans = runs.map(({ look, text }) => {
    const classes = [
      KINDS[look & 0b11],
      severityOf(look) && `mark ${SEVERITIES[severityOf(look)]}`,
      look & CHOSEN && "chosen",
    ];
    return look ? element("span", { class: classes.filter(Boolean).join(" ") }, text) : text;
  });
  const worst = runs.reduce((most, { look }) => Math.max(most, severityOf(look)), 0);
  return element("div", { class: `line ${SEVERITIES[worst]}` }, spans, "\n");
}

// Draws the text from `start` to `end`. Lines at either end that look as they did keep their elements.
export function drawLayer(picture) {
  const { text, start, end } = picture;
  const looks = looksOf(picture);
  let offset = 0;
  const lines = text
    .slice(start, end)
    .split("\n")
    .map((line) => {
      const from = offset;
      offset += line.length + 1;
      return lineOf(line, start + from, looks.subarray(from, offset));
    });
  const most = Math.min(lines.length, drawn.length);
  let [head, tail] = [0, 0];
  while (head < most && lines[head].key === drawn[head].key) head++;
  while (head + tail < most && lines.at(-1 - tail).key === drawn.at(-1 - tail).key) tail++;
  const changed = document.createRange();
  changed.setStart(layer, head);
  changed.setEnd(layer, drawn.length - tail);
  changed.deleteContents();
  const fresh = document.createDocumentFragment();
  for (const line of lines.slice(head, lines.length - tail)) fresh.append(nodeOf(line));
  changed.insertNode(fresh);
  layer.style.counterReset = `line ${lineAt(text, start) - 1}`;
  drawn = lines;
}

// How far down the window the character at this offset is. It must be one that is drawn.
export function topOf(offset) {
  const index = drawn.findLastIndex((line) => line.start <= offset);
  const texts = document.createTreeWalker(layer.children[index], NodeFilter.SHOW_TEXT);
  let [node, rest] = [texts.nextNode(), offset - drawn[index].start];
  for (; rest >= node.length; node = texts.nextNode()) rest -= node.length;
  const range = document.createRange();
  range.setStart(node, rest);
  range.setEnd(node, rest + 1);
  return range.getBoundingClientRect().top;
}
