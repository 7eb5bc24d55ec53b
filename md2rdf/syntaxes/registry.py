"""The vocabulary registry of "Microdata to RDF": https://www.w3.org/TR/microdata-rdf/#vocabulary-registry"""

from collections.abc import Mapping
from typing import Any

from md2rdf.core import iris
from md2rdf.core.errors import UsageError
from md2rdf.rdf.terms import RDF_TYPE
from md2rdf.vocab.context import SCHEMA, SCHEMA_HTTP

_Expansions = dict[str, tuple[str, ...]]

_BUILT_IN: dict[str, _Expansions] = {
    SCHEMA: {"additionalType": (RDF_TYPE,)},
    SCHEMA_HTTP: {"additionalType": (RDF_TYPE,)},
    "http://microformats.org/profile/hcard": {},
    "http://microformats.org/profile/hcalendar#": {},
}


class Registry:
    """The built-in vocabularies and a user's, which win."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        self._vocabularies = _BUILT_IN | _checked(table) if table else _BUILT_IN
        self._longest_first = sorted(self._vocabularies, key=len, reverse=True) if table else _BUILT_IN

    def vocabulary_of(self, type_iri: str) -> str:
        for prefix in self._longest_first:
            if type_iri.startswith(prefix):
                return prefix
        if "#" in type_iri:
            return type_iri[: type_iri.index("#") + 1]
        path = type_iri.partition("?")[0]
        if "://" in path and path.count("/") == 2:  # only a host
            return path + "/"
        return path[: path.rfind("/") + 1] or type_iri

    def expansions(self, vocabulary: str) -> _Expansions:
        """For each property name, the other properties that it implies."""
        return self._vocabularies.get(vocabulary, {})


def _is_iri(text: str) -> bool:
    return iris.absolute(text) == text


def _checked(table: Mapping[str, Any]) -> dict[str, _Expansions]:
    def implied(rule: Mapping[str, Any]) -> tuple[str, ...]:
        groups = [rule.get("subPropertyOf", []), rule.get("equivalentProperty", [])]
        found = tuple(iri for group in groups for iri in ([group] if isinstance(group, str) else group))
        if not all(map(_is_iri, found)):
            raise TypeError
        return found

    try:
        return {
            prefix: {name: implied(rule) for name, rule in entry.get("properties", {}).items()}
            for prefix, entry in table.items()
            if _is_iri(prefix)
        }
    except (AttributeError, TypeError) as error:
        shape = '{"URL": {"properties": {"name": {"subPropertyOf": "URL"}}}}'
        raise UsageError(f"the registry must have the form {shape}") from error
