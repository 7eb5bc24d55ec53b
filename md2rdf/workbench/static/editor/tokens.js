// Tells the data in a text from the markup around it. It only colours, so it may be rough.

export const KINDS = ["text", "markup", "name", "value"];
const [, MARKUP, NAME, VALUE] = KINDS.keys();

const TAG = /<!--[^]*?(?:-->|$)|<(script|style)\b([^<>]*)>([^]*?)(?=<\/\1|$)|<[!/?a-z](?:"[^"<]*"|'[^'<]*'|[^<>])*>?/gi;
const ATTRIBUTE = /\s([\w:-]+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s>]+))?/dg;
const NAMING = /^(?:item(?:scope|type|prop|id|ref)|typeof|property|vocab|prefix|about|resource)$/i;
const HOLDING = /^(?:content|href|src|datetime|value|data)$/i;
// What stands around a string is part of the pattern, since the text may start in the middle of one.
const JSON_TOKEN =
  /(?<=^|[{[,:\s])(?:("(?:[^"\\\n]|\\.)*")(?=\s*:)|"(?:[^"\\\n]|\\.)*"(?=\s*(?:[,}\]"]|$))|-?\d[\d.eE+-]*|true|false)/gm;
const TURTLE_TOKEN = /("(?:[^"\\\n]|\\.)*")|(<[^<>\s]*>)|(#.*)|(?<![\w-])[\w-]*:[\w-]+/g;

function markJson(kinds, text, start) {
  kinds.fill(MARKUP, start, start + text.length);
  for (const { 0: token, 1: key, index } of text.matchAll(JSON_TOKEN)) {
    kinds.fill(key ? NAME : VALUE, start + index, start + index + token.length);
  }
}

function markTurtle(kinds, text) {
  for (const { 0: token, 1: string, 2: iri, 3: comment, index } of text.matchAll(TURTLE_TOKEN)) {
    const kind = string || iri ? VALUE : NAME;
    kinds.fill(comment ? MARKUP : kind, index, index + token.length);
  }
}

function markAttributes(kinds, tag, start) {
  const attributes = [...tag.matchAll(ATTRIBUTE)];
  if (!attributes.some(([, name]) => NAMING.test(name))) return;
  for (const { 1: name, indices } of attributes) {
    const mark = (kind, [from, to]) => kinds.fill(kind, start + from, start + to);
    if (NAMING.test(name)) mark(NAME, indices[0]);
    else if (HOLDING.test(name) && indices[2]) mark(VALUE, indices[2]);
  }
}

function markHtml(kinds, text) {
  for (const { 0: tag, 1: rawElement, 2: attributes, 3: content, index } of text.matchAll(TAG)) {
    kinds.fill(MARKUP, index, index + tag.length);
    if (!rawElement && !tag.startsWith("<!")) markAttributes(kinds, tag, index);
    if (/ld\+json/i.test(attributes)) markJson(kinds, content, index + tag.length - content.length);
  }
}

// The start tag of the script or style that is open at this offset, if one is.
function openTagAt(text, offset) {
  const before = text.slice(0, offset);
  for (const name of ["script", "style"]) {
    const start = before.lastIndexOf(`<${name}`);
    if (start >= 0 && !before.includes(`</${name}`, start)) return /^[^>]*>?/.exec(before.slice(start))[0];
  }
  return "";
}

// The kind of each character from `start` to `end`, as an index into KINDS.
export function kindsOf(text, start, end, format) {
  const context = openTagAt(text, start);
  const part = context + text.slice(start, end);
  const kinds = new Uint8Array(part.length);
  if (["turtle", "trig", "nt", "nq"].includes(format)) markTurtle(kinds, part);
  else if (/^\s*[{[]\s*["[{]/.test(text.slice(0, 1000))) markJson(kinds, part, 0);
  else markHtml(kinds, part);
  return kinds.subarray(context.length);
}
