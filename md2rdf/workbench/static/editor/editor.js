// The editor's keys and clipboard. The browser does the typing, but for what reaches beyond the excerpt.

import { byId } from "../dom.js";
import { change, endStep, redo, type, undo } from "../history.js";
import { state, update, watch } from "../state.js";
import { edited, normalized } from "../text.js";
import { followScrolling, holds, isShown, paint, selection, show, typedText } from "./excerpt.js";

const area = byId("html");
const ENDS = { Home: "start", End: "end" };
const MAC_ENDS = { ArrowUp: "start", ArrowDown: "end" };
// Any other key first brings a caret that was scrolled far away back into sight.
const KEYS_THAT_STAY = ["Shift", "Control", "Alt", "Meta", "Tab"];

function replaceSelection(inserted) {
  const { start, end } = selection();
  const text = normalized(edited(state.text, [{ start, end, text: inserted }]));
  const caret = text.length - (state.text.length - end);
  const isAll = start === 0 && end === state.text.length;
  const place = isAll && inserted.includes("\n") ? 0 : caret;
  change(isAll ? { text, origin: null, reopen: null } : { text }, { selection: { start: place, end: place } });
}

function onBeforeInput(event) {
  const { inputType, data } = event;
  const { start, end } = selection();
  const isAll = start === 0 && end === state.text.length && end > 0;
  const isBulk = inputType === "insertFromPaste" || (inputType === "insertText" && data?.length > 2);
  if (inputType.startsWith("history")) {
    event.preventDefault();
    (inputType === "historyUndo" ? undo : redo)();
  } else if (event.cancelable && (isBulk || isAll || !holds({ start, end }))) {
    event.preventDefault();
    replaceSelection(inputType === "insertLineBreak" ? "\n" : (data ?? ""));
  } else if (end > start && !event.isComposing) {
    endStep();
  }
}

function onCopy(event) {
  const { start, end } = selection();
  if (holds({ start, end })) return;
  event.preventDefault();
  event.clipboardData.setData("text/plain", state.text.slice(start, end));
  if (event.type === "cut") replaceSelection("");
}

function onKeyDown(event) {
  const selected = selection();
  const side = (event.ctrlKey && ENDS[event.key]) || (event.metaKey && MAC_ENDS[event.key]);
  if (event.key === "Escape" && !event.isComposing) {
    goBack();
  } else if (side) {
    event.preventDefault();
    const offset = side === "start" ? 0 : state.text.length;
    show(state.text, event.shiftKey ? { ...selected, [side]: offset } : { start: offset, end: offset }, offset);
  } else if (selected.start === selected.end && !holds(selected) && !KEYS_THAT_STAY.includes(event.key)) {
    show(state.text, selected);
  }
}

function goBack() {
  const { wayBack } = state;
  const isThere = wayBack?.isConnected && wayBack.checkVisibility();
  (isThere ? wayBack : byId(`tab-${state.view}`)).focus();
}

function findNext(event) {
  event.preventDefault();
  const pattern = new RegExp(byId("sought").value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "gi");
  pattern.lastIndex = selection().end;
  const found = pattern.exec(state.text) ?? pattern.exec(state.text); // a miss starts it again from the top
  if (found) update({ selection: { start: found.index, end: pattern.lastIndex }, notice: null });
  else update({ notice: { tone: "info", text: `The source has no “${byId("sought").value}”.` } });
}

export function startEditor() {
  let shownSelection = null;
  watch(
    () => [state.text, state.selection, state.results.findings, state.from],
    () => {
      const isNew = state.selection !== null && state.selection !== shownSelection;
      shownSelection = state.selection;
      if (isNew && state.selection.takesFocus) {
        area.focus({ preventScroll: true });
        byId("source").scrollIntoView({ block: "nearest" });
      }
      if (isNew || !isShown(state.text)) show(state.text, state.selection ?? { start: 0, end: 0 });
      else paint();
      followScrolling();
    },
  );
  watch(
    () => [state.wayBack],
    () => (byId("back").hidden = !state.wayBack),
  );
  area.addEventListener("beforeinput", onBeforeInput);
  area.addEventListener("compositionstart", () => holds(selection()) || replaceSelection(""));
  area.addEventListener("input", () => type(typedText()));
  area.addEventListener("copy", onCopy);
  area.addEventListener("cut", onCopy);
  area.addEventListener("keydown", onKeyDown);
  area.addEventListener("pointerdown", () => update({ selection: null }));
  byId("editor").addEventListener("scroll", followScrolling);
  addEventListener("resize", followScrolling);
  byId("results").addEventListener("focusin", () => update({ wayBack: null }));
  byId("back").addEventListener("click", goBack);
  byId("find").addEventListener("submit", findNext);
}
