// Adds the filters. The report can be read, followed and printed without this script.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const nameOf = (card) => card.querySelector(".name").textContent;
const causesLinkedFrom = (element) => all('a[href^="#c"]', element).map((link) => link.hash.slice(1));
const fields = ["severity", "cause", "path"].map(byId).filter(Boolean);
const causes = new Map(all(".cause").map((card) => [card.id || card.querySelector(".inside").id, card]));
const pages = all(".page").map((card) => ({
  card,
  names: all(".name, .file", card).map((each) => each.textContent.toLowerCase()),
  causes: causesLinkedFrom(card),
}));

// Whether the name has the pattern's pieces in order, with anything in place of each star.
function matches(name, pattern) {
  let at = 0;
  return pattern.split("*").every((piece) => {
    const found = name.indexOf(piece, at);
    at = found + piece.length;
    return found >= 0;
  });
}

function filter() {
  const [severity, cause, path] = fields.map((field) => field.value.trim().toLowerCase());
  const isWanted = (id) => (!cause || id === cause) && (!severity || causes.get(id).classList.contains(severity));
  const hasWanted = (ids) => !(severity || cause) || ids.some(isWanted);
  const onShownPages = new Set();
  for (const page of pages) {
    page.card.hidden = !hasWanted(page.causes) || !page.names.some((name) => matches(name, path));
    if (!page.card.hidden) page.causes.forEach((id) => onShownPages.add(id));
  }
  for (const [id, card] of causes) card.hidden = !isWanted(id) || (path !== "" && !onShownPages.has(id));
  for (const finding of all(".finding")) finding.hidden = !hasWanted(causesLinkedFrom(finding));

  const isFiltered = Boolean(severity || cause || path);
  document.body.classList.toggle("filtered", isFiltered);
  for (const group of all("#causes .group, #pages .group")) {
    group.hidden = isFiltered && !group.querySelector(":is(.cause, .page):not([hidden])");
    group.open ||= isFiltered;
  }
  const shown = (kind) => `${kind}s ${all(`.${kind}:not([hidden])`).length} of ${all(`.${kind}`).length}`;
  byId("matches").textContent = isFiltered ? `Filtered: ${shown("cause")}, listed ${shown("page")}.` : "";
}

function reveal(hash) {
  const target = byId(hash.slice(1));
  if (!target) return;
  if (target.closest("[hidden]")) {
    fields.forEach((field) => (field.value = ""));
    filter();
  }
  for (let card = target.closest("details"); card; card = card.parentElement.closest("details")) card.open = true;
  target.scrollIntoView();
}

if (fields.length) {
  for (const [id, card] of causes) byId("cause").add(new Option(nameOf(card).slice(0, 90), id));
  byId("filters").hidden = false;
  byId("filters").addEventListener("input", filter);
}
addEventListener("click", (event) => reveal(event.target.closest("a")?.hash ?? ""));
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);

// Older browsers ignore the style that prints a closed card.
addEventListener("beforeprint", () => {
  const closed = all("details:not([open], #notes)");
  closed.forEach((card) => (card.open = true));
  addEventListener("afterprint", () => closed.forEach((card) => (card.open = false)), { once: true });
});
