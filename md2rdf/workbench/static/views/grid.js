// Rows as the Table and SPARQL views show them, with their downloads.

import { element } from "../dom.js";
import { state } from "../state.js";
import { counted } from "../words.js";
import { button, note, setOpen, warnings } from "./parts.js";

const [MOST_LINES, MOST_LETTERS] = [3, 120];

function cell(text, key) {
  const start = [...text.split("\n", MOST_LINES).join("\n")].slice(0, MOST_LETTERS).join("");
  if (start === text) return element("td", {}, element("div", {}, text));
  const isOpen = state.sections[key];
  const toggle = button(isOpen ? "less" : "more", () => setOpen(key, !isOpen), { class: "link action" });
  return element("td", {}, element("div", {}, isOpen ? `${text} ` : `${start}… `, toggle));
}

function extent({ rows, total, has_cut_cells: hasCutCells }) {
  const count = counted(total, "row");
  if (rows.length < total) return `The first ${rows.length} of ${count}. A download has them all, with whole cells.`;
  return hasCutCells ? `${count}. Only a download has the whole of a very long cell.` : count;
}

// `key` tells this table's open cells from another's. `save` takes a format.
export function grid(key, table, save) {
  const { columns, rows, notes } = table;
  const headings = columns.map((name) => element("th", { scope: "col" }, name));
  const cellsOf = (row, number) => row.map((text, index) => cell(text, `${key}/${number}/${columns[index]}`));
  const head = element("thead", {}, element("tr", {}, headings));
  const body = rows.map((row, number) => element("tr", {}, cellsOf(row, number)));
  return [
    warnings(notes),
    element(
      "div",
      { class: "grid", tabindex: 0, role: "group", "aria-label": "Rows" },
      element("table", {}, head, element("tbody", {}, body)),
    ),
    element(
      "div",
      { class: "tools" },
      note(extent(table)),
      element(
        "div",
        { class: "actions" },
        button("Download CSV", () => save("csv")),
        button("Download Excel", () => save("xlsx")),
      ),
    ),
  ];
}
