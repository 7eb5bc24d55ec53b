// The RDF view.

import { byId, element } from "../dom.js";
import { REQUESTS } from "../results.js";
import { copy, download, suffixOf } from "../saving.js";
import { state } from "../state.js";
import { bind, blank, note, startView } from "./parts.js";

const LONGEST_SHOWN = 100_000;

function content(text) {
  if (!text.trim()) return blank("No triples", "The source has none in the syntaxes that are read.");
  return [
    element("pre", { id: "rdf-text", tabindex: 0 }, text.slice(0, LONGEST_SHOWN)),
    text.length > LONGEST_SHOWN && note("This is only the start. Copy and Download give it all."),
  ];
}

const fileName = () => (state.rdfFormat === "script" ? "script.html" : `page.${suffixOf(state.rdfFormat)}`);

export function startRdf() {
  bind("format", "rdfFormat");
  byId("copy").addEventListener("click", () => copy(REQUESTS.rdf()));
  byId("download").addEventListener("click", () => download(REQUESTS.rdf(), fileName()));
  startView("rdf", "rdf", content);
}
