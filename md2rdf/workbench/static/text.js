// Offsets and edits. An offset counts UTF-16 code units, and an edit is {start, end, text}.

const STRIDE = 2048;

// The text as the server counts in it.
export const normalized = (text) => text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");

// The edits are in order, and none overlaps another.
export const edited = (text, edits) =>
  edits.reduceRight((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);

// The greatest length up to `most` for which `areSame(from, to)` holds throughout.
function sameLength(most, areSame) {
  let length = 0;
  for (const stride of [STRIDE, 1]) {
    while (length + stride <= most && areSame(length, length + stride)) length += stride;
  }
  return length;
}

// The one stretch of `before` that holds every change, and by how much it grew.
export function difference(before, after) {
  const most = Math.min(before.length, after.length);
  const fromEnd = (text, from, to) => text.slice(text.length - to, text.length - from);
  const head = sameLength(most, (from, to) => before.slice(from, to) === after.slice(from, to));
  const tail = sameLength(most - head, (from, to) => fromEnd(before, from, to) === fromEnd(after, from, to));
  return { start: head, end: before.length - tail, growth: after.length - before.length };
}

// Gives a function that finds a place of `before` in `after`. A place that the changes touch is lost, and gives null.
export function follower(before, after) {
  if (before === after) return (place) => place;
  const { start, end, growth } = difference(before, after);
  return (place) => {
    if (!place || place.end < start) return place;
    return place.start > end ? { ...place, start: place.start + growth, end: place.end + growth } : null;
  };
}

export function lineAt(text, offset) {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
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
