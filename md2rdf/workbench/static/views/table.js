// The Table view: a row for each thing of a type.

import { element } from "../dom.js";
import { pageRequest } from "../results.js";
import { download } from "../saving.js";
import { state, update } from "../state.js";
import { badge, blank, button, grid, startView } from "./parts.js";

const shortName = (type) => type.split(/[/#]/).at(-1) || "table";

export const downloadButtons = (save) => [
  button("Download CSV", () => save("csv")),
  button("Download Excel", () => save("xlsx")),
];

// The column of the page's URL is the same in every row.
const withoutPage = (table) => ({
  ...table,
  columns: table.columns.slice(1),
  rows: table.rows.map((row) => row.slice(1)),
});

function content(table) {
  if (!table.types.length) return blank("No rows", "The source has no things with a type.");
  const choices = table.types.map(([type, count]) =>
    button([shortName(type), badge("plain", count.toLocaleString("en"))], () => update({ tableType: type }), {
      class: "chip",
      title: type,
      "aria-pressed": String(type === table.type),
    }),
  );
  const save = (format) => {
    const type = table.types.some(([each]) => each === state.tableType) ? state.tableType : table.type;
    download(pageRequest("/ui/table", { type, format }), `${shortName(type)}.${format}`);
  };
  return [
    element("div", { class: "tools", role: "group", "aria-label": "Type" }, choices),
    grid(withoutPage(table)),
    element("div", { class: "tools" }, downloadButtons(save)),
  ];
}

export const startTable = () => startView("table", "table", content);
