// The controls around the editor: where the text comes from, how it is read, and where it goes.

import { byId, draw, element } from "../dom.js";
import { redo, undo } from "../history.js";
import { clearWork, fetchUrl, loadExample, openFile, reopen } from "../loading.js";
import { downloadPage } from "../saving.js";
import { state, update, watch } from "../state.js";
import { bind } from "./parts.js";

const ENCODINGS = {
  "utf-8": "Unicode",
  "utf-16le": "Unicode",
  "utf-16be": "Unicode",
  "windows-1252": "Western",
  "iso-8859-15": "Western",
  macintosh: "Western",
  "windows-1250": "Central European",
  "iso-8859-2": "Central European",
  "windows-1257": "Baltic",
  "windows-1251": "Cyrillic",
  "koi8-r": "Cyrillic",
  "koi8-u": "Cyrillic",
  "windows-1253": "Greek",
  "iso-8859-7": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1258": "Vietnamese",
  "windows-874": "Thai",
  shift_jis: "Japanese",
  "euc-jp": "Japanese",
  "iso-2022-jp": "Japanese",
  gb18030: "Simplified Chinese",
  big5: "Traditional Chinese",
  "euc-kr": "Korean",
};
const syntaxBoxes = [...document.querySelectorAll("[name=syntax]")];

function encodingWords({ encoding, is_guessed: isGuessed, is_damaged: isDamaged }) {
  if (isDamaged) return `Read as ${encoding}, which some of its bytes are not. They show as \ufffd.`;
  if (isGuessed) return `It declares no encoding, and was read as ${encoding}. Do the letters look right?`;
  return `Read as ${encoding}.`;
}

function drawOrigin() {
  const { origin } = state;
  const isDoubtful = Boolean(origin?.is_guessed || origin?.is_damaged);
  byId("origin").textContent = origin?.name ?? "Source";
  byId("decoding").hidden = !origin || (origin.encoding === "utf-8" && !isDoubtful && !origin.isChosen);
  if (!origin) return;
  byId("decoding").className = isDoubtful ? "bar warning" : "bar";
  byId("decoding-words").textContent = encodingWords(origin);
  const choices = Object.entries({ [origin.encoding]: "Other", ...ENCODINGS });
  const sorted = choices.toSorted(([, one], [, other]) => one.localeCompare(other));
  draw(
    byId("encoding"),
    sorted.map(([name, script]) => element("option", { value: name }, `${script} (${name})`)),
  );
  byId("encoding").value = origin.encoding;
  byId("encoding").hidden = !origin.original; // work that an earlier release stored lacks the bytes
}

function drawSyntaxes() {
  const chosen = state.syntax.split(",");
  for (const box of syntaxBoxes) box.checked = chosen.includes(box.value);
}

function onSyntaxChange() {
  const syntax = syntaxBoxes
    .filter((box) => box.checked)
    .map((box) => box.value)
    .join(",");
  if (syntax) return update({ syntax });
  drawSyntaxes();
  return update({ notice: { tone: "info", text: "At least one syntax has to be read." } });
}

// The other text boxes have an undo of their own.
function onUndoKey(event) {
  const isElsewhere = event.target.matches("#query, input:not([type=checkbox])");
  if (isElsewhere || event.altKey || !(event.ctrlKey || event.metaKey)) return;
  const action = { z: event.shiftKey ? redo : undo, y: event.ctrlKey && redo }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

async function onFetch(event) {
  event.preventDefault();
  const { text, address } = state;
  await fetchUrl(address.trim());
  // From the URL box, Ctrl+Z would undo the typing of the URL.
  if (state.text !== text && state.address === address && document.activeElement === byId("url")) byId("fetch").focus();
}

function startOpening() {
  byId("address").addEventListener("submit", onFetch);
  byId("choose").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", ({ target }) => {
    if (target.files.length) openFile(target.files[0]);
    target.value = ""; // so that the same file, once fixed, can be chosen again
  });
  document.addEventListener(
    "dragover",
    (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  );
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
    byId("choose").focus();
  });
  byId("encoding").addEventListener("change", ({ target }) => reopen(target.value));
}

export function startSource() {
  startOpening();
  for (const [id, name] of Object.entries({ url: "address", base: "base", mode: "mode", from: "from" })) bind(id, name);
  const actions = { example: loadExample, clear: clearWork, undo, redo, save: downloadPage };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  for (const box of syntaxBoxes) box.addEventListener("change", onSyntaxChange);
  document.addEventListener("keydown", onUndoKey);
  watch(() => [state.origin?.name, state.origin?.original, state.origin?.encoding, state.origin?.isChosen], drawOrigin);
  watch(() => [state.syntax], drawSyntaxes);
  watch(
    () => [state.past, state.future, state.capabilities, state.mode, state.base],
    () => {
      byId("undo").setAttribute("aria-disabled", !state.past.length);
      byId("redo").setAttribute("aria-disabled", !state.future.length);
      byId("address").hidden = !state.capabilities.fetches;
      byId("reading").textContent = `${state.mode} mode${state.base && ` · base ${state.base}`}`;
    },
  );
}
