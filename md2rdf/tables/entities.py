"""The table across pages: one row for each entity. The command, `md2rdf.entities` and a store all go this way.

`entity_entry` gives a page's mentions and their cells, and may run in a worker. `entity_table` links the mentions of
all pages, and makes one row from the cells of each entity's mentions.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import NamedTuple, Self, Unpack

from md2rdf.core.errors import UsageError
from md2rdf.core.limits import Budget
from md2rdf.core.options import StrPath
from md2rdf.core.wording import counted
from md2rdf.linking.linker import Entity, Linking
from md2rdf.linking.mention_reader import mentions_in
from md2rdf.linking.mentions import PageMentions, Text
from md2rdf.pages.options import Keywords, checked_options
from md2rdf.pages.page import things_in
from md2rdf.pages.record import parse
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import Node
from md2rdf.running.reading import OnError, checked_inputs, values_of
from md2rdf.running.runner import Work, Workers
from md2rdf.sources.fetching.settings import MAX_PAGES, Fetching
from md2rdf.sources.inputs import sources_in
from md2rdf.sources.source import Read
from md2rdf.tables.assembly import python_rows
from md2rdf.tables.columns import Column, Row, Table, as_list, cell_text
from md2rdf.tables.named_columns import Field, NamedColumns, checked_fields
from md2rdf.tables.rows import Rows
from md2rdf.things.description import Description, PageDescriptions
from md2rdf.things.merging import merged_view
from md2rdf.things.names import with_supertypes
from md2rdf.things.page import PageThings
from md2rdf.things.paths import checked_type
from md2rdf.things.view import PageView

_FIRST_COLUMNS = (Column("id"), Column("types", is_list=True), Column("name"))
_LAST_COLUMNS = (Column("pages", is_list=True), Column("evidence", is_list=True))
_OWN_NAMES = tuple(column.name for column in (*_FIRST_COLUMNS, *_LAST_COLUMNS))


@dataclass(frozen=True)
class EntitySelection:
    type: str | None
    """None asks for the entities that are on more than one page."""
    fields: tuple[Field, ...]
    """The columns that the user adds to the usual five."""

    @classmethod
    def checked(cls, type: str | None, columns: str | Iterable[str] | None) -> Self:
        kind = None if type is None else checked_type(type)
        return cls(kind, checked_fields(() if columns is None else columns, kind or "Thing", _OWN_NAMES))

    def wants(self, entity: Entity) -> bool:
        return entity.is_a(self.type) if self.type else len(entity.pages) > 1 and bool(entity.types)


class EntityEntry(NamedTuple):
    page: PageMentions
    cells: dict[Node, list[object]]
    """The added columns of each thing that may belong to a wanted entity."""


def entity_entry(selection: EntitySelection, read: Read) -> EntityEntry:
    record = read.record
    view = (merged_view if record.options.merge else PageView)(record.cleaned, record.options.limits)
    url = (record.facts.batch and record.facts.batch.url) or record.url
    things = things_in(record, with_open_graph=True) if selection.fields else None
    return _entry(selection, view, url, things)


def stored_entry(selection: EntitySelection, graph: Graph, url: str | None) -> EntityEntry:
    """For a clean graph whose page is no longer at hand."""
    things = PageThings(graph, parse("", None, checked_options(mode="clean"))) if selection.fields else None
    return _entry(selection, PageView(graph), url, things)


def _entry(selection: EntitySelection, view: PageView, url: str | None, things: PageThings | None) -> EntityEntry:
    page = mentions_in(view, url, also=selection.type)
    if things is None:
        return EntityEntry(page, {})
    nodes = [each.node for each in page.mentions if not isinstance(each.node, Text) and not each.is_label]
    described = {each.node: each for each in reversed(things.all)}
    if not described.keys() >= set(nodes):  # things are merged, so one of two namesakes has no description
        unmerged = PageDescriptions()
        unmerged.add_all(view)
        described = {each.node: each for each in unmerged} | described
    named, budget = NamedColumns(selection.fields), Budget(view.limits)
    wanted = [node for node in nodes if _may_be_a(described[node], selection.type or "Thing")]
    return EntityEntry(page, {node: named.cells(described[node], budget) for node in wanted})


def _may_be_a(thing: Description, kind: str) -> bool:
    """What one page calls an Organization, another may call a Store."""
    return thing.is_a(kind) or not thing.types or not with_supertypes([kind]).isdisjoint(thing.types)


def entity_table(selection: EntitySelection, entries: Iterable[EntityEntry]) -> Table:
    """The entities on the most pages come first."""
    cells: dict[str, dict[Node, list[object]]] = {}
    without_url: set[str] = set()

    def pages() -> Iterator[PageMentions]:
        for page, of_page in entries:
            cells[page.name] = of_page
            if page.site == page.name and any(mention.is_known_by_name for mention in page.mentions):
                without_url.add(page.name)
            yield page

    wanted = filter(selection.wants, Linking(pages()).entities)
    ordered = sorted(wanted, key=lambda entity: (-len(entity.pages), entity.name is None, entity.name or ""))
    columns = [*_FIRST_COLUMNS, *(field.column for field in selection.fields), *_LAST_COLUMNS]
    notes = []
    if len(without_url) > 1:
        notes.append(
            f"{counted(len(without_url), 'page')} have no known site, so names join nothing on them; give a base URL"
        )
    return Table(columns, (_row(entity, selection.fields, cells) for entity in ordered), notes)


class _MentionCells(NamedTuple):
    """What one mention gives the added columns."""

    site: str
    cells: Sequence[object]


def _row(entity: Entity, fields: Sequence[Field], cells: dict[str, dict[Node, list[object]]]) -> Row:
    mentions = [
        _MentionCells(page.site, cells[page.name][mention.node])
        for page, mention in entity.members
        if not isinstance(mention.node, Text) and mention.node in cells[page.name]
    ]
    added: dict[int, object] = {}
    lists: dict[str, list[int]] = {}
    for number, field in enumerate(fields):
        if field.is_list:
            lists.setdefault(field.paths[0][0], []).append(number)
        elif field.paths[0] == ("gtin",) and (gtin := _gtin(entity)):  # pages write one GTIN in several lengths
            added[number] = gtin
        else:
            added[number] = _commonest(each.cells[number] for each in mentions)
    for numbers in lists.values():
        members = _list_members(mentions, numbers, per_site=len(fields[numbers[0]].paths[0]) > 1)
        added |= {number: [member[place] for member in members] for place, number in enumerate(numbers)}
    own = [entity.id, list(entity.types), entity.name]
    return [*own, *(added[number] for number in sorted(added)), list(entity.pages), list(map(str, entity.evidence))]


def _gtin(entity: Entity) -> str | None:
    codes = (code for _, mention in entity.members for scheme, code in mention.identifiers if scheme == "gtin")
    return min(codes, default=None)


def _commonest(cells: Iterable[object]) -> object:
    given = [cell for cell in cells if cell is not None]
    counts = Counter(map(cell_text, given))
    return max(given, key=lambda cell: counts[cell_text(cell)], default=None)


def _list_members(
    mentions: Sequence[_MentionCells], numbers: Sequence[int], *, per_site: bool
) -> list[tuple[object, ...]]:
    """The members of list columns that share a parent, side by side, without those that only repeat another page's.

    With `per_site`, two shops that ask the same price both keep their offer.
    """
    members, most_seen = [], Counter[object]()
    for site, cells in mentions:
        seen = Counter[object]()
        for member in zip_longest(*(as_list(cells[number]) for number in numbers)):
            key = per_site and site, *map(cell_text, member)
            seen[key] += 1
            if seen[key] > most_seen[key]:
                most_seen[key] += 1
                members.append(member)
    return members


def entities(
    type: str | None,
    *inputs: StrPath,
    columns: str | Iterable[str] | None = None,
    base: str | None = None,
    sitemaps: Iterable[str] = (),
    crawl: Iterable[str] = (),
    max_pages: int = MAX_PAGES,
    fetching: Fetching | None = None,
    on_error: OnError | None = None,
    **keywords: Unpack[Keywords],
) -> Rows:
    """One row for each entity of a type or, with None, for each that is on more than one page.

    A row has `id`, `types`, `name`, `pages` and `evidence`, and any `columns`. It takes the keywords of `read`.
    """
    selection = EntitySelection.checked(type, columns)
    keywords.setdefault("mode", "clean")
    wanted, options = checked_inputs(inputs, base, sitemaps, crawl, max_pages, fetching, **keywords)
    if wanted.is_empty:
        raise UsageError("name an input after the type: a file, a folder or a URL")
    with closing(sources_in(wanted, options, for_store=True)) as found:  # so that a folder gives a batch's shards
        outcomes = Work(options, partial(entity_entry, selection)).over(found, Workers())
        return python_rows(entity_table(selection, values_of(outcomes, on_error)))
