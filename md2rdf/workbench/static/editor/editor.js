// The editor is a textarea with the whole text. The browser selects, types, scrolls and searches in it.

import { byId } from "../dom.js";
import { endStep, redo, replaceText, type, undo } from "../history.js";
import { state, update, watch } from "../state.js";
import { caretAt, difference } from "../text.js";
import { paintSoon, scrollTo } from "./layer.js";

const area = byId("html");
const BOM = "\ufeff";
const LONG_PASTE = 20_000;
let replacesAll = false; // whether the coming input leaves nothing but white space of the old text

function onBeforeInput(event) {
  const { inputType, isComposing } = event;
  const { selectionStart: start, selectionEnd: end } = area;
  if (inputType.startsWith("history")) {
    event.preventDefault();
    (inputType === "historyUndo" ? undo : redo)();
  } else {
    replacesAll = !/\S/.test(state.text.slice(0, start)) && !/\S/.test(state.text.slice(end));
    if (inputType === "insertFromPaste" || (end > start && !isComposing)) endStep();
  }
}

// What takes the place of all the text is another page, so the old page's format and address no longer apply.
// Its bytes are kept for Download, since the new text may turn out to be the old one, edited elsewhere.
function startAnotherPage(isPasted) {
  const text = area.value;
  const base = state.base === state.origin?.name ? "" : state.base;
  const { name, encoding, original } = state.origin ?? {};
  const replaced = original ? { name, encoding, original } : state.replaced;
  const selection = isPasted && text.includes("\n") ? caretAt(0) : null;
  replaceText({ text, origin: null, replaced, base }, { selection });
}

function onInput({ inputType }) {
  const isPasted = inputType === "insertFromPaste";
  if (area.value[0] === BOM && state.text[0] !== BOM) area.setRangeText("", 0, 1); // it is no part of the text
  if (area.value === state.text) return;
  if (replacesAll) startAnotherPage(isPasted);
  else type(difference(state.text, area.value, area.selectionEnd));
  if (isPasted) endStep();
}

// Chromium keeps a pasted line as one text node, and a long one in mixed scripts then takes seconds for each key.
// It splits a text that a script sets.
function pasteByScript(text) {
  const input = { inputType: "insertFromPaste" };
  onBeforeInput(input);
  area.setRangeText(text.replace(/\r\n?/g, "\n"), area.selectionStart, area.selectionEnd, "end");
  onInput(input);
  scrollTo(area.selectionEnd);
}

function onPaste(event) {
  const text = event.clipboardData.getData("text/plain");
  const isLong = text.length > LONG_PASTE;
  // A browser may delete the selection to make room for a picture, which it then cannot paste.
  if (!text || isLong) event.preventDefault();
  if (isLong) pasteByScript(text);
}

function goBack() {
  const { wayBack } = state;
  const isThere = wayBack?.isConnected && wayBack.checkVisibility();
  (isThere ? wayBack : byId(`tab-${state.view}`)).focus();
}

function showText() {
  if (area.value === state.text) return;
  const { scrollTop } = area;
  area.value = state.text;
  area.setSelectionRange(0, 0);
  area.scrollTop = scrollTop;
}

function showSelection() {
  if (!state.selection) return;
  const { start, end, takesFocus } = state.selection;
  area.setSelectionRange(start, end);
  if (takesFocus) {
    area.focus({ preventScroll: true });
    byId("source").scrollIntoView({ block: "nearest" });
  }
  scrollTo(start);
}

export function startEditor() {
  watch(() => [state.text], showText);
  watch(() => [state.selection], showSelection);
  watch(() => [state.text, state.selection, state.results.findings, state.from], paintSoon);
  watch(
    () => [state.wayBack],
    () => (byId("back").hidden = !state.wayBack),
  );
  area.addEventListener("beforeinput", onBeforeInput);
  area.addEventListener("input", onInput);
  area.addEventListener("paste", onPaste);
  area.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && goBack());
  area.addEventListener("pointerdown", () => update({ selection: null }));
  area.addEventListener("scroll", paintSoon);
  new ResizeObserver(paintSoon).observe(area);
  byId("results").addEventListener("focusin", () => update({ wayBack: null }));
  byId("back").addEventListener("click", goBack);
}
