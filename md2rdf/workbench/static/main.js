// Wires the source, its switches and the views together.

import { byId } from "./dom.js";
import { mark, setText } from "./editor.js";
import { showFeatures, showFindings } from "./findings.js";
import { showGraph } from "./graph.js";
import { showItems } from "./items.js";
import { showRdf } from "./rdf.js";
import { post } from "./server.js";
import { startSparql } from "./sparql.js";

const VIEWS = { findings: showFindings, features: showFeatures, items: showItems, graph: showGraph, rdf: showRdf };
const tabs = [...document.querySelectorAll("[role=tab]")];
let [view, latest, pending, timer] = ["findings", null, null, null];

function page() {
  const syntax = [...document.querySelectorAll("[name=syntax]:checked")].map((box) => box.value).join(",");
  const base = byId("url").checkValidity() ? byId("url").value : "";
  return { html: byId("html").value, options: { mode: byId("mode").value, syntax, base } };
}

function showProblem(message) {
  byId("problem").textContent = message;
  byId("problem").hidden = !message;
}

async function inspect() {
  pending?.abort();
  pending = new AbortController();
  const { html, options } = page();
  byId("results").setAttribute("aria-busy", "true");
  try {
    if (!options.syntax) throw new Error("Choose at least one syntax.");
    latest = await post("/ui/inspect", options, html, { signal: pending.signal });
  } catch (error) {
    if (error.name === "AbortError") return;
    byId("status").textContent = "Not read";
    showProblem(error.message); // the old results stay dimmed
    return;
  }
  showProblem("");
  byId("results").removeAttribute("aria-busy");
  byId("status").textContent = `${latest.summary} · ${latest.triples.toLocaleString("en")} triples`;
  byId("finding-count").textContent = latest.findings.length || "";
  byId("finding-count").className = latest.findings.length ? `badge ${latest.conforms ? "warning" : "error"}` : "";
  mark(latest.findings);
  VIEWS[view]?.(latest); // only the one in sight
}

function inspectSoon() {
  clearTimeout(timer);
  timer = setTimeout(inspect, byId("html").value.length > 300000 ? 600 : 200);
}

async function load(request) {
  byId("status").textContent = "Loading…";
  try {
    const { html, url } = await request;
    setText(html);
    byId("url").value = url ?? "";
    await inspect();
  } catch (error) {
    byId("status").textContent = "";
    showProblem(error.message);
  }
}

function select(chosen) {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  view = chosen.getAttribute("aria-controls");
  if (latest) VIEWS[view]?.(latest);
}

for (const [index, tab] of tabs.entries()) {
  tab.addEventListener("click", () => select(tab));
  tab.addEventListener("keydown", ({ key }) => {
    const next = { ArrowRight: index + 1, ArrowLeft: index - 1, Home: 0, End: -1 }[key];
    if (next === undefined) return;
    select(tabs.at(next % tabs.length));
    tabs.at(next % tabs.length).focus();
  });
}

const openFile = (file) => file && load(post("/ui/decode", {}, file));

byId("html").addEventListener("input", inspectSoon);
byId("url").addEventListener("input", inspectSoon);
byId("switches").addEventListener("change", inspect);
byId("choose").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => {
  openFile(target.files[0]);
  target.value = ""; // so that the same file, once mended, can be chosen again
});
byId("address").addEventListener("submit", (event) => {
  event.preventDefault();
  clearTimeout(timer);
  if (byId("url").value) load(post("/ui/fetch", { url: byId("url").value }, ""));
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
});

select(tabs[0]);
startSparql(page);
const { store, fetches } = await (await fetch("/ui/capabilities")).json();
byId("scope").lastElementChild.disabled = !store;
byId("fetch").hidden = !fetches;
const example = await (await fetch("/static/example.txt")).text();
if (!byId("html").value) setText(example);
await inspect();
