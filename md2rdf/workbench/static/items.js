// The Items view, and the spanning tree that the picture shares.

import { byId, element, note, shortened } from "./dom.js";
import { goTo } from "./editor.js";

const DEEPEST = 30;

export const titleOf = (thing) => thing.types.join(", ") || (thing.id ? "Resource" : "Untyped item");

// Each thing once, under the first property that leads to it: {thing, index, children: Map(property -> branch)}.
export function forest(things) {
  const owned = new Set(things.flatMap((thing) => thing.properties.map((property) => property.thing)));
  const placed = new Set();
  const grow = (index, depth) => {
    const children = new Map();
    placed.add(index);
    for (const property of things[index].properties) {
      const isNew = property.thing !== null && !placed.has(property.thing);
      if (isNew && depth < DEEPEST) children.set(property, grow(property.thing, depth + 1));
    }
    return { thing: things[index], index, children };
  };
  const rank = (index) => (things[index].types.length ? 0 : 2) + owned.has(index);
  const roots = [];
  for (const index of [...things.keys()].sort((one, other) => rank(one) - rank(other))) {
    if (!placed.has(index)) roots.push(grow(index, 0));
  }
  return roots;
}

const link = (place, text, kind) =>
  element("button", { class: `link ${kind}`, title: place.line ? `Line ${place.line}` : "", click: () => goTo(place) }, text);

function branch({ thing, children }, things, owner) {
  const rows = thing.properties.map((property) => {
    if (children.has(property)) return element("li", {}, branch(children.get(property), things, property));
    const text = property.text || (property.thing === null ? "(empty)" : `→ ${titleOf(things[property.thing])}`);
    const value = element("span", { class: property.is_url ? "url" : "" }, shortened(text, 300));
    return element("li", { class: "property" }, link(property, property.name, "name"), value);
  });
  return element(
    "details",
    { open: "" },
    element(
      "summary",
      {},
      owner && element("span", { class: "name" }, `${owner.name} `),
      element("b", {}, titleOf(thing)),
      " ",
      thing.line && link(thing, owner ? `line ${thing.line}` : `${thing.syntax}, line ${thing.line}`, "faint"),
    ),
    element("ul", {}, thing.id && element("li", { class: "property" }, element("span", { class: "name" }, "id"), element("span", { class: "url" }, thing.id)), rows),
  );
}

export function showItems({ things }) {
  const trees = forest(things).map((root) => branch(root, things, null));
  byId("items").replaceChildren(element("div", {}, trees.length ? trees : note("This page has no items.")));
}
