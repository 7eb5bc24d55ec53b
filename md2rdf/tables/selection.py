"""What a user asks a table to hold: a type, which of its things and, perhaps, named columns."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from md2rdf.core.errors import UsageError
from md2rdf.tables.columns import PAGE
from md2rdf.tables.named_columns import Field, checked_fields
from md2rdf.things import opengraph
from md2rdf.things.names import is_open_graph, with_supertypes
from md2rdf.things.paths import checked_type


@dataclass(frozen=True)
class Selection:
    """It pickles, so that workers can make the rows."""

    type: str
    fields: tuple[Field, ...] | None
    """None asks for the default columns."""
    main: bool = False
    per: str | None = None
    """With "offer", each offer or variant of a thing has a row."""

    @classmethod
    def checked(
        cls, type: str, columns: str | Iterable[str] | None = None, main: bool = False, per: str | None = None
    ) -> Self:
        kind = checked_type(type)
        if per not in (None, "offer"):
            raise UsageError(f"a table can have a row per 'offer', not per {per!r}")
        return cls(kind, None if columns is None else checked_fields(columns, kind, [PAGE.name]), main, per)

    @property
    def may_come_from_open_graph(self) -> bool:
        """Whether a page that has only Open Graph tags can give a row."""
        return self.type in with_supertypes(opengraph.TYPES)

    @property
    def names_a_tag(self) -> bool:
        """Whether a column asks for an Open Graph tag, such as `og:title`."""
        return any(is_open_graph(step) for field in self.fields or () for path in field.paths for step in path)
