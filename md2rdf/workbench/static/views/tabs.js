// The row of views, and the counts in it and above the editor.

import { byId, draw } from "../dom.js";
import { hasText, isCurrent } from "../results.js";
import { NoAnswer } from "../server.js";
import { state, update, watch } from "../state.js";
import { counted } from "../words.js";
import { NOUNS } from "./findings.js";
import { badge } from "./parts.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const viewOf = (tab) => tab.getAttribute("aria-controls");

function drawTabs() {
  for (const tab of tabs) {
    const isChosen = viewOf(tab) === state.view;
    tab.setAttribute("aria-selected", isChosen);
    tab.tabIndex = isChosen ? 0 : -1;
    byId(viewOf(tab)).hidden = !isChosen;
  }
}

function summary({ findings, triples }) {
  const counts = Object.entries(NOUNS).flatMap(([severity, noun]) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count ? [counted(count, noun)] : [];
  });
  return `${counts.join(", ") || "No findings"} · ${counted(triples, "triple")}`;
}

function status() {
  const result = state.results.findings;
  if (!hasText()) return "";
  if (result?.error instanceof NoAnswer) return "Not checked";
  if (!isCurrent("findings")) return "Checking…";
  return result.value ? summary(result.value) : "Cannot be read";
}

function drawCounts() {
  const { findings = [], features = [] } = state.results.findings?.value ?? {};
  const worst = Object.keys(NOUNS).find((severity) => findings.some((finding) => finding.severity === severity));
  const unfolded = findings.filter(({ severity }) => severity !== "info" || worst === "info");
  const ready = features.filter((feature) => feature.ready).length;
  const tone = ready === features.length ? "good" : "error";
  draw(byId("finding-count"), worst && badge(worst, unfolded.length.toLocaleString("en")));
  draw(byId("feature-count"), features.length > 0 && badge(tone, `${ready}/${features.length}`));
  byId("views").classList.toggle("outdated", !isCurrent("findings"));
  byId("status").textContent = status();
}

export function startTabs() {
  for (const [index, tab] of tabs.entries()) {
    tab.addEventListener("click", () => update({ view: viewOf(tab) }));
    tab.addEventListener("keydown", (event) => {
      const next = { ArrowRight: index + 1, ArrowLeft: index - 1, Home: 0, End: -1 }[event.key];
      if (next === undefined || event.altKey) return;
      event.preventDefault();
      tabs.at(next % tabs.length).click();
      tabs.at(next % tabs.length).focus();
    });
  }
  watch(() => [state.view], drawTabs);
  watch(() => [state.results.findings, isCurrent("findings"), hasText()], drawCounts);
}
