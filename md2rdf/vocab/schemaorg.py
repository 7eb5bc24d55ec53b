"""Schema.org's types, properties and enumeration members, by their short names."""

import json
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Any


class Vocabulary:
    def __init__(self, table: dict[str, Any]) -> None:
        self.release: str = table["release"]
        self.parents: dict[str, list[str]] = table["parents"]
        """Every type, with its direct supertypes."""
        self.domains: dict[str, list[str]] = table["domains"]
        """Every property, with the types that expect it."""
        self.ranges: dict[str, list[str]] = table["ranges"]
        """Every property, with the types that its values may have."""
        self.members: dict[str, list[str]] = table["members"]
        """Every enumeration member, with its enumerations."""
        self.successors: dict[str, list[str]] = table["successors"]
        """Every superseded term, with the terms that replace it."""
        self.identifiers = frozenset(table["identifiers"])
        """The property `identifier` and its subproperties."""
        self._ancestors: dict[str, frozenset[str]] = {}

    def ancestors(self, name: str) -> frozenset[str]:
        """A known type and all its supertypes."""
        if name not in self._ancestors:
            self._ancestors[name] = frozenset([name]).union(*map(self.ancestors, self.parents[name]))
        return self._ancestors[name]

    def is_enumeration(self, name: str) -> bool:
        return "Enumeration" in self.ancestors(name)

    def is_datatype(self, name: str) -> bool:
        """Whether values of this type are written as text."""
        return "Thing" not in self.ancestors(name)

    def members_of(self, enumerations: Iterable[str]) -> list[str]:
        wanted = set(enumerations)
        return [name for name, kinds in self.members.items() if any(self.ancestors(kind) & wanted for kind in kinds)]

    def type_named(self, name: str) -> str | None:
        """The type that `name` spells in any letter case."""
        return name if name in self.parents else self._types_by_case.get(name.lower())

    def property_named(self, name: str) -> str | None:
        return name if name in self.domains else self._properties_by_case.get(name.lower())

    @cached_property
    def _types_by_case(self) -> dict[str, str]:
        return {name.lower(): name for name in self.parents}

    @cached_property
    def _properties_by_case(self) -> dict[str, str]:
        return {name.lower(): name for name in self.domains}


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary(json.loads(Path(__file__).with_name("schemaorg.json").read_bytes()))
