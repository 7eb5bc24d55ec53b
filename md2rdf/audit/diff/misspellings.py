"""What a page's misspelt names and damaged texts were meant to be, so that correcting one is no loss."""

from collections.abc import Mapping
from html import unescape
from typing import TypeVar
from urllib.parse import unquote

from md2rdf.audit.diff.snapshots import FlatThing
from md2rdf.things.names import current_name
from md2rdf.validation.schemaorg import spelling
from md2rdf.values.spelling import SearchBudget
from md2rdf.values.texts import without_html_tags
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

_Member = TypeVar("_Member")

_LONGEST_REPAIRED = 10_000


class Misspellings:
    """Finds the types and properties that one page's unknown names were meant to be."""

    def __init__(self) -> None:
        self._searches = SearchBudget()

    def types_meant(self, thing: FlatThing) -> tuple[str, ...]:
        return tuple(map(self._type_meant, thing.types))

    def properties_meant(self, thing: FlatThing) -> dict[str, str]:
        """For each of its unknown properties that resembles a known one, that one."""
        meant = {}
        for written in (*thing.values, *thing.links):
            if written not in vocabulary().domains and written != "@id" and (name := self._to_search(written)):
                types = tuple(kind for kind in self.types_meant(thing) if kind in vocabulary().parents)
                like = (each.text for each in spelling.properties_like(name, types))
                if found := spelling.same_property(name) or next(like, None):
                    meant[written] = current_name(found)
        return meant

    def _type_meant(self, written: str) -> str:
        if written not in vocabulary().parents and (name := self._to_search(written)):
            written = next((each.text for each in spelling.types_like(name)), written)
        return current_name(written)

    def _to_search(self, written: str) -> str:
        """Empty for a name that is not searched, such as one of another vocabulary."""
        name = unquote(written.removeprefix(SCHEMA))
        return name if ":" not in name and spelling.may_search(name, self._searches) else ""


def text_meant(text: str) -> str:
    """The text as it was before it was escaped twice, left with its tags or read in the wrong encoding."""
    if len(text) > _LONGEST_REPAIRED:
        return text
    text = unescape(unescape(text))
    if "<" in text and (plain := without_html_tags(text)) and plain.certain:
        text = plain.text
    if not text.isascii():
        from ftfy import fix_encoding

        text = fix_encoding(text)
    return " ".join(text.split())


def renamed(thing: FlatThing, names: Mapping[str, str]) -> FlatThing:
    return thing._replace(values=_renamed(thing.values, names), links=_renamed(thing.links, names)) if names else thing


def _renamed(properties: dict[str, list[_Member]], names: Mapping[str, str]) -> dict[str, list[_Member]]:
    joined: dict[str, list[_Member]] = {}
    for name, members in properties.items():
        joined.setdefault(names.get(name, name), []).extend(members)
    return joined
