// Downloads and the clipboard. Each makes a request of its own, so it is never older than the click.

import { element } from "./dom.js";
import { send, textOf } from "./server.js";
import { fail, state, update } from "./state.js";
import { editsBetween } from "./text.js";

const SUFFIXES = { turtle: "ttl", "json-ld": "jsonld", xml: "rdf", script: "html" };
const LIFE_OF_A_LINK = 60_000;

export const suffixOf = (format) => SUFFIXES[format] ?? format;

function save(content, name) {
  // Whatever it holds, the browser must not take it for a page of this site.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LIFE_OF_A_LINK);
}

export async function download(request, name, onError = (error) => fail(`Could not make ${name}: ${error.message}`)) {
  try {
    const { content, headers } = await send(request);
    const savedName = headers.has("MD2RDF-Name") ? decodeURIComponent(headers.get("MD2RDF-Name")) : name;
    save(content, savedName);
    if (headers.has("MD2RDF-Note"))
      update({ notice: { tone: "info", text: `${savedName}: ${headers.get("MD2RDF-Note")}` } });
  } catch (error) {
    onError(error);
  }
}

function formatOfText() {
  return state.from || state.origin?.format || (/^\s*[{[]/.test(state.text) ? "json-ld" : "html");
}

// The server applies the edits to the file's own bytes. Without the server, the text is still saved.
export function downloadPage() {
  const { text } = state;
  const { name = "", encoding = "utf-8", original, unedited } = state.origin ?? state.replaced ?? {};
  const format = formatOfText();
  const ownName = name.includes("/") ? "" : name.replace(/\.gz$/i, "");
  const fileName = (state.origin && ownName) || `page.${suffixOf(format)}`;
  const body = JSON.stringify(unedited ? { original, edits: editsBetween(unedited, text) } : { original, text });
  download({ path: "/ui/encode", parameters: { encoding, format, name: ownName }, body }, fileName, (error) => {
    // A byte-order mark outranks whatever encoding the text declares.
    save(/[^\0-\x7f]/.test(text) ? `\ufeff${text}` : text, fileName);
    fail(`${fileName} was saved as UTF-8 with LF line ends, which may not be what it had. ${error.message}`);
  });
}

// Safari takes only a promise that it was given during the click.
export async function copy(request) {
  const content = textOf(request).then((text) => {
    if (!text.trim()) throw new Error("there is nothing to copy");
    return new Blob([text], { type: "text/plain" });
  });
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": content })]);
  const [made, written] = await Promise.allSettled([content, write()]);
  if (made.status === "rejected") fail(`Could not copy it: ${made.reason.message}`);
  else if (written.status === "rejected") fail("The browser keeps the clipboard from this page. Download it instead.");
  else update({ notice: { tone: "good", text: "Copied." } });
}
