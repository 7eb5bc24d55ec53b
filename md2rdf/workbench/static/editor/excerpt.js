// A textarea with 2 MB takes 0.1 to 0.3 s for each key, so ours holds only the excerpt around what is in sight.
// Empty blocks stand for the rest, and the excerpt moves as they are scrolled near.

import { byId } from "../dom.js";
import { followerOf, pageRequest } from "../results.js";
import { state } from "../state.js";
import { drawLayer, topOf } from "./layer.js";

const [scroller, sheet, area] = [byId("editor"), byId("sheet"), byId("html")];
const LEAST_REACH = 8000;
const SQUARE_PIXELS_PER_CHARACTER = 100; // less than one takes, so that the excerpt more than fills any screen
const PIXELS_PER_CHARACTER = 0.4;
const MARGIN = 300;

let [text, start, end] = ["", 0, 0];
// A selection may reach beyond the excerpt. It stands for as long as the textarea's is the part that we gave it.
let given = { whole: { start: 0, end: 0 }, start: 0, end: 0 };

export const isShown = (other) => other === text;

export const holds = (place) => start <= place.start && place.end <= end;

export function selection() {
  const { selectionStart, selectionEnd } = area;
  if (selectionStart === given.start && selectionEnd === given.end) return given.whole;
  if (selectionStart === 0 && selectionEnd === end - start) return { start: 0, end: text.length };
  const [from, to] = [start + selectionStart, start + selectionEnd];
  if (from === to || !given.whole) return { start: from, end: to };
  // Shift and a click or a key extend it, from an end that may be outside.
  return {
    start: from === start ? Math.min(from, given.whole.start) : from,
    end: to === end ? Math.max(to, given.whole.end) : to,
  };
}

export function select(whole) {
  const inside = (offset) => Math.min(Math.max(offset, start), end) - start;
  given = { whole, start: inside(whole.start), end: inside(whole.end) };
  area.setSelectionRange(given.start, given.end, area.selectionDirection);
}

// Takes in what the browser has done to the textarea, and gives the whole text.
export function typedText() {
  text = text.slice(0, start) + area.value + text.slice(end);
  end = start + area.value.length;
  given = { whole: null, start: -1, end: -1 };
  return text;
}

export function paint() {
  const follow = followerOf("findings");
  const { value, errorPlace } = state.results.findings ?? {};
  const marks = (value?.findings ?? [{ place: errorPlace, severity: "error" }])
    .map(({ place, severity }) => ({ place: follow(place), severity }))
    .filter(({ place }) => place);
  drawLayer({ text, start, end, marks, format: pageRequest().parameters.from, chosen: state.selection });
  sheet.style.margin = `${start * PIXELS_PER_CHARACTER}px 0 0`;
  byId("below").style.height = `${(text.length - end) * PIXELS_PER_CHARACTER}px`;
  area.scrollTop = 0;
}

// A line's end if one is near, and never the middle of a surrogate pair.
function cutNear(offset) {
  const ahead = text.slice(offset, offset + 1000).indexOf("\n");
  if (ahead >= 0) return offset + ahead;
  return text.codePointAt(offset - 1) > 0xffff ? offset + 1 : offset;
}

function moveTo(offset) {
  const reach = Math.max(
    LEAST_REACH,
    Math.round((scroller.clientWidth * scroller.clientHeight) / SQUARE_PIXELS_PER_CHARACTER),
  );
  const isLong = text.length > 3 * reach;
  start = isLong && offset > reach ? cutNear(offset - reach) : 0;
  if (start > 0 && text[start] === "\n") start++;
  end = isLong && offset + reach < text.length ? cutNear(offset + reach) : text.length;
  if (area.value !== text.slice(start, end)) area.value = text.slice(start, end);
  paint();
}

// Shows this text, with the place selected and `offset` in sight.
export function show(newText, place, offset = place.start) {
  const { top, height } = scroller.getBoundingClientRect();
  const depth = holds({ start: offset, end: offset }) && text ? topOf(offset) - top : -1;
  text = newText;
  moveTo(offset);
  select(place);
  const wasInSight = depth >= 0 && depth < height - 30;
  scroller.scrollTop += topOf(offset) - top - (wasInSight ? depth : height / 3);
}

function offsetAt(top) {
  let [low, high] = [start, end];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (topOf(middle) < top) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function followScrolling() {
  const [frame, box] = [scroller.getBoundingClientRect(), sheet.getBoundingClientRect()];
  const lacksAbove = start > 0 && box.top > frame.top - MARGIN;
  const lacksBelow = end < text.length && box.bottom < frame.bottom + MARGIN;
  if (!lacksAbove && !lacksBelow) return;
  const [selected, middle] = [selection(), frame.top + frame.height / 2];
  if (box.top <= middle && middle <= box.bottom) {
    const anchor = offsetAt(middle);
    const top = topOf(anchor);
    moveTo(anchor);
    scroller.scrollTop += topOf(anchor) - top;
  } else {
    const share = Math.min(scroller.scrollTop / (scroller.scrollHeight - scroller.clientHeight), 1);
    const anchor = Math.round(share * text.length);
    moveTo(anchor);
    scroller.scrollTop += topOf(anchor) - frame.top - share * (frame.height - 100) - (share ? 0 : 100);
  }
  select(selected);
}
