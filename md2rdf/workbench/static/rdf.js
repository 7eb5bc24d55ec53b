// The RDF view.

import { byId, element } from "./dom.js";

const SUFFIXES = { turtle: "ttl", "json-ld": "jsonld", nt: "nt" };
let texts = {};

const chosen = () => texts[byId("format").value] ?? "";

export function showRdf({ rdf }) {
  texts = rdf;
  byId("rdf-text").textContent = chosen() || "This page has no triples.";
}

byId("format").addEventListener("change", () => showRdf({ rdf: texts }));

byId("copy").addEventListener("click", async ({ target }) => {
  try {
    await navigator.clipboard.writeText(chosen());
    target.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(byId("rdf-text")); // browsers offer the clipboard only on localhost or https
    target.textContent = "Press Ctrl+C";
  }
  setTimeout(() => (target.textContent = "Copy"), 1500);
});

byId("download").addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([chosen()]));
  element("a", { href, download: `page.${SUFFIXES[byId("format").value]}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
});
