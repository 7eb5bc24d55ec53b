// Every change to the text goes through here, so that every one can be undone, and is known when the text is saved.

import { followEdits } from "./results.js";
import { NO_CHOICES, current, state, update } from "./state.js";
import { caretAt, difference, edited, surviving } from "./text.js";

const MOST_STEPS = 500;
const MOST_CHARACTERS = 50_000_000;
const PAUSE_THAT_ENDS_A_STEP = 1000;
const LONGEST_SMALL_CHANGE = 2000;
let lastTyped = -Infinity;

function withStep(steps, step) {
  let characters = 0;
  const all = [...steps, step].slice(-MOST_STEPS);
  return all.slice(all.findLastIndex(({ text }) => (characters += text.length) > MOST_CHARACTERS) + 1);
}

function addStep(work, alongside) {
  const past = withStep(state.past, current(Object.keys(work)));
  endStep();
  update({ past, future: [], notice: null, ...work, ...alongside });
}

// The text and its origin after each list of edits in turn.
function afterEdits(rounds) {
  const { text, origin } = state;
  followEdits(rounds);
  return {
    text: rounds.reduce(edited, text),
    origin: origin?.unedited ? { ...origin, unedited: rounds.reduce(surviving, origin.unedited) } : origin,
  };
}

// `work` has the new text, its origin and whatever else Undo should put back. `alongside` is not undone.
export function replaceText(work, alongside) {
  followEdits([[difference(state.text, work.text)]]);
  addStep({ ...NO_CHOICES, ...work }, alongside);
}

export const editText = (rounds, alongside) => addStep(afterEdits(rounds), alongside);

// Keys that follow each other quickly are one step.
export function type(edit) {
  if (performance.now() - lastTyped < PAUSE_THAT_ENDS_A_STEP) update({ ...afterEdits([[edit]]), selection: null });
  else editText([[edit]], { selection: null, notice: state.notice?.offersUndo ? null : state.notice });
  lastTyped = performance.now();
}

export function endStep() {
  lastTyped = -Infinity;
}

function travel(from, to) {
  const step = state[from].at(-1);
  if (!step) return;
  const edit = difference(state.text, step.text);
  const caret = edit.start + (edit.text.length > LONGEST_SMALL_CHANGE ? 0 : edit.text.length);
  endStep();
  followEdits([[edit]]);
  update({
    [from]: state[from].slice(0, -1),
    [to]: withStep(state[to], current(Object.keys(step))),
    ...step,
    selection: caretAt(caret),
    notice: null,
  });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");
