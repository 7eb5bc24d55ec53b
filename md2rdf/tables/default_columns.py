"""The columns of a table for which the user named none: the shortcuts and properties that its things have.

It takes two passes. `filled_cells` gives all that one thing has, and runs in a worker. `DefaultColumns` then looks at
every thing, to choose the columns and to see which of them must be lists so that no value is lost.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from md2rdf.core.limits import Budget
from md2rdf.tables.cells import cells_of, expected_kind, is_list_by_nature, one_or_list
from md2rdf.tables.columns import PAGE, Column, Row, as_list
from md2rdf.things.description import Description, Value
from md2rdf.things.names import current_name
from md2rdf.things.nesting import has_text, values_inside
from md2rdf.things.paths import Path, meaning_of_text
from md2rdf.things.shortcuts import SHORTCUTS
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

MOST_COLUMNS = 1000
# People sort and join on these, so they never become lists. Identifiers and shortcuts are treated the same.
_SINGLE = frozenset({"name", "headline", "description", "url"})
# Of equally full columns, these come first.
_TITLES = (("name",), ("headline",), ("title",))
_ONLY_IF_NAMED = frozenset({"step_sections"})
_COST_OF_A_GAP = 8  # toward the page's limit on output

Cells: TypeAlias = dict[Path, list[object]]
"""A property with plain values has them under its name. One whose values are things has a list for each path below
them, such as `("offers", "price")`, with one member for each thing: a value, None, or a list of values."""


class Filled(NamedTuple):
    """Every column that one thing has a value for."""

    page: str | None
    cells: Cells


def filled_cells(thing: Description, budget: Budget) -> Cells:
    found = ((name, find(thing)) for name, find in SHORTCUTS.items() if name not in _ONLY_IF_NAMED)
    cells: Cells = {(name,): cells_of(values, budget) for name, values in found if values}
    for name in dict.fromkeys(map(current_name, thing.properties)):
        values = thing.values(name)
        heading = SCHEMA + name if name == PAGE.name else name  # the first column has that name
        if name in SHORTCUTS:  # an offer's `price`, whose text or second value the shortcut would hide
            if written := cells_of((each for each in values if not isinstance(each, Description)), budget):
                cells[name,] = [*(cells.get((name,)) or [None]), *written]
        elif name != "recipeIngredient" and any(isinstance(value, Description) for value in values):
            cells |= _nested_cells(thing, heading, values, budget)
        else:
            cells[heading,] = cells_of(values, budget, name)
    return {path: values for path, values in cells.items() if values}


def _nested_cells(thing: Description, heading: str, parents: Sequence[Value], budget: Budget) -> Cells:
    cells: Cells = {}
    for number, parent in enumerate(parents):
        for path, values in _shown_values(thing, heading, parent, budget):
            if path not in cells:
                budget.spend(_COST_OF_A_GAP * len(parents))
                cells[path] = [None] * len(parents)
            cells[path][number] = one_or_list(cells_of(values, budget, path[-1]))
    return cells


def _shown_values(
    thing: Description, heading: str, parent: Value, budget: Budget
) -> Iterator[tuple[Path, list[Value | None]]]:
    """A thing without a name has no cell of its own, since its values have theirs."""
    if not isinstance(parent, Description):
        yield _path_of_plain_value(heading, parent), [parent]
        return
    for path, values in values_inside(thing, heading, parent):
        keeps_gaps = len(path) > 2  # so that `review.author.name` and `review.author.url` pair up
        shown = [each if has_text(each) else None for each in values if keeps_gaps or has_text(each)]
        if shown.count(None) < len(shown):
            yield path, shown
        else:
            budget.spend(_COST_OF_A_GAP * len(values))


def _path_of_plain_value(heading: str, value: object) -> Path:
    """Where some pages give a brand as a thing and others as text, both go under brand.name."""
    return (heading, meaning_of_text(value)) if isinstance(value, str) else (heading,)


class _DefaultColumn(NamedTuple):
    """How one column's cells are made from the values on its path."""

    path: Path
    is_per_parent: bool
    """Its cells are lists with a member for each value of the parent, as `offers.price` has one for each offer."""
    takes: Literal["all", "first", "other"]
    """Which of one owner's values it holds. The other ones are those that differ from the first."""

    @property
    def heading(self) -> Column:
        name = ".".join(self.path) + (" (other)" if self.takes == "other" else "")
        return Column(name, expected_kind(self.path), self.is_per_parent or self.takes != "first")

    def cell(self, members: list[object]) -> object:
        """`members` holds the values of each owner: of each parent, or of the row's own thing."""
        if not self.is_per_parent:
            return self._taken(as_list(members[0]))
        taken = [None if member is None else self._taken(as_list(member)) for member in members]
        return [None if each == [] else each for each in taken]

    def _taken(self, values: list[object]) -> object:
        if self.takes == "first":
            return values[0] if values else None
        return values if self.takes == "all" else [value for value in values if value != values[0]]


