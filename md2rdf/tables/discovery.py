"""A table whose columns nobody named: the shortcuts and the properties that its things have, fullest first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from md2rdf.core.limits import Budget
from md2rdf.pages.record import PageRecord
from md2rdf.tables.columns import Column, Row
from md2rdf.tables.selection import PAGE, Field, Selection, cells_of
from md2rdf.things.description import Description, Value
from md2rdf.things.names import current_name
from md2rdf.things.paths import Path, meaning_of_text
from md2rdf.things.plain import label_of
from md2rdf.things.shortcuts import SHORTCUTS
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

MOST_COLUMNS = 1000
# A second one of these is the first in other words.
_SINGLE = frozenset({"name", "headline", "description", "url"})
_SHARE_THAT_MAKES_A_LIST = 0.1


class Filled(NamedTuple):
    """Every column that one thing has a value for."""

    page: str | None
    cells: dict[Path, list[object]]


def filled_by(selection: Selection, record: PageRecord) -> list[Filled]:
    budget = Budget(record.options.limits)
    return [Filled(record.url, _cells(thing, budget)) for thing in selection.things(record)]


def _cells(thing: Description, budget: Budget) -> dict[Path, list[object]]:
    cells: dict[Path, list[object]] = {}
    for name, find in SHORTCUTS.items():
        cells[name,] = cells_of(find(thing), budget)
    for name in _names(thing):
        if name not in SHORTCUTS:
            for path, values in _nested(name, thing):
                cells.setdefault(path, []).extend(cells_of(values, budget))
    return {path: values for path, values in cells.items() if values}


def _names(thing: Description) -> Iterable[str]:
    return dict.fromkeys(map(current_name, thing.properties))


def _nested(name: str, thing: Description) -> Iterator[tuple[Path, list[Value]]]:
    values = thing.values(name) or next(each for old, each in thing.properties.items() if current_name(old) == name)
    has_things = any(isinstance(value, Description) for value in values)
    heading = SCHEMA + name if name == PAGE.name else name
    for value in values:
        if isinstance(value, Description):
            for inner in _names(value):
                shown = [each for each in value.values(inner) if not isinstance(each, Description) or label_of(each)]
                yield (heading, inner), shown
        else:
            yield (heading, meaning_of_text(value)) if has_things and isinstance(value, str) else (heading,), [value]


class Discovered:
    """`things` is read twice, so it is a list or a spool."""

    def __init__(self, things: Iterable[Filled]) -> None:
        self._nested = {path[0] for thing in things for path in thing.cells if len(path) > 1}
        filled, repeated = Counter[Path](), Counter[Path]()
        for thing in things:
            cells = self._folded(thing)
            filled.update(cells.keys())
            repeated.update(path for path, values in cells.items() if any(each != values[0] for each in values))
        paths = sorted(filled, key=lambda path: (-filled[path], path != ("name",)))
        self._fields = [Field(path, _is_list(path, repeated[path] / filled[path])) for path in paths[:MOST_COLUMNS]]
        self.columns: list[Column] = [PAGE, *(field.column for field in self._fields)]
        self.notes = []
        if len(paths) > MOST_COLUMNS:
            self.notes.append(f"these are the fullest {MOST_COLUMNS:,} of {len(paths):,} columns; name any others")

    def rows(self, things: Iterable[Filled]) -> Iterator[Row]:
        for thing in things:
            cells = self._folded(thing)
            found = ((cells.get(path, []), is_list) for path, is_list in self._fields)
            yield [thing.page, *(values if is_list else next(iter(values), None) for values, is_list in found)]

    def _folded(self, thing: Filled) -> dict[Path, list[object]]:
        """Where some pages give a brand as a thing and others as text, both go under brand.name."""
        cells: dict[Path, list[object]] = {}
        for path, values in thing.cells.items():
            if len(path) > 1 or path[0] not in self._nested:
                cells.setdefault(path, []).extend(values)
                continue
            for value in values:
                cells.setdefault((*path, meaning_of_text(value)) if isinstance(value, str) else path, []).append(value)
        return cells


def _is_list(path: Path, share_repeated: float) -> bool:
    if len(path) == 1 and (path[0] in _SINGLE or path[0] in vocabulary().identifiers):
        return False
    return path in (("steps",), ("recipeIngredient",)) or share_repeated >= _SHARE_THAT_MAKES_A_LIST
