"""The ways of using a property in which pyshacl has found no fault, such as "text as the name of a Person".

Nine statements in ten are such a use, and then only their values are left to ask about.
"""

from collections.abc import Iterable
from typing import TypeAlias

from md2rdf.rdf.terms import RDF_TYPE, Literal, Statement
from md2rdf.validation.schemaorg.data import DataGraph, lacks_context
from md2rdf.validation.schemaorg.items import Item, Kind

Use: TypeAlias = tuple[str, Kind, Kind | str]
"""A predicate, and all that the shapes for terms and types can see of its subject and its value."""

_MOST_USES = 20_000
_LONGEST_NAME = 100


def use_of(item: Item, predicate: str, statement: Statement, data: DataGraph) -> Use | None:
    """None for a statement whose helper triples depend on more than that."""
    value, text = statement.object, statement.written
    if not item.kind or lacks_context(statement) or len(predicate) > _LONGEST_NAME:
        return None
    if statement.is_link_without_base:
        return predicate, item.kind, f"link in {statement.origin.syntax}"
    if isinstance(value, Literal):
        return (predicate, item.kind, "text") if value.text and not value.text.isspace() else None
    if described := data.items.get(value):
        return (predicate, item.kind, described.kind) if described.kind and predicate != RDF_TYPE else None
    if isinstance(value, int):
        return None
    if predicate == RDF_TYPE:
        return (predicate, item.kind, value) if len(value) <= _LONGEST_NAME else None
    return (predicate, item.kind, f"link in {statement.origin.syntax}") if text and not text.isspace() else None


class _SoundUses(set[Use]):
    def add_all(self, uses: Iterable[Use]) -> None:
        self.update(list(uses)[:_MOST_USES])
        if len(self) > _MOST_USES:
            self.clear()


sound_uses = _SoundUses()
