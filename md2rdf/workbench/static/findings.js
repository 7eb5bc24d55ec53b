// The Findings and Rich results views.

import { byId, element, note } from "./dom.js";
import { goTo } from "./editor.js";

const MOST_SHOWN = 500;

function card(finding, reason) {
  const { severity, code, message, suggestion, line } = finding;
  return element(
    "button",
    { class: `finding ${severity}`, click: () => goTo(finding) },
    element("span", { class: "message" }, message),
    suggestion && element("span", { class: "good" }, "Try ", element("code", {}, suggestion)),
    reason && element("span", { class: "faint" }, reason),
    element("span", { class: "faint" }, element("b", {}, severity), ` · ${code}`, line && ` · line ${line}`),
  );
}

export function showFindings({ findings, reasons }) {
  const explained = new Set();
  const cards = findings.slice(0, MOST_SHOWN).map((finding) => {
    const reason = !explained.has(finding.code) && reasons[finding.code];
    explained.add(finding.code);
    return card(finding, reason);
  });
  if (!findings.length) cards.push(element("p", { class: "good verdict" }, "No findings."));
  if (findings.length > MOST_SHOWN) cards.push(note(`${findings.length - MOST_SHOWN} more are not shown.`));
  byId("findings").replaceChildren(...cards);
}

export function showFeatures({ features, required, disclaimer }) {
  const cards = features.map(({ name, ready, missing_recommended: recommended }) =>
    element(
      "section",
      { class: "feature" },
      element(
        "h2",
        {},
        name,
        element("span", { class: `badge ${ready ? "good" : "error"}` }, ready ? "has what it requires" : "incomplete"),
      ),
      required
        .filter(({ message }) => message.startsWith(`${name}: `))
        .slice(0, MOST_SHOWN)
        .map((finding) => card({ ...finding, message: finding.message.slice(name.length + 2) })),
      recommended.length &&
        element(
          "details",
          {},
          element("summary", {}, `${recommended.length} recommended and not given`),
          element("ul", {}, recommended.map((each) => element("li", {}, each))),
        ),
    ),
  );
  if (!features.length) cards.push(element("p", {}, "No item on this page asks for a rich result."));
  byId("features").replaceChildren(...cards, note(disclaimer));
}
