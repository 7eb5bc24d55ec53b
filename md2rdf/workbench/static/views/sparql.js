// The SPARQL view.

import { byId, draw, element } from "../dom.js";
import { areSame, pageRequest, setResult } from "../results.js";
import { download } from "../saving.js";
import { Newest, jsonOf } from "../server.js";
import { EXAMPLE_QUERIES, state, update, watch } from "../state.js";
import { placeAt } from "../text.js";
import { grid } from "./grid.js";
import { bind, button, note, problem, warnings } from "./parts.js";

const area = byId("query");
const newest = new Newest();

const isOverStore = () => state.scope === "store" && state.capabilities.store;

function queryRequest() {
  const { path, parameters, body } = pageRequest("/ui/query", { mode: "clean" });
  const { query, link } = state;
  if (isOverStore()) return { path, parameters: { link }, query };
  return { path, parameters: { ...parameters, link }, query, body };
}

function run() {
  const asked = queryRequest();
  const body = JSON.stringify({ query: asked.query, page: asked.body });
  update({ isQuerying: true });
  newest.run(
    (signal) => jsonOf({ ...asked, body }, signal),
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
  setResult("query", { asked: queryRequest(), isStopped: true });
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

function selectInQuery(position) {
  const { start, end } = placeAt(state.query, position);
  area.focus();
  area.setSelectionRange(start, end);
}

function answer({ value, error, isStopped }) {
  if (isStopped) return note("Stopped.");
  if (error) return problem(error, () => selectInQuery(error.position));
  if (value.truth !== null) return [warnings(value.notes), element("p", { class: "truth" }, String(value.truth))];
  const save = (format) =>
    download({ path: "/ui/query/download", parameters: { key: value.key, format }, body: "" }, `results.${format}`);
  return grid(value.key, value, save);
}

function isOutdated() {
  const [asked, now] = [state.results.query?.asked, queryRequest()];
  if (!asked) return false;
  return !areSame(asked, now) || asked.query !== now.query;
}

export function startSparql() {
  bind("query", "query");
  bind("scope", "scope");
  bind("link", "link", "checked");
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
    () => [state.results.query, state.sections],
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
