// Every change to the text goes through here, so that every one can be undone.

import { current, state, update } from "./state.js";
import { difference } from "./text.js";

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

// `work` has the new text and whatever else Undo should put back. `alongside` is not undone.
export function change(work, alongside = {}) {
  const past = withStep(state.past, current(Object.keys(work)));
  endStep();
  update({ past, future: [], notice: null, ...work, ...alongside });
}

// Keys that follow each other quickly are one step.
export function type(text) {
  if (performance.now() - lastTyped < PAUSE_THAT_ENDS_A_STEP) update({ text, selection: null });
  else change({ text }, { selection: null, notice: state.notice?.offersUndo ? null : state.notice });
  lastTyped = performance.now();
}

export function endStep() {
  lastTyped = -Infinity;
}

function travel(from, to) {
  const step = state[from].at(-1);
  if (!step) return;
  const { start, end, growth } = difference(state.text, step.text);
  const caret = end + growth - start > LONGEST_SMALL_CHANGE ? start : end + growth;
  endStep();
  update({
    [from]: state[from].slice(0, -1),
    [to]: withStep(state[to], current(Object.keys(step))),
    ...step,
    selection: { start: caret, end: caret },
    notice: null,
  });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");
