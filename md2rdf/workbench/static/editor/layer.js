// A copy of the text lies behind the textarea, and shows colours, marks and line numbers on the lines in sight.
// The colours are CSS highlights, which cannot change where a line breaks.

import { byId, element } from "../dom.js";
import { followerOf, pageRequest } from "../results.js";
import { state } from "../state.js";
import { KINDS, kindsOf } from "./tokens.js";

const [frame, layer, area] = ["frame", "layer", "html"].map(byId);
const SEVERITIES = ["info", "warning", "error"];
const CONTEXT = 3000; // characters around those in sight, so that a tag at the edge is still read as one
// Chromium needs quadratic time to lay out one long text node in mixed scripts, as a minified Russian page would be.
const TEXT_NODE = /.{1,4000}/gsu;
const LONG_TEXT = 200_000;
const TYPING_PAUSE = 1000;
let lines = []; // {text, start}, one for each child of the layer
let [copiedText, frameRequest, timer] = [null, null, null];

// Lines at either end that have not changed keep their elements.
function copyText() {
  if (copiedText === state.text) return;
  const fresh = Array.from(`${state.text}\n`.matchAll(/[^\n]*\n/g), ({ 0: text, index }) => ({ text, start: index }));
  const most = Math.min(fresh.length, lines.length);
  let [head, tail] = [0, 0];
  while (head < most && fresh[head].text === lines[head].text) head++;
  while (head + tail < most && fresh.at(-1 - tail).text === lines.at(-1 - tail).text) tail++;
  const nodes = document.createDocumentFragment();
  for (const { text } of fresh.slice(head, fresh.length - tail)) {
    nodes.append(element("div", {}, text.match(TEXT_NODE)));
  }
  const changed = new Range();
  changed.setStart(layer, head);
  changed.setEnd(layer, lines.length - tail);
  changed.deleteContents();
  changed.insertNode(nodes);
  [lines, copiedText] = [fresh, state.text];
}

// The first number from 0 to `most` that passes a test which all later numbers pass too, or else `most`.
function firstThat(most, passes) {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

const lineAt = (offset) => firstThat(lines.length, (index) => lines[index].start > offset) - 1;

// The text node that has the character at this offset, and the offset within that node.
function pointAt(offset) {
  const line = lineAt(offset);
  let [node, within] = [layer.children[line].firstChild, offset - lines[line].start];
  for (; within >= node.length; node = node.nextSibling) within -= node.length;
  return [node, within];
}

function rangeOf(start, end) {
  const [[startContainer, startOffset], [endContainer, endOffset]] = [pointAt(start), pointAt(end)];
  return new StaticRange({ startContainer, startOffset, endContainer, endOffset });
}

// How far below the layer's upper edge the character at this offset is.
function depthOf(offset) {
  const [node, within] = pointAt(offset);
  const range = new Range();
  range.setStart(node, within);
  range.setEnd(node, within + 1);
  const box = [...range.getClientRects()].at(-1) ?? node.parentNode.getBoundingClientRect();
  return box.top - layer.getBoundingClientRect().top;
}

export function scrollTo(offset) {
  copyText();
  layer.scrollTop = area.scrollTop;
  const depth = depthOf(offset);
  if (depth < 0 || depth > area.clientHeight - 30) area.scrollTop += depth - area.clientHeight / 3;
}

function coloursIn(start, end) {
  const from = Math.max(start - CONTEXT, 0);
  const kinds = kindsOf(state.text, from, end + CONTEXT, pageRequest().parameters.from);
  const runs = [];
  for (let offset = start; offset < end; offset++) {
    const look = KINDS[kinds[offset - from]];
    if (runs.at(-1)?.look === look) runs.at(-1).end++;
    else runs.push({ look, start: offset, end: offset + 1 });
  }
  return runs;
}

function marksIn(start, end) {
  const follow = followerOf("findings");
  const { value, errorPlace } = state.results.findings ?? {};
  return (value?.findings ?? [{ place: errorPlace, severity: "error" }])
    .map(({ place, severity }) => ({ place: follow(place), look: severity }))
    .filter(({ place }) => place)
    .map(({ place, look }) => ({ start: place.start, end: Math.max(place.end, place.start + 1), look }))
    .filter((mark) => mark.start <= end && mark.end > start);
}

function numberLines(start, end, marks) {
  const inSight = new Set();
  for (let index = lineAt(start); index <= lineAt(end); index++) {
    const node = layer.children[index];
    const onLine = marks.filter((mark) => lineAt(mark.start) <= index && index <= lineAt(mark.end - 1));
    node.className = `line ${SEVERITIES.findLast((severity) => onLine.some(({ look }) => look === severity)) ?? ""}`;
    node.dataset.number = index + 1;
    inSight.add(node);
  }
  for (const node of layer.querySelectorAll(".line")) if (!inSight.has(node)) node.className = "";
}

function paint() {
  copyText();
  layer.scrollTop = area.scrollTop;
  // If the copy breaks its lines elsewhere, as Firefox does at control characters, the textarea's own letters show.
  const isSound = Boolean(CSS.highlights) && Math.abs(layer.scrollHeight - area.scrollHeight) < 5;
  frame.classList.toggle("coloured", isSound);
  if (!isSound) return;
  const { length } = state.text;
  const [start, end] = [-40, area.clientHeight].map((depth) => firstThat(length, (offset) => depthOf(offset) > depth));
  const marks = marksIn(start, end);
  numberLines(start, end, marks);
  const runs = [...coloursIn(start, end), ...marks, { ...state.selection, look: "chosen" }];
  for (const look of [...KINDS, ...SEVERITIES, "chosen"]) {
    const ranges = runs
      .filter((run) => run.look === look && run.start < end && run.end > start)
      .map((run) => rangeOf(Math.max(run.start, start), Math.min(run.end, end)));
    CSS.highlights.set(look, new Highlight(...ranges));
  }
}

// To lay out the copy of a long text would double the cost of a key, so it hides until the typing pauses.
export function paintSoon() {
  cancelAnimationFrame(frameRequest);
  clearTimeout(timer);
  const wasTyped = copiedText !== state.text && !state.selection;
  if (wasTyped && state.text.length > LONG_TEXT) {
    frame.classList.remove("coloured");
    timer = setTimeout(paint, TYPING_PAUSE);
  } else {
    frameRequest = requestAnimationFrame(paint);
  }
}