class DefaultColumns:
    def __init__(self, things: Iterable[Filled]) -> None:
        """`things` is read twice."""
        self._parents = {path[0] for thing in things for path in thing.cells if len(path) > 1}
        """The properties whose values are things in at least one row."""
        filled: Counter[Path] = Counter()
        repeated_parents, repeated_values = set[str](), set[Path]()
        for thing in things:
            for path, members in self._members(thing).items():
                filled[path] += 1
                if _differ(members):
                    repeated_parents.add(path[0])
                if any(isinstance(member, list) and _differ(member) for member in members):
                    repeated_values.add(path)
        paths = sorted(filled, key=lambda path: (-filled[path], path not in _TITLES))
        self._chosen = [
            column
            for path in paths[:MOST_COLUMNS]
            for column in self._columns_for(path, path[0] in repeated_parents, path in repeated_values)
        ]
        self.columns = [PAGE, *(column.heading for column in self._chosen)]
        self.notes: list[str] = []
        if len(paths) > MOST_COLUMNS:
            self.notes.append(f"these are the fullest {MOST_COLUMNS:,} of {len(paths):,} columns; name any others")

    def rows(self, things: Iterable[Filled]) -> Iterator[Row]:
        """Most cells of a wide table are empty, so each row starts empty and only its values are looked at."""
        empty: list[object] = [[] if column.is_list else None for column in self.columns]
        by_path: dict[Path, list[tuple[int, _DefaultColumn]]] = {}
        under_parent: dict[str, list[int]] = {}
        for number, column in enumerate(self._chosen, 1):
            by_path.setdefault(column.path, []).append((number, column))
            if column.is_per_parent:
                under_parent.setdefault(column.path[0], []).append(number)
        for thing in things:
            members, row = self._members(thing), [thing.page, *empty[1:]]
            for parent, count in {path[0]: len(each) for path, each in members.items()}.items():
                for number in under_parent.get(parent, ()):
                    row[number] = [None] * count
            for path, each in members.items():
                for number, column in by_path.get(path, ()):
                    row[number] = column.cell(each)
            yield row

    def _members(self, thing: Filled) -> Cells:
        """Each path's values by their owner: one member for each parent, or a single one for the thing itself."""
        members: Cells = {}
        has_things = {path[0] for path in thing.cells if len(path) > 1}
        for path, values in thing.cells.items():
            if path[0] in has_things:
                members[path] = values
            elif path[0] not in self._parents:
                members[path] = [values]
            else:  # plain values, where other rows have things
                for number, value in enumerate(values):
                    if (inner := _path_of_plain_value(path[0], value)) not in members:
                        members[inner] = [None] * len(values)
                    members[inner][number] = value
        return members

    def _columns_for(self, path: Path, parent_repeats: bool, value_repeats: bool) -> list[_DefaultColumn]:
        is_per_parent = path[0] in self._parents and (parent_repeats or is_list_by_nature(path[0]))
        if is_list_by_nature(path[-1]) and (len(path) > 1 or not is_per_parent):
            return [_DefaultColumn(path, is_per_parent, "all")]
        if not value_repeats:
            return [_DefaultColumn(path, is_per_parent, "first")]
        if len(path) <= 2 and (is_per_parent or _is_single(path)):  # deeper values stay in step with their siblings
            return [_DefaultColumn(path, is_per_parent, "first"), _DefaultColumn(path, is_per_parent, "other")]
        return [_DefaultColumn(path, is_per_parent, "all")]


def _differ(values: list[object]) -> bool:
    return values.count(values[0]) < len(values) if values else False


def _is_single(path: Path) -> bool:
    return path[-1] in _SINGLE or path[-1] in SHORTCUTS or path[-1] in vocabulary().identifiers
