"""The Table view: which type it opens on, which columns it shows at first, and its rows as a preview or a file."""

from collections import Counter
from collections.abc import Iterable, Sequence

from starlette.responses import Response

from md2rdf.pages.page import things_in
from md2rdf.tables.assembly import assembled, entries_in
from md2rdf.tables.columns import PAGE, Row, Table, cell_text
from md2rdf.tables.selection import Selection
from md2rdf.things.description import Description
from md2rdf.things.main_entity import MainEntityRank, main_entity_rank
from md2rdf.things.page import PageThings
from md2rdf.workbench.requests import Posted, is_set, page_of
from md2rdf.workbench.responses import json_response, table_file, table_preview

# What a value counts for. Nearly every page says much about its breadcrumbs and its owner.
_WEIGHTS = {
    MainEntityRank.SUBJECT: 20,
    MainEntityRank.TEXT: 20,
    MainEntityRank.BACKGROUND: 5,
    MainEntityRank.BOILERPLATE: 1,
}
# These say where a row came from, which is worth a column only if rows differ in it.
_ABOUT_THE_SOURCE = (PAGE.name, "breadcrumbs", "price_source")
# These lead to the page or the site around a thing, whose details would bury its own.
_SURROUNDINGS = ("isPartOf.", "mainEntityOfPage.")
# Two unrelated columns can be equal by chance in this many characters, as a ratingValue and a bestRating of 5 are.
_LONGEST_COINCIDENCE = 5
# The properties from which shortcuts take such short values.
_SOURCES = {
    "price": ("price", "lowPrice"),
    "currency": ("priceCurrency",),
    "rating": ("ratingValue",),
    "servings": ("recipeYield",),
}


def table(request: Posted) -> Response:
    """Rows of the requested type if the page has it. `columns` names those to show, in order, one on each line."""
    given, reads = request.query_params, page_of(request, "clean").values(lambda read: read)
    pages = [things_in(read.record, with_open_graph=True) for read in reads]
    types = _types_in(pages)
    kind = given["type"] if given.get("type") in types else next(iter(types), "Thing")
    has_offers = any(
        thing.things("offers") or thing.things("hasVariant") for page in pages for thing in page.of_type(kind)
    )
    selection = Selection(kind, None, per="offer" if has_offers and is_set(request, "per-offer") else None)
    with assembled(selection, [entry for read in reads for entry in entries_in(selection, read)]) as found:
        whole = found._replace(rows=list(found.rows))
    names, why_off = [column.name for column in whole.columns], _why_off(whole)
    at_first = [name for name in names if name not in why_off]
    wanted = given.get("columns", "").split("\n") if kind == given.get("type") else []
    shown = _with_columns(whole, wanted) or _with_columns(whole, at_first or [PAGE.name]) or whole
    if format := given.get("format"):
        return table_file(format, shown)
    choices = [{"name": name, "why_off": why_off.get(name)} for name in names]
    about = {"types": list(types.items()), "type": kind, "has_offers": has_offers, "choices": choices}
    return json_response(about | table_preview(shown))


def _types_in(pages: Sequence[PageThings]) -> dict[str, int]:
    """The number of things of each type, subtypes included. The type that the pages say most about comes first.

    A page about one product or article may say more about its reviews or comments, so such a main thing leads.
    """
    things = [thing for page in pages for thing in page.all]
    scores: Counter[str] = Counter()
    for thing in things:
        scores.update(dict.fromkeys(thing.types, _WEIGHTS[main_entity_rank(thing.types)] * _plain_values(thing)))
    mains = [main for page in pages if (main := page.main()) and _is_a_subject(main)]
    ranked = [*(kind for main in mains for kind in main.types), *(kind for kind, _ in scores.most_common())]
    counts = Counter(kind for thing in things for kind in thing.all_types)
    return {kind: len(things) if kind == "Thing" else counts[kind] for kind in ranked}


def _plain_values(thing: Description) -> int:
    return sum(not isinstance(value, Description) for values in thing.properties.values() for value in values)


def _is_a_subject(thing: Description) -> bool:
    return main_entity_rank(thing.types) in (MainEntityRank.SUBJECT, MainEntityRank.TEXT)


def _why_off(whole: Table) -> dict[str, str]:
    """The columns that are off at first, with the reason for each. Of equal columns, the least nested one stays on."""
    reasons: dict[str, str] = {}
    names_by_cells: dict[tuple[str, ...], list[str]] = {}
    numbers = {column.name: number for number, column in enumerate(whole.columns)}
    for name in sorted(numbers, key=lambda name: name.count(".")):
        cells = tuple(cell_text(row[numbers[name]]) for row in whole.rows)
        equal = names_by_cells.setdefault(cells, [])
        if not any(cells):
            reasons[name] = "empty"
        elif name in _ABOUT_THE_SOURCE and len(set(cells) - {""}) == 1:
            reasons[name] = "always the same"
        elif name.startswith(_SURROUNDINGS):
            reasons[name] = "about its surroundings"
        elif original := next((other for other in equal if _repeats(name, other, cells)), None):
            reasons[name] = f"same as {original}"
        elif name not in _ABOUT_THE_SOURCE:
            equal.append(name)
    return reasons


def _repeats(name: str, earlier: str, cells: Iterable[str]) -> bool:
    """Whether a column equals an earlier one for a reason, as offers.priceCurrency equals the shortcut currency."""
    is_its_source = name.rpartition(".")[2] in _SOURCES.get(earlier, ())
    return is_its_source or sum(map(len, set(cells))) > _LONGEST_COINCIDENCE


def _with_columns(whole: Table, names: Iterable[str]) -> Table | None:
    """None if the table has none of these columns."""
    numbers = {column.name: number for number, column in enumerate(whole.columns)}
    kept = [numbers[name] for name in dict.fromkeys(names) if name in numbers]
    rows: list[Row] = [[row[number] for number in kept] for row in whole.rows]
    return Table([whole.columns[number] for number in kept], rows, whole.notes) if kept else None
