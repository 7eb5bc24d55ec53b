// The Findings view.

import { element } from "../dom.js";
import { editText } from "../history.js";
import { fixAll } from "../loading.js";
import { followerOf } from "../results.js";
import { update } from "../state.js";
import { counted } from "../words.js";
import { badge, blank, button, capped, link, section, startView } from "./parts.js";
import { term } from "./terms.js";

const [MOST_GROUPS, MOST_ALIKE] = [50, 3];
export const NOUNS = { error: "error", warning: "warning", info: "note" };

function fix(finding) {
  const follow = followerOf("findings");
  const edits = finding.edits.map(follow);
  if (edits.includes(null) || (finding.place && !follow(finding.place))) {
    update({ notice: { tone: "warning", text: "Not fixed, because the text there has changed since it was checked." } });
    return;
  }
  const [{ start, text, line }] = edits;
  const notice = { tone: "good", text: `Fixed line ${line}.`, offersUndo: true };
  editText([edits], { selection: { start, end: start + text.length }, notice });
}

function card(finding, reason) {
  const { severity, code, message, hint, suggestion, place, edits, related, terms } = finding;
  // The second click of a double click would land on the next finding's button.
  const onFix = (event) => event.detail < 2 && fix(finding);
  return element(
    "article",
    { class: `finding ${severity}` },
    link("findings", place, message, { class: "message" }),
    edits.length > 0 && button("Fix", onFix, { class: "fix", "aria-description": message }),
    hint && element("p", { class: "hint" }, "Hint: ", hint),
    related.map((other) =>
      element("p", {}, "See ", link("findings", other.place, other.message, { class: "related" })),
    ),
    suggestion && element("p", { class: "suggestion" }, "Try ", element("code", {}, suggestion)),
    reason && element("p", { class: "faint" }, reason),
    element(
      "p",
      { class: "faint" },
      badge(severity, NOUNS[severity]),
      ` ${code}`,
      terms.map((name) => [" · ", term(name)]),
      place && ` · line\u00a0${place.line}`,
    ),
  );
}

// A template repeats its mistake, so like findings stand together and only the first few show. A rule's reason is
// given once.
function cards(key, findings, reasons) {
  const explained = new Set();
  const explainedCard = (finding) => {
    const reason = !explained.has(finding.code) && reasons[finding.code];
    explained.add(finding.code);
    return card(finding, reason);
  };
  const groups = Map.groupBy(findings, ({ severity, code, terms }) => [severity, code, ...terms].join());
  return capped(key, [...groups], MOST_GROUPS, ([kind, alike]) =>
    capped(`${key}/${kind}`, alike, MOST_ALIKE, explainedCard, "like this"),
  );
}

function content({ findings, reasons, triples }) {
  if (!findings.length)
    return blank("No findings", `Nothing is wrong with these ${counted(triples, "triple")}.`, "good");
  const fixable = findings.filter(({ edits }) => edits.length > 0).length;
  const { error = [], warning = [], info: notes = [] } = Object.groupBy(findings, ({ severity }) => severity);
  const mistakes = [...error, ...warning];
  const lead = mistakes.length ? "Choose a finding to select its text." : "There are no errors or warnings.";
  // If nothing was read, a note says why.
  const notesStartOpen = triples === 0;
  return [
    element(
      "div",
      { class: "tools" },
      element("span", { class: "faint grow" }, lead),
      fixable > 0 && button(`Fix all (${fixable.toLocaleString("en")})`, fixAll, { id: "fix-all", class: "primary" }),
    ),
    cards("findings", mistakes, reasons),
    notes.length > 0 &&
      section("notes", notesStartOpen, counted(notes.length, "note"), () => cards("notes/all", notes, reasons)),
  ];
}

export const startFindings = () => startView("findings", "findings", content);
