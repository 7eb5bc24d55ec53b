"""Which types a set of pages has, and how often each property is filled."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Self

from md2rdf.core.limits import Budget
from md2rdf.core.wording import shortened
from md2rdf.pages.page import things_in
from md2rdf.pages.record import PageRecord
from md2rdf.things.description import Description, Value
from md2rdf.things.nesting import has_text, values_inside
from md2rdf.things.shortcuts import SHORTCUTS
from md2rdf.values.python import text_of

_LONGEST_EXAMPLE = 120
# A thing's properties are counted once for each of its types, so this work counts toward the limit on output.
_COST_OF_A_COUNT = 50


@dataclass
class PropertyCoverage:
    """For each path or shortcut: how many things have it, and the first value seen as an example."""

    counts: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)

    def count(self, name: str, value: Value) -> None:
        self.counts[name] += 1
        if name not in self.examples:
            self.examples[name] = _example(value)

    def add(self, other: "PropertyCoverage") -> None:
        self.counts.update(other.counts)
        for name, example in other.examples.items():
            self.examples.setdefault(name, example)

    def as_json(self, things: int) -> list[dict[str, Any]]:
        return [
            {"name": name, "things": count, "share": round(count / things, 4), "example": self.examples[name]}
            for name, count in self.counts.most_common()
        ]


@dataclass
class TypeSummary:
    pages: int = 0
    things: int = 0
    syntaxes: Counter[str] = field(default_factory=Counter)
    """How many pages give the type in each syntax."""
    properties: PropertyCoverage = field(default_factory=PropertyCoverage)
    shortcuts: PropertyCoverage = field(default_factory=PropertyCoverage)

    @classmethod
    def of_page(cls, things: list[Description], budget: Budget) -> Self:
        summary = cls(1, len(things), Counter(sorted({syntax for thing in things for syntax in _syntaxes(thing)})))
        for thing in things:
            for path, value in _first_on_each_path(thing, budget).items():
                summary.properties.count(path, value)
            for name, find in SHORTCUTS.items():
                if name not in thing.properties and (found := find(thing)):
                    summary.shortcuts.count(name, found[0])
        return summary

    def add(self, other: "TypeSummary") -> None:
        self.pages += other.pages
        self.things += other.things
        self.syntaxes.update(other.syntaxes)
        self.properties.add(other.properties)
        self.shortcuts.add(other.shortcuts)


@dataclass
class PagesSummary:
    pages: int = 0
    pages_with_things: int = 0
    flawed_pages: int = 0
    """The number of pages on which reading dropped or repaired something."""
    types: dict[str, TypeSummary] = field(default_factory=dict)

    @classmethod
    def of_page(cls, kind: str | None, record: PageRecord) -> Self:
        """With `kind`, only things of that type count, and its subtypes are counted under its name."""
        page, budget = things_in(record, with_open_graph=True), Budget(record.options.limits)
        by_type: dict[str, list[Description]] = {}
        for thing in page.of_type(kind) if kind else page.all:
            for name in [kind] if kind else thing.types:
                by_type.setdefault(name, []).append(thing)
        is_flawed = any(diagnostic.rule.severity != "info" for diagnostic in record.diagnostics)
        types = {name: TypeSummary.of_page(things, budget) for name, things in by_type.items()}
        return cls(1, 1 if types else 0, 1 if is_flawed else 0, types)

    def add(self, other: "PagesSummary") -> None:
        self.pages += other.pages
        self.pages_with_things += other.pages_with_things
        self.flawed_pages += other.flawed_pages
        for name, summary in other.types.items():
            self.types.setdefault(name, TypeSummary()).add(summary)

    def commonest_first(self) -> list[tuple[str, TypeSummary]]:
        return sorted(self.types.items(), key=lambda each: (-each[1].pages, -len(each[1].properties.counts), each[0]))

    def as_json(self) -> dict[str, Any]:
        types = [
            {
                "type": name,
                "pages": summary.pages,
                "things": summary.things,
                "syntaxes": dict(summary.syntaxes.most_common()),
                "properties": summary.properties.as_json(summary.things),
                "shortcuts": summary.shortcuts.as_json(summary.things),
            }
            for name, summary in self.commonest_first()
        ]
        return {"pages": self.pages, "pages_with_things": self.pages_with_things, "types": types}


def _first_on_each_path(thing: Description, budget: Budget) -> dict[str, Value]:
    """The thing's properties, each followed by the paths below it, such as `baseSalary.value.minValue`."""
    firsts: dict[str, Value] = {}
    budget.spend(_COST_OF_A_COUNT * len(thing.properties))
    for name, parents in thing.properties.items():
        firsts[name] = parents[0]
        for parent in parents:
            for path, values in values_inside(thing, name, parent) if isinstance(parent, Description) else ():
                budget.spend(_COST_OF_A_COUNT + len(values))
                if shown := [each for each in values if has_text(each)]:
                    firsts.setdefault(".".join(path), shown[0])
    return firsts


def _syntaxes(thing: Description) -> set[str]:
    statements = thing.statements.get("@type") or [each for group in thing.statements.values() for each in group]
    return {statement.origin.syntax for statement in statements}


def _first_values(thing: Description) -> str:
    firsts = ((name, values[0]) for name, values in islice(thing.properties.items(), 5))
    return ", ".join(f"{name}: {text_of(value)}" for name, value in firsts if not isinstance(value, Description))


def _example(value: Value) -> str:
    if isinstance(value, Description):
        text = f"[{' '.join(value.types) or 'Thing'}] {value.label or _first_values(value)}"
    else:
        text = text_of(value)
    return shortened(" ".join(text[: 2 * _LONGEST_EXAMPLE].split()), _LONGEST_EXAMPLE)
