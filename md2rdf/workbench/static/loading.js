// What replaces the whole text: a file, a URL, the example, nothing, or the text with every fix made.

import { change } from "./history.js";
import { pageRequest } from "./results.js";
import { Newest, jsonOf, send, textOf } from "./server.js";
import { NO_WORK, fail, state, update, watch } from "./state.js";
import { difference } from "./text.js";
import { counted, withoutCredentials } from "./words.js";

const newest = new Newest();
const caretAt = (offset) => ({ start: offset, end: offset });

function load(doing, failure, job, use) {
  update({ loading: doing, notice: null });
  return newest.run(job, ({ value, error }) => {
    update({ loading: null, notice: error ? { tone: "error", text: `${failure}: ${error.message}` } : null });
    if (!error) use(value);
  });
}

function replace(work, words) {
  const notice = state.text && state.text !== work.text ? { tone: "info", text: words, offersUndo: true } : null;
  change({ origin: null, reopen: null, base: "", from: "", ...work }, { selection: caretAt(0), notice });
}

function open(name, request, encoding = "") {
  const [doing, failure] = request.path === "/ui/fetch" ? ["Fetching", "fetch"] : ["Opening", "open"];
  const parameters = { ...request.parameters, encoding };
  const job = async (signal) => jsonOf({ path: request.path, parameters, body: await request.body }, signal);
  return load(`${doing} ${name}`, `Could not ${failure} ${name}`, job, ({ html, url, ...file }) => {
    const origin = { name: url ?? name, isChosen: encoding !== "", ...file };
    const reopen = (other) => open(name, request, other);
    const base = url ?? (encoding ? state.base : "");
    replace({ text: html, base, origin, reopen }, encoding ? `Read again as ${encoding}.` : `Opened ${origin.name}.`);
  });
}

// Its bytes are read once and kept, since the file may have changed by the time that another encoding is chosen.
export function openFile(file) {
  const { name, size } = file;
  const { largest } = state.capabilities;
  if (size > largest) return fail(`Could not open ${name}: it is larger than ${counted(largest, "byte")}`);
  return open(name, { path: "/ui/decode", parameters: { name }, body: file.arrayBuffer() });
}

export function fetchUrl(typed) {
  const url = /^[a-z][a-z0-9+.-]*:\/\//i.test(typed) ? typed : `https://${typed}`;
  return open(withoutCredentials(url), { path: "/ui/fetch", parameters: { url }, body: "" });
}

function withExample(use) {
  const job = (signal) => textOf({ path: "/static/example.txt" }, signal);
  return load("Loading the example", "Could not load the example", job, use);
}

export const loadExample = () => withExample((text) => replace({ text }, "This is the example."));

export const startWithExample = () => withExample((text) => update({ text, selection: caretAt(0) }));

export function clearWork() {
  stopLoading();
  replace(NO_WORK, "Cleared, here and in this browser's storage.");
}

export function fixAll() {
  const job = async (signal) => {
    const { content, headers } = await send(pageRequest("/api/fix", { profile: "rich-results" }), signal);
    return { text: await content.text(), count: Number(headers.get("MD2RDF-Fixes")) };
  };
  return load("Fixing", "Could not fix it", job, ({ text, count }) => {
    const notice = { tone: "good", text: `Fixed ${counted(count, "finding")}.`, offersUndo: true };
    change({ text }, { selection: caretAt(difference(state.text, text).start), notice });
  });
}

export function stopLoading(notice = null) {
  newest.stop();
  update({ loading: null, notice });
}

// An edit is newer than whatever is on its way.
watch(
  () => [state.text],
  () => {
    if (state.loading) stopLoading({ tone: "info", text: `${state.loading} was stopped, to keep your edit.` });
  },
);
