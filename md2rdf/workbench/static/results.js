// Keeps each view's result in step with the text. A result remembers its request, and so knows when it is out of date.

import { Newest, NoAnswer, jsonOf, textOf } from "./server.js";
import { NO_WORK, columnsChosenFor, state, update, watch } from "./state.js";
import { followed, placeAt, surviving, wholeOf } from "./text.js";

export function pageRequest(path, more = {}) {
  const { mode, syntax, base, from, origin, text } = state;
  const format = from || (origin?.format === "html" ? "" : (origin?.format ?? ""));
  // Where no syntaxes are named, the server reads Open Graph too for things and tables.
  const named = syntax === NO_WORK.syntax ? {} : { syntax };
  return { path, parameters: { mode, ...named, base: base.trim(), from: format, ...more }, body: text };
}

// Without `format` it asks for the rows to show, and with it for a file.
export function tableRequest(more = {}) {
  const { tableType: type, perOffer } = state;
  const columns = columnsChosenFor(type).join("\n");
  return pageRequest("/ui/table", { type, columns, "per-offer": perOffer, ...more });
}

export const REQUESTS = {
  findings: () => pageRequest("/ui/inspect"),
  items: () => pageRequest("/ui/things"),
  table: tableRequest,
  graph: () => pageRequest("/ui/graph"),
  rdf: () => pageRequest("/api/convert", { to: state.rdfFormat }),
};

export const hasText = () => /\S/.test(state.text);

export const areSame = (one, other) =>
  one.body === other.body && JSON.stringify(one.parameters) === JSON.stringify(other.parameters);

export function isCurrent(name) {
  const result = state.results[name];
  return Boolean(result) && !(result.error instanceof NoAnswer) && areSame(result.request, REQUESTS[name]());
}

const uneditedOf = (result) => (result?.request?.body === state.text ? wholeOf(state.text) : (result?.unedited ?? []));

// Call it just before the text changes, with each list of edits that will be made.
export function followEdits(rounds) {
  for (const result of Object.values(state.results).filter(Boolean)) {
    result.unedited = rounds.reduce(surviving, uneditedOf(result));
  }
}

// Gives a function that finds a place of this result in the text as it is now, or null if an edit has touched it.
export function followerOf(name) {
  const unedited = uneditedOf(state.results[name]);
  return (place) => followed(unedited, place);
}

export const setResult = (name, result) => update({ results: { ...state.results, [name]: result } });

// The longer the text, the more a check costs, and the longer a pause in typing has to be.
const typingPause = () => 150 + state.text.length / 5000;

function keepCurrent(name) {
  const newest = new Newest();
  const read = name === "rdf" ? textOf : jsonOf;
  const isWanted = () => name === "findings" || name === state.view;
  let [timer, lastText] = [null, state.text];

  function refresh() {
    const request = REQUESTS[name]();
    newest.run(
      (signal) => read(request, signal),
      (outcome) => {
        const earlier = outcome.error instanceof NoAnswer ? state.results[name] : null;
        const errorPlace = outcome.error?.position && placeAt(request.body, outcome.error.position);
        setResult(name, { request, ...earlier, ...outcome, errorPlace });
      },
    );
  }

  watch(
    () => [state.text, JSON.stringify(REQUESTS[name]().parameters), isWanted(), state.attempt],
    () => {
      const wasTyped = state.text !== lastText && !state.selection;
      lastText = state.text;
      newest.stop();
      clearTimeout(timer);
      if (!hasText()) setResult(name, null);
      else if (isWanted() && !isCurrent(name)) timer = setTimeout(refresh, wasTyped ? typingPause() : 0);
    },
  );
}

export const keepResultsCurrent = () => Object.keys(REQUESTS).forEach(keepCurrent);
