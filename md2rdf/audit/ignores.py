"""Findings to leave out: all of a rule's, or those about one property, type or shape."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from md2rdf.core import iris
from md2rdf.core.errors import UsageError
from md2rdf.core.findings import Finding, details_of
from md2rdf.validation.rules.catalogue import RULES
from md2rdf.validation.rules.custom import CUSTOM_SHAPE
from md2rdf.values.spelling import unknown_name


@dataclass(frozen=True)
class Ignores:
    entries: frozenset[str] = frozenset()
    """Each is CODE or CODE:NAME."""

    @classmethod
    def parse(cls, texts: Iterable[str]) -> Self:
        """Each text is one entry, or several with commas between them."""
        return cls(frozenset(checked_selector(entry) for text in texts for entry in text.split(",")))

    def __or__(self, other: "Ignores") -> "Ignores":
        return Ignores(self.entries | other.entries)

    @property
    def shape_terms(self) -> frozenset[str]:
        """The names after `custom-shape:`. One of them may be a misspelt SHACL term that the shapes are run without."""
        prefix = f"{CUSTOM_SHAPE.code}:"
        return frozenset(entry.removeprefix(prefix) for entry in self.entries if entry.startswith(prefix))

    def covers(self, finding: Finding) -> bool:
        return bool(self.entries) and self.covers_names(finding.code, names_of(finding))

    def covers_names(self, code: str, names: Iterable[str]) -> bool:
        return code in self.entries or any(f"{code}:{name}" in self.entries for name in names)


def names_of(finding: Finding) -> list[str]:
    """Each NAME that `CODE:NAME` could give for a finding, the narrowest first."""
    shapes = details_of(finding).shapes
    both = ".".join(filter(None, (finding.type, finding.property)))
    return [*shapes, *map(iris.local_name, shapes), *filter(None, (both, finding.property, finding.type))]


def checked_selector(entry: str) -> str:
    code, colon, name = (part.strip() for part in entry.partition(":"))
    if code not in RULES:
        raise unknown_name("no finding has the code", code, RULES, "md2rdf explain lists them")
    if colon and not name:
        raise UsageError(f"expected a property, a type or a shape after {code}:")
    return code + colon + name
