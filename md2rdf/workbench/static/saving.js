// Downloads and the clipboard. Each makes a request of its own, so it is never older than the click.

import { element } from "./dom.js";
import { send, textOf } from "./server.js";
import { fail, state, update } from "./state.js";

const SUFFIXES = { turtle: "ttl", "json-ld": "jsonld", xml: "rdf", script: "html" };
const LIFE_OF_A_LINK = 60_000;

export const suffixOf = (format) => SUFFIXES[format] ?? format;

function save(content, name) {
  // Whatever it holds, the browser must not take it for a page of this site.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LIFE_OF_A_LINK);
}

export async function download(request, name) {
  try {
    const { content, headers } = await send(request);
    save(content, name);
    if (headers.has("MD2RDF-Note"))
      update({ notice: { tone: "info", text: `${name}: ${headers.get("MD2RDF-Note")}` } });
  } catch (error) {
    fail(`Could not make ${name}: ${error.message}`);
  }
}

function formatOfText() {
  return state.from || state.origin?.format || (/^\s*[{[]/.test(state.text) ? "json-ld" : "html");
}

// In the encoding and with the line ends that it came with. UTF-8 needs no server, which may be gone.
export function downloadPage() {
  const { name = "", encoding = "utf-8", bom = false, crlf = false } = state.origin ?? {};
  const fileName = /^[^/]+$/.test(name) ? name.replace(/\.gz$/i, "") : `page.${suffixOf(formatOfText())}`;
  const body = (bom ? "\ufeff" : "") + (crlf ? state.text.replaceAll("\n", "\r\n") : state.text);
  if (encoding === "utf-8") save(body, fileName);
  else download({ path: "/ui/encode", parameters: { encoding }, body }, fileName);
}

// Safari takes only a promise that it was given during the click.
export async function copy(request) {
  const content = textOf(request).then((text) => new Blob([text], { type: "text/plain" }));
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": content })]);
  const [made, written] = await Promise.allSettled([content, write()]);
  if (made.status === "rejected") fail(`Could not copy it: ${made.reason.message}`);
  else if (written.status === "rejected") fail("The browser keeps the clipboard from this page. Download it instead.");
  else update({ notice: { tone: "good", text: "Copied." } });
}
