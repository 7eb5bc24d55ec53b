// Offsets and edits. An offset counts UTF-16 code units, and an edit is {start, end, text}.
// The edits in a list are in order, and none overlaps another.

const STRIDE = 2048;

export const caretAt = (offset) => ({ start: offset, end: offset });

export function edited(text, edits) {
  const pieces = edits.map((edit, index) => text.slice(edits[index - 1]?.end ?? 0, edit.start) + edit.text);
  return pieces.join("") + text.slice(edits.at(-1)?.end ?? 0);
}

// The greatest length up to `most` for which `areSame(from, to)` holds throughout.
function sameLength(most, areSame) {
  let length = 0;
  for (const stride of [STRIDE, 1]) {
    while (length + stride <= most && areSame(length, length + stride)) length += stride;
  }
  return length;
}

const splitsPair = (text, offset) => text.codePointAt(offset - 1) > 0xffff;

// The smallest edit that turns `before` into `after`. Among repeated characters, it is the one that ends at the caret.
export function difference(before, after, caret = after.length) {
  const most = Math.min(before.length, after.length);
  const fromEnd = (text, from, to) => text.slice(text.length - to, text.length - from);
  let head = sameLength(most, (from, to) => before.slice(from, to) === after.slice(from, to));
  let tail = sameLength(most, (from, to) => fromEnd(before, from, to) === fromEnd(after, from, to));
  tail = Math.min(tail, Math.max(after.length - caret, most - head));
  head = Math.min(head, most - tail);
  if (splitsPair(before, head)) head--;
  if (splitsPair(before, before.length - tail)) tail--;
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}

// A stretch is a part of the text that no edit has touched: {start, end} is where it is now, and `source` is where it
// started at first. The outer stretches reach one past the text, so that every edit falls between two stretches.
export const wholeOf = (text) => [{ start: -1, end: text.length + 1, source: -1 }];

// What the edits leave of the stretches.
export function surviving(stretches, edits) {
  const left = [];
  let [index, growth] = [0, 0];
  for (let { start, end, source } of stretches) {
    const keepUpTo = (offset) => offset > start && left.push({ start: start + growth, end: offset + growth, source });
    for (; edits[index]?.start < end; index++) {
      const edit = edits[index];
      keepUpTo(edit.start);
      if (edit.end > start) [start, source] = [edit.end, source + edit.end - start];
      if (edit.end > end) break; // the edit goes on beyond this stretch
      growth += edit.text.length - (edit.end - edit.start);
    }
    keepUpTo(end);
  }
  return left;
}

const sourceEndOf = ({ start, end, source }) => source + end - start;

// The edits that lead from the first text to this one.
export const editsBetween = (stretches, text) =>
  stretches.slice(1).map((next, index) => ({
    start: sourceEndOf(stretches[index]),
    end: next.source,
    text: text.slice(stretches[index].end, next.start),
  }));

// Where a place of the first text is now, or null if an edit has touched it.
export function followed(stretches, place) {
  const stretch = place && stretches.find((each) => each.source < place.start && place.end < sourceEndOf(each));
  if (!stretch) return null;
  const shift = stretch.start - stretch.source;
  return { ...place, start: place.start + shift, end: place.end + shift };
}

// The word or character at a line and a column, which count from 1, and the column in code points.
export function placeAt(text, { line, column }) {
  const lines = text.split("\n", line);
  const before = Array.from(lines.pop())
    .slice(0, column - 1)
    .join("");
  const start = lines.reduce((sum, each) => sum + each.length + 1, before.length);
  const [word] = /^(?:[\p{L}\p{N}_:?]+|.?)/u.exec(text.slice(start, start + 200));
  return { start, end: start + word.length, line };
}
