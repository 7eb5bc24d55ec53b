// The Items view: the page's things as trees, with the main one first.

import { element } from "../dom.js";
import { shortened, typesOf } from "../words.js";
import { badge, blank, capped, link, section, startView } from "./parts.js";
import { term } from "./terms.js";

const MOST_SHOWN = 100;
const MOST_OPEN = 40;
const SYNTAXES = { microdata: "Microdata", "json-ld": "JSON-LD", rdfa: "RDFa", opengraph: "Open Graph" };

const row = (name, value) => element("div", { class: "property" }, name, value);

const valueOf = (text, place) => link("items", place, text || "(empty)", { class: /^https?:\/\//.test(text) ? "url" : "" });

const typeTerms = ({ types, terms }) => types.map((type, index) => [index > 0 && ", ", term(type, terms)]);

function content({ things, roots, main }) {
  if (!roots.length) return blank("No items", "The source describes no things in the syntaxes that are read.");
  // A thing starts open only where it first appears, since things can lead to each other in circles.
  const opened = new Set();

  function tree(index, key, lead, remark) {
    const thing = things[index];
    const startsOpen = !opened.has(index) && opened.size < MOST_OPEN;
    opened.add(index);
    const heading = [
      lead,
      element("b", {}, thing.types.length ? typeTerms(thing) : typesOf(thing)),
      element("span", { class: "label" }, shortened(thing.label, 60)),
      remark,
      thing.place && link("items", thing.place, `line ${thing.place.line}`, { class: "faint" }),
    ];
    return section(key, startsOpen, heading, () => element("div", { class: "properties" }, properties(thing, key)));
  }

  function properties(thing, key) {
    const keyOf = keyMaker(key);
    const rows = capped(`${key}/all`, thing.properties, MOST_SHOWN, ({ name, terms, place, text, thing: inner }) => {
      const label = element("span", { class: "name" }, term(name, terms));
      if (inner !== undefined) return tree(inner, keyOf(name), label);
      return row(label, valueOf(text, place));
    });
    return [thing.id && row(element("span", { class: "name" }, "@id"), valueOf(thing.id)), rows];
  }

  const keyOf = keyMaker("items");
  return capped("items", roots, MOST_SHOWN, (index) => {
    const syntaxes = things[index].syntaxes.map((name) => badge("plain", SYNTAXES[name] ?? name));
    const remark = [index === main && badge("info", "main"), syntaxes];
    return element("div", { class: "thing" }, tree(index, keyOf(typesOf(things[index])), null, remark));
  });
}

// A section's key is its name and which of that name it is, so it stays open while others come and go.
function keyMaker(parent) {
  const counts = new Map();
  return (name) => {
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `${parent}/${name} ${counts.get(name)}`;
  };
}

export const startItems = () => startView("items", "items", content);
