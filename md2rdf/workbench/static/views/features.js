// The Rich results view: for each feature, a verdict on each thing.

import { element } from "../dom.js";
import { shortened } from "../words.js";
import { badge, blank, capped, link, note, section, startView } from "./parts.js";
import { term } from "./terms.js";

const MOST_SHOWN = 5;

const list = (texts) =>
  element(
    "ul",
    {},
    texts.map((text) => element("li", {}, text)),
  );

function verdict({ type, name, place, ready, required, recommended }, key) {
  const title = [element("b", {}, type), name && ` ${shortened(name, 80)}`];
  return element(
    "div",
    { class: `verdict ${ready ? "good" : "error"}` },
    element(
      "p",
      {},
      link("findings", place, title),
      place && [" ", element("span", { class: "faint" }, `line ${place.line}`)],
    ),
    !ready && element("div", { class: "needs" }, "It needs", list(required)),
    recommended.length > 0 &&
      section(key, false, `It could also give ${recommended.length} more`, () => list(recommended)),
  );
}

function feature({ name, ready, verdicts }) {
  const failing = verdicts.filter((each) => !each.ready).length;
  const notReady = verdicts.length > 1 ? `${failing} of ${verdicts.length} not ready` : "not ready";
  const ranked = [...verdicts.entries()].sort(([, one], [, other]) => Number(one.ready) - Number(other.ready));
  return element(
    "section",
    { class: "feature" },
    element("h2", {}, term(name), ready ? badge("good", "ready") : badge("error", notReady)),
    capped(`features/${name}`, ranked, MOST_SHOWN, ([index, each]) => verdict(each, `features/${name}/${index}`)),
  );
}

function content({ features, disclaimer }) {
  if (!features.length) return blank("No rich results", "Nothing here is of a type that Google shows as one.");
  return [features.map(feature), note(disclaimer)];
}

export const startFeatures = () => startView("features", "findings", content);
