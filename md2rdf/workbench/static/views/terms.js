// A type, a property or a feature that the user can choose, and the dialog with what `md2rdf explain` says of it.

import { byId, draw, element } from "../dom.js";
import { Newest, jsonOf } from "../server.js";
import { fail } from "../state.js";
import { textButton } from "./parts.js";

const dialog = byId("explanation");
const newest = new Newest();

// The indent is apart from the words, so that a line that wraps stays indented.
function line(text) {
  const [, indent, words] = text.match(/^( *)(.*)/);
  return element("div", { class: "line" }, element("span", {}, indent), element("span", {}, words));
}

function show(explanation) {
  const [title, , ...lines] = explanation.trimEnd().split("\n");
  dialog.querySelector("h2").textContent = title;
  draw(dialog.querySelector(".content"), lines.map(line));
  dialog.showModal();
  dialog.scrollTop = 0;
}

function explain(name) {
  newest.run(
    (signal) => jsonOf({ path: "/ui/explain", parameters: { name }, body: "" }, signal),
    ({ value, error }) => (error ? fail(`Could not explain ${name}: ${error.message}`) : show(value)),
  );
}

// Plain text, unless the name is among those that the server knows.
export function term(name, known = [name]) {
  if (!known.includes(name)) return name;
  const attributes = { class: "term", title: "What does this mean?", "aria-haspopup": "dialog" };
  return textButton(name, () => explain(name), attributes);
}

dialog.querySelector("button").addEventListener("click", () => dialog.close());
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close()); // a click on the backdrop
