// The Table view: a row for each thing of a type, or for each of their offers, with the columns that the user chooses.

import { byId, element } from "../dom.js";
import { tableRequest } from "../results.js";
import { download } from "../saving.js";
import { columnsChosenFor, state, update } from "../state.js";
import { grid } from "./grid.js";
import { badge, blank, button, setOpen, startView } from "./parts.js";

const CHOOSER = "table/columns";

const shortName = (type) => type.split(/[/#]/).at(-1) || "table";

// An empty list brings back the columns that the table had at first.
const setColumns = ({ type }, names) =>
  update({ tableType: type, tableColumns: { ...state.tableColumns, [type]: names } });

// The user's choice counts at once, before the server has sent its rows.
function chosenColumns({ type, columns, choices }) {
  const known = new Set(choices.map(({ name }) => name));
  const chosen = columnsChosenFor(type).filter((name) => known.has(name));
  return chosen.length && type === state.tableType ? chosen : columns;
}

function checkbox(label, isChecked, onclick, attributes = {}) {
  const box = element("input", { type: "checkbox", checked: isChecked, onclick, ...attributes });
  return element("label", { class: "switch" }, box, label);
}

function columnChooser(table) {
  const chosen = chosenColumns(table);
  const others = table.choices.filter(({ name }) => !chosen.includes(name));
  const without = (name) => chosen.filter((each) => each !== name);

  // The column changes its place in the list, so the focus has to follow it.
  function choose(names, controlId, focusOptions) {
    setColumns(table, names);
    byId(controlId).focus(focusOptions);
  }

  function toggle(name, names) {
    const id = `column-show-${name}`;
    const onclick = () => choose(names, id, { preventScroll: true });
    return checkbox(name, chosen.includes(name), onclick, { id, disabled: names.length === 0 });
  }

  function mover(name, direction, arrow, to) {
    const id = `column-${direction}-${name}`;
    const canMove = to in chosen;
    const onclick = () => canMove && choose(without(name).toSpliced(to, 0, name), id);
    const label = `Move ${name} ${direction}`;
    return button(arrow, onclick, { id, class: "quiet", "aria-label": label, "aria-disabled": String(!canMove) });
  }

  const entry = (...children) => element("li", { class: "column" }, children);
  return element(
    "ul",
    { id: "columns", "aria-label": "Columns" },
    chosen.map((name, index) =>
      entry(toggle(name, without(name)), mover(name, "up", "↑", index - 1), mover(name, "down", "↓", index + 1)),
    ),
    others.map(({ name, why_off: whyOff }) =>
      entry(toggle(name, [...chosen, name]), element("span", { class: "faint" }, whyOff)),
    ),
  );
}

function layoutTools(table) {
  const isOpen = Boolean(state.sections[CHOOSER]);
  const count = element("span", { class: "faint" }, ` ${chosenColumns(table).length} of ${table.choices.length}`);
  return element(
    "div",
    { class: "tools" },
    button([element("span", {}, "Columns"), count], () => setOpen(CHOOSER, !isOpen), { "aria-expanded": `${isOpen}` }),
    columnsChosenFor(table.type).length > 0 && button("Reset", () => setColumns(table, []), { class: "quiet" }),
    element("span", { class: "grow" }),
    table.has_offers && checkbox("One row for each offer", state.perOffer, () => update({ perOffer: !state.perOffer })),
  );
}

function content(table) {
  if (!table.types.length) return blank("No rows", "The source has no things with a type.");
  const types = table.types.map(([type, count]) =>
    button([shortName(type), badge("plain", count.toLocaleString("en"))], () => update({ tableType: type }), {
      class: "chip",
      title: type,
      "aria-pressed": String(type === table.type),
    }),
  );
  const save = (format) => {
    const type = table.types.some(([each]) => each === state.tableType) ? state.tableType : table.type;
    download(tableRequest({ format }), `${shortName(type)}.${format}`);
  };
  return [
    element("div", { class: "tools", role: "group", "aria-label": "Type" }, types),
    layoutTools(table),
    state.sections[CHOOSER] && columnChooser(table),
    grid(`table/${table.type}`, table, save),
  ];
}

export const startTable = () => startView("table", "table", content, () => [state.tableColumns, state.perOffer]);
