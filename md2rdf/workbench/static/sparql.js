// The SPARQL view.

import { byId, element, note } from "./dom.js";
import { post } from "./server.js";

const MOST_ROWS = 1000;
const RESULTS = { Accept: "application/sparql-results+json" };
const EXAMPLES = {
  "Prices": `SELECT ?name ?price ?currency WHERE {
  ?product schema:name ?name ; schema:offers ?offer .
  ?offer schema:price ?price .
  OPTIONAL { ?offer schema:priceCurrency ?currency }
} ORDER BY ?price`,
  "Types in use": `SELECT ?type (COUNT(?item) AS ?items) WHERE {
  ?item a ?type
} GROUP BY ?type ORDER BY DESC(?items)`,
  "Creative works": `SELECT ?type ?title WHERE {
  ?work a ?type ; schema:name|schema:headline ?title .
  ?type rdfs:subClassOf* schema:CreativeWork
}`,
  "Breadcrumbs": `SELECT ?position ?name WHERE {
  [] a schema:BreadcrumbList ; schema:itemListElement ?crumb .
  ?crumb schema:position ?position ; schema:item?/schema:name ?name
} ORDER BY ?position`,
  "All triples": "SELECT * WHERE { ?subject ?property ?value } LIMIT 1000",
};

function cell(term) {
  if (term?.type === "uri") return element("td", { class: "url" }, term.value.replace(/^https:\/\/schema\.org\//, "schema:"));
  return element("td", {}, term?.type === "bnode" ? `_:${term.value}` : term?.value);
}

function table({ head, results, boolean }) {
  if (!results) return [element("p", { class: "verdict" }, String(boolean))];
  const count = results.bindings.length;
  const rows = results.bindings.slice(0, MOST_ROWS).map((row) => element("tr", {}, head.vars.map((name) => cell(row[name]))));
  return [
    element("table", {}, element("tr", {}, head.vars.map((name) => element("th", { scope: "col" }, name))), rows),
    note(count > MOST_ROWS ? `The first ${MOST_ROWS} of ${count} rows` : `${count} row${count === 1 ? "" : "s"}`),
  ];
}

// `page` gives the source and its reading options at the time of asking.
export function startSparql(page) {
  const run = async () => {
    const query = byId("query").value;
    const { html, options } = page();
    byId("answer").replaceChildren(note("Running…"));
    try {
      const answer = await (byId("scope").value === "store"
        ? post("/sparql", {}, query, { headers: { ...RESULTS, "Content-Type": "application/sparql-query" } })
        : post("/ui/query", { ...options, mode: "clean", query }, html, { headers: RESULTS }));
      byId("answer").replaceChildren(...table(answer), note(answer.note));
    } catch (error) {
      byId("answer").replaceChildren(element("pre", { class: "error" }, error.message));
    }
  };
  byId("examples").append(...Object.keys(EXAMPLES).map((name) => element("option", {}, name)));
  byId("query").value = Object.values(EXAMPLES)[0];
  byId("examples").addEventListener("change", ({ target }) => {
    byId("query").value = EXAMPLES[target.value];
    run();
  });
  byId("run").addEventListener("click", run);
  byId("query").addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run());
}
