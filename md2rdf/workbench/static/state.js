// All that the page knows. Events call `update`, and whatever `watch`es the changed part draws itself again.

export const EXAMPLE_QUERIES = {
  Prices: `SELECT ?name ?price ?currency WHERE {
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
  Breadcrumbs: `SELECT ?position ?name WHERE {
  [] a schema:BreadcrumbList ; schema:itemListElement ?crumb .
  ?crumb schema:position ?position ; schema:item?/schema:name ?name
} ORDER BY ?position`,
  "All triples": "SELECT ?subject ?property ?value WHERE { ?subject ?property ?value }",
};

// The user's work, as it is before there is any. The browser keeps these between visits.
export const NO_WORK = Object.freeze({
  text: "",
  origin: null, // the file or URL that the text came from: its name, format, encoding, bytes and unedited stretches
  replaced: null, // the file that the text was typed or pasted over: its name, encoding and bytes
  base: "",
  address: "", // what the URL box holds, which says nothing about the text
  mode: "plain",
  syntax: "microdata,json-ld,rdfa",
  from: "",
  view: "findings",
  tableType: "",
  tableColumns: {}, // by type: the names that the user chose, in order
  perOffer: false,
  rdfFormat: "turtle",
  query: EXAMPLE_QUERIES.Prices,
  scope: "page",
  link: false, // whether queries see the linked graph
});

// What the user chooses in the views of one page. Another page starts without these choices.
export const NO_CHOICES = Object.freeze({
  tableType: NO_WORK.tableType,
  tableColumns: NO_WORK.tableColumns,
  sections: {}, // by key: whether the user opened or closed it
  mostBoxes: 400, // in the Graph view
});

export const state = {
  ...NO_CHOICES,
  ...NO_WORK,
  capabilities: { store: false, fetches: true, largest: Infinity },
  past: [],
  future: [],
  selection: null, // {start, end, takesFocus}: what the editor was last told to show
  wayBack: null, // the control that led into the editor
  loading: null, // the words for what is about to replace the text
  notice: null, // {tone, text, offersUndo}
  isKept: true,
  attempt: 0, // counts the user's requests to try the server again
  results: {}, // by view: {request, value, error, errorPlace}
  isQuerying: false,
  zoom: 1,
  isNarrow: false, // whether the window is as narrow as a phone's
};

const watchers = [];

export function update(changes) {
  Object.assign(state, changes);
  for (const watcher of watchers) watcher();
}

// Calls `react` now, and whenever a member of the list that `partsOf` gives has changed.
export function watch(partsOf, react) {
  let seen = null;
  const watcher = () => {
    const parts = partsOf(state);
    if (seen && parts.every((part, index) => part === seen[index])) return;
    seen = parts;
    react();
  };
  watchers.push(watcher);
  watcher();
}

export const current = (names) => Object.fromEntries(names.map((name) => [name, state[name]]));

// A page may name a type "constructor", which every object inherits.
export const columnsChosenFor = (type) => (Object.hasOwn(state.tableColumns, type) ? state.tableColumns[type] : []);

export const fail = (text) => update({ notice: { tone: "error", text } });
