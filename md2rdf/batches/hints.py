"""What a batch records about a page, so that its shard can later be cleaned as the page would be."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from md2rdf.clean.values import range_of
from md2rdf.html.split_digits import SplitDigits
from md2rdf.pages.record import PageRecord
from md2rdf.pages.source_facts import CleaningHints, origin_letters
from md2rdf.rdf.terms import RDF_TYPE, Literal, Statement
from md2rdf.vocab.context import unified


def cleaning_hints(page: PageRecord, triples: int) -> CleaningHints:
    """`triples` is the number of the page's lines in its shard."""
    statements, language = page.graph.statements, page.document.languages.of_page
    origins = origin_letters(statements)
    if len(origins) == triples and not page.clean_reads_otherwise and not _need_their_markup(statements):
        return CleaningHints(language, origins)
    options = page.options
    clean = (
        page.read_with(replace(options, mode="clean")).graph if options.merge or options.provenance else page.cleaned
    )
    return CleaningHints(language, origins, clean.ntriples())


def _need_their_markup(statements: Sequence[Statement]) -> bool:
    for _, predicate, value, _, _, written in statements:
        if type(value) is Literal:
            text = value.text
            # A shard does not hold the page's base, which a relative URL needs.
            is_relative = text[:1] == "/" or (_expects_a_url(predicate) and text and not text.startswith("http"))
            if is_relative or type(written) is SplitDigits:
                return True
        elif written is not None and predicate != RDF_TYPE and _is_no_link(written.strip()):
            return True
    return False


def _is_no_link(written: str) -> bool:
    """An empty link is dropped, and `InStock` names a member. In a triple, both look like URLs on the page's site."""
    return not written.startswith("http") and (not written or written.isalpha() or "schema.org" in written)


@lru_cache(maxsize=4096)
def _expects_a_url(predicate: str) -> bool:
    expected = range_of(unified(predicate))
    return expected is not None and "URL" in expected.kinds and "Text" not in expected.kinds
