"""Decides what a shard must record about a page, so that its triples can be cleaned later. See `CleaningHints`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from md2rdf.clean.values import expected_range
from md2rdf.html.split_digits import SplitDigits
from md2rdf.pages.record import PageRecord
from md2rdf.pages.source_facts import CleaningHints, origin_letters
from md2rdf.rdf.terms import RDF_TYPE, Literal, Statement
from md2rdf.vocab.context import unified


def cleaning_hints(page: PageRecord, triples: int) -> CleaningHints:
    """What to record so that the page's `triples` lines in a shard can later be cleaned as the page itself would be."""
    statements, language = page.graph.statements, page.document.languages.of_page
    origins = origin_letters(statements)
    if len(origins) == triples and not page.clean_reads_otherwise and not _need_their_markup(statements):
        return CleaningHints(language, origins)
    options = page.options
    changes_graph = options.merge or options.provenance or options.skolemize
    clean = page.read_with(replace(options, mode="clean")).graph if changes_graph else page.cleaned
    return CleaningHints(language, origins, clean.ntriples())


def _need_their_markup(statements: Sequence[Statement]) -> bool:
    """Whether cleaning a value needs something of the page that neither its triple nor the hints hold."""
    for _, predicate, value, _, _, written in statements:
        if type(value) is Literal:
            text = value.text
            # A shard does not hold the page's base, which a relative URL needs.
            is_relative = text[:1] == "/" or (_expects_a_url(predicate) and text and not text.startswith("http"))
            if is_relative or type(written) is SplitDigits:
                return True
        elif written is not None and predicate != RDF_TYPE and _is_special_link(written.strip()):
            return True
    return False


def _is_special_link(written: str) -> bool:
    """Whether cleaning treats this link specially: an empty one is dropped, and `InStock` names an enumeration member.

    In a shard, both would look like URLs on the page's site.
    """
    return not written.startswith("http") and (not written or written.isalpha() or "schema.org" in written)


@lru_cache(maxsize=4096)
def _expects_a_url(predicate: str) -> bool:
    expected = expected_range(unified(predicate))
    return expected is not None and "URL" in expected.kinds and "Text" not in expected.kinds
