// The Findings view.

import { element } from "../dom.js";
import { editText } from "../history.js";
import { fixAll } from "../loading.js";
import { followerOf } from "../results.js";
import { update } from "../state.js";
import { counted } from "../words.js";
import { badge, blank, button, capped, link, startView } from "./parts.js";

const MOST_SHOWN = 100;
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
  const { severity, code, message, hint, suggestion, place, edits, related } = finding;
  // The second click of a double click would land on the next finding's button.
  const onFix = (event) => event.detail < 2 && fix(finding);
  return element(
    "article",
    { class: `finding ${severity}` },
    link("findings", place, message, { class: "message" }),
    hint && element("p", { class: "hint" }, "Hint: ", hint),
    ...related.map((other) =>
      element("p", {}, "See ", link("findings", other.place, other.message, { class: "related" })),
    ),
    suggestion && element("p", { class: "suggestion" }, "Try ", element("code", {}, suggestion)),
    reason && element("p", { class: "faint" }, reason),
    element("p", { class: "faint" }, badge(severity, NOUNS[severity]), ` ${code}`, place && ` · line ${place.line}`),
    edits.length > 0 && button("Fix", onFix, { class: "fix", "aria-description": message }),
  );
}

function content({ findings, reasons, triples }) {
  if (!findings.length)
    return blank("No findings", `Nothing is wrong with these ${counted(triples, "triple")}.`, "good");
  const fixable = findings.filter(({ edits }) => edits.length > 0).length;
  const ranked = Object.keys(NOUNS).flatMap((severity) => findings.filter((each) => each.severity === severity));
  const explained = new Set();
  return [
    element(
      "div",
      { class: "tools" },
      element("span", { class: "faint grow" }, "Choose a finding to select its text."),
      fixable > 0 && button(`Fix all (${fixable.toLocaleString("en")})`, fixAll, { id: "fix-all", class: "primary" }),
    ),
    capped("findings", ranked, MOST_SHOWN, (finding) => {
      const reason = !explained.has(finding.code) && reasons[finding.code];
      explained.add(finding.code);
      return card(finding, reason);
    }),
  ];
}

export const startFindings = () => startView("findings", "findings", content);
