"""What is known about a page beside its bytes: where it was fetched, and what a batch recorded about it.

Cleaning needs more than a page's triples. "1.299" is another price in German prose than in an attribute, and a
language tag goes only if it was inherited. A batch records such hints, so a shard is cleaned as its pages are.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from md2rdf.core.languages import Inherited
from md2rdf.html.locations import ElementOrigin
from md2rdf.rdf.terms import Literal, Statement

# These letters are part of the batch folder's stored format. A capital means that the value has its own language tag.
_JSON_LD, _PROSE, _OTHER = "j", "p", "a"
_ORIGINS = {_JSON_LD: ElementOrigin("json-ld"), _PROSE: ElementOrigin("nt", is_prose=True), _OTHER: ElementOrigin("nt")}


class CleaningHints(NamedTuple):
    language: str
    """The language that `<html>` states."""
    origins: str
    """A letter for each triple, which says what kind of markup gave it."""
    clean_triples: str | None = None
    """The page in `clean` mode as N-Triples, for the rare page where the other hints are not enough."""

    def restored(self, statements: Sequence[Statement]) -> Iterator[Statement]:
        """The statements of a shard, with the origins and the inherited tags that they had in their page."""
        for (subject, predicate, value, _, address, written), letter in zip(statements, self.origins, strict=True):
            if isinstance(value, Literal) and value.language and letter.islower():
                value = Literal(value.text, None, Inherited(value.language))
            yield Statement(subject, predicate, value, _ORIGINS[letter.lower()], address, written)


def origin_letters(statements: Sequence[Statement]) -> str:
    """`CleaningHints.origins`. A triple that a page repeats has one letter, as it has one line in a shard."""
    letters = {}
    for subject, predicate, value, origin, _, _ in statements:
        letter = _JSON_LD if origin.syntax == "json-ld" else _PROSE if origin.is_prose else _OTHER
        if type(value) is Literal and type(value.language) is str:
            letter = letter.upper()
        letters[subject, predicate, value] = letter
    return "".join(letters.values())


class BatchFacts(NamedTuple):
    """What a batch's shard records about one of its pages."""

    is_clean: bool
    """Whether its triples are in `clean` mode already."""
    read_open_graph: bool
    hints: CleaningHints | None = None
    url: str | None = None
    """The URL that a local file states for itself, which its graph's name does not show."""


class SourceFacts(NamedTuple):
    truncated: str | None = None
    """If the bytes are only the start of the page, the reason."""
    fetched_from: str | None = None
    moved_urls: Sequence[str] = ()
    """The URLs that redirected permanently on the way to the page."""
    batch: BatchFacts | None = None
    shares_blank_nodes: bool = False
    """Whether it is one graph of a file, whose other graphs may hold the same blank nodes."""
    captured: datetime | None = None
    """When the server gave the page."""
    has_noindex_header: bool = False

    @property
    def clean_triples(self) -> str | None:
        return self.batch.hints.clean_triples if self.batch and self.batch.hints else None
