// The SPARQL view.

import { byId, draw, element } from "../dom.js";
import { pageRequest, setResult } from "../results.js";
import { download } from "../saving.js";
import { Newest, jsonOf } from "../server.js";
import { EXAMPLE_QUERIES, state, update, watch } from "../state.js";
import { placeAt } from "../text.js";
import { bind, button, grid, note, sentence, warnings } from "./parts.js";
import { downloadButtons } from "./table.js";

const area = byId("query");
const newest = new Newest();

const isOverStore = () => state.scope === "store" && state.capabilities.store;

// All that a query's answer depends on.
function inputs() {
  const { parameters, body } = pageRequest("/ui/query", { mode: "clean" });
  return isOverStore() ? [state.query, "{}", undefined] : [state.query, JSON.stringify(parameters), body];
}

function requestFor([query, parameters, page], more = {}) {
  return {
    path: "/ui/query",
    parameters: { ...JSON.parse(parameters), ...more },
    body: JSON.stringify({ query, page }),
  };
}

function run() {
  const asked = inputs();
  update({ isQuerying: true });
  newest.run(
    (signal) => jsonOf(requestFor(asked), signal),
    (outcome) => {
      setResult("query", { asked, ...outcome });
      update({ isQuerying: false });
      if (byId("sparql").contains(document.activeElement))
        byId("answer").firstChild.scrollIntoView({ block: "nearest" });
    },
  );
}

function stop() {
  newest.stop();
  setResult("query", { asked: inputs(), isStopped: true });
  update({ isQuerying: false });
  byId("run").focus();
}

// Through the browser's own editing, so that Ctrl+Z brings the user's query back.
function runExample(query) {
  area.focus();
  area.select();
  document.execCommand("insertText", false, query);
  run();
}

function problem({ message, position }) {
  const goToPosition = () => {
    const { start, end } = placeAt(state.query, position);
    area.focus();
    area.setSelectionRange(start, end);
  };
  return element(
    "div",
    { class: "callout error problem" },
    element("p", {}, sentence(message)),
    position &&
      button(`Go to line ${position.line}, column ${position.column}`, goToPosition, { class: "link action" }),
  );
}

function answer({ asked: [query], value, error, isStopped }) {
  if (isStopped) return note("Stopped.");
  if (error) return problem(error);
  if (value.truth !== null) return [element("p", { class: "truth" }, String(value.truth)), warnings(value.notes)];
  const save = (format) => download(requestFor([query, ...inputs().slice(1)], { format }), `results.${format}`);
  return [grid(value), element("div", { class: "tools" }, downloadButtons(save))];
}

const isOutdated = () =>
  inputs().some((input, index) => state.results.query && input !== state.results.query.asked[index]);

export function startSparql() {
  bind("query", "query");
  bind("scope", "scope");
  const examples = Object.entries(EXAMPLE_QUERIES);
  draw(
    byId("examples"),
    examples.map(([name, query]) => button(name, () => runExample(query), { class: "chip" })),
  );
  byId("run").addEventListener("click", run);
  byId("stop-query").addEventListener("click", stop);
  area.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
  });
  watch(
    () => [state.results.query],
    () => draw(byId("answer"), state.results.query && answer(state.results.query)),
  );
  watch(
    () => [state.isQuerying, isOutdated(), state.capabilities],
    () => {
      byId("scope").hidden = !state.capabilities.store;
      byId("stop-query").hidden = !state.isQuerying;
      byId("answer").setAttribute("aria-busy", state.isQuerying || isOutdated());
      const idle = isOutdated() ? "Changed since it ran." : "";
      byId("query-status").textContent = state.isQuerying ? "Running…" : idle;
    },
  );
}
