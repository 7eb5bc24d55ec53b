// What the views have in common.

import { byId, draw, element } from "../dom.js";
import { followerOf, hasText, isCurrent } from "../results.js";
import { NoAnswer } from "../server.js";
import { state, update, watch } from "../state.js";

const UNREADABLE = 422;
const CHOOSE_FORMAT = "Under Options, you can choose its format and how strictly it is read.";

const sentence = (text) => text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());

export const note = (...children) => element("p", { class: "faint" }, children);

export const button = (label, onclick, attributes = {}) => element("button", { onclick, ...attributes }, label);

export const badge = (tone, text) => element("span", { class: `badge ${tone}` }, text);

export const blank = (heading, words, tone = "") =>
  element("div", { class: `blank ${tone}` }, element("h2", {}, heading), note(words));

// Selects a place of a result in the editor, unless an edit has touched it since.
export function goTo(resultName, place, control) {
  const now = followerOf(resultName)(place);
  if (now) update({ selection: { start: now.start, end: now.end, takesFocus: true }, wayBack: control });
}

// A button that looks like text. It may stand in a section's heading, which its click does not toggle.
export function textButton(label, action, attributes = {}) {
  const onclick = (event) => {
    event.stopPropagation();
    event.preventDefault();
    action(event.currentTarget);
  };
  return button(label, onclick, { ...attributes, class: `link ${attributes.class ?? ""}` });
}

export const link = (resultName, place, label, attributes = {}) =>
  place
    ? textButton(label, (control) => goTo(resultName, place, control), attributes)
    : element("span", attributes, label);

export const setOpen = (key, isOpen) => update({ sections: { ...state.sections, [key]: isOpen } });

// `content` is called only while it is open.
export function section(key, startsOpen, heading, content) {
  const open = state.sections[key] ?? startsOpen;
  const onclick = (event) => {
    event.preventDefault();
    setOpen(key, !open);
  };
  return element("details", { open }, element("summary", { onclick }, heading), open && content());
}

// The start of a long list, and a button for the rest.
export function capped(key, list, most, drawOne, ofWhat = "") {
  const shown = state.sections[key] ? list : list.slice(0, most);
  const more = `Show ${(list.length - shown.length).toLocaleString("en")} more ${ofWhat}`.trim();
  return [shown.map(drawOne), shown.length < list.length && button(more, () => setOpen(key, true), { class: "more" })];
}

export const warnings = (notes) => notes.map((each) => element("p", { class: "callout warning" }, sentence(each)));

// `goToPosition` is offered if the error has a position, and `advice` is shown if it has none.
export function problem({ message, position }, goToPosition, advice = "") {
  const next = position
    ? textButton(`Go to line ${position.line}, column ${position.column}`, goToPosition, { class: "action" })
    : advice && note(advice);
  return element("div", { class: "callout error problem" }, element("p", {}, sentence(message)), next);
}

function contentOf(resultName, content) {
  const result = state.results[resultName];
  if (!hasText())
    return blank("Nothing to read yet", "Paste a page or JSON-LD, drop a file, fetch a URL, or try the example.");
  if (result?.value !== undefined) return content(result.value);
  if (!result || result.error instanceof NoAnswer) return note("Reading…");
  const advice = result.error.status === UNREADABLE ? CHOOSE_FORMAT : "";
  return problem(result.error, (control) => goTo(resultName, result.errorPlace, control), advice);
}

// Draws a view from a result for as long as it is in sight, and dims it while the result is out of date.
export function startView(view, resultName, content, alsoDrawnFrom = () => []) {
  const body = byId(view).querySelector(".content");
  watch(
    () => [state.view, state.results[resultName], state.sections, hasText(), ...alsoDrawnFrom()],
    () => state.view === view && draw(body, contentOf(resultName, content)),
  );
  watch(
    () => [hasText() && !isCurrent(resultName)],
    () => body.setAttribute("aria-busy", hasText() && !isCurrent(resultName)),
  );
}

// Keeps a form control and one name of the state equal.
export function bind(id, name, property = "value") {
  const control = byId(id);
  control.addEventListener("input", () => update({ [name]: control[property] }));
  watch(
    () => [state[name]],
    () => {
      if (control[property] !== state[name]) control[property] = state[name];
    },
  );
}
