// What replaces the whole text: a file, a URL, the example, nothing, or the text with every fix made.

import { editText, replaceText } from "./history.js";
import { pageRequest } from "./results.js";
import { Newest, jsonOf, textOf } from "./server.js";
import { NO_WORK, fail, state, update, watch } from "./state.js";
import { caretAt, wholeOf } from "./text.js";
import { counted, withoutCredentials } from "./words.js";

const newest = new Newest();
// This machine and bare IP addresses seldom have a certificate.
const PLAIN_HTTP_HOST = /^(?:[^/]*@)?(?:(?:[\w.-]+\.)?localhost|[\d.]+|\[[\da-f:.]+\])(?::(?!443\b)\d+)?(?:[/?#]|$)/i;

function load(doing, failure, job, use) {
  update({ loading: doing, notice: null });
  return newest.run(job, ({ value, error }) => {
    update({ loading: null, notice: error ? { tone: "error", text: `${failure}: ${error.message}` } : null });
    if (!error) use(value);
  });
}

function replace(work, words) {
  const notice = state.text && state.text !== work.text ? { tone: "info", text: words, offersUndo: true } : null;
  replaceText({ origin: null, replaced: null, base: "", from: "", ...work }, { selection: caretAt(0), notice });
}

function open(name, { path, parameters, body }) {
  const [doing, failure] = path === "/ui/fetch" ? ["Fetching", "fetch"] : ["Opening", "open"];
  const job = async (signal) => jsonOf({ path, parameters, body: await body }, signal);
  return load(`${doing} ${name}`, `Could not ${failure} ${name}`, job, ({ html, url, ...file }) => {
    const { encoding } = parameters;
    const origin = { name: url ?? name, isChosen: Boolean(encoding), unedited: wholeOf(html), ...file };
    const base = url ?? (encoding ? state.base : "");
    replace({ text: html, base, origin }, encoding ? `Read again as ${encoding}.` : `Opened ${origin.name}.`);
  });
}

export function openFile(file) {
  const { name, size } = file;
  const { largest } = state.capabilities;
  if (size > largest) return fail(`Could not open ${name}: it is larger than ${counted(largest, "byte")}`);
  return open(name, { path: "/ui/decode", parameters: { name }, body: file.arrayBuffer() });
}

export function reopen(encoding) {
  const { name, format, original } = state.origin;
  return open(name, { path: "/ui/decode", parameters: { encoding, format, packed: true }, body: original });
}

export function fetchUrl(typed) {
  const scheme = PLAIN_HTTP_HOST.test(typed) ? "http" : "https";
  const url = /^[a-z][a-z0-9+.-]*:\/\//i.test(typed) ? typed : `${scheme}://${typed}`;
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
  const job = (signal) => jsonOf(pageRequest("/ui/fixes"), signal);
  return load("Fixing", "Could not fix it", job, ({ rounds, count }) => {
    if (!count) return update({ notice: { tone: "info", text: "There is nothing left to fix." } });
    const notice = { tone: "good", text: `Fixed ${counted(count, "finding")}.`, offersUndo: true };
    return editText(rounds, { selection: caretAt(rounds[0][0].start), notice });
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
