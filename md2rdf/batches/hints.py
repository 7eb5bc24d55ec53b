"""What a batch records about a page, so that its shard can later be cleaned as the page would be."""

from dataclasses import replace

from md2rdf.clean.ranges import range_of
from md2rdf.html.split_digits import SplitDigits
from md2rdf.pages.record import PageRecord
from md2rdf.pages.source_facts import CleaningHints, origin_letters
from md2rdf.rdf.terms import RDF_TYPE, Literal, Statement


def cleaning_hints(page: PageRecord, triples: int) -> CleaningHints:
    """`triples` is the number of the page's lines in its shard."""
    statements, language = page.graph.statements, page.document.languages.of_page
    origins = origin_letters(statements)
    if len(origins) == triples and not page.clean_reads_otherwise and not any(map(_needs_its_markup, statements)):
        return CleaningHints(language, origins)
    options = page.options
    clean = (
        page.read_with(replace(options, mode="clean")).graph if options.merge or options.provenance else page.cleaned
    )
    return CleaningHints(language, origins, clean.ntriples())


def _needs_its_markup(statement: Statement) -> bool:
    _, predicate, value, _, _, written = statement
    if type(value) is Literal:
        return type(written) is SplitDigits or _may_be_a_relative_url(value.text, predicate)
    if written is None or written.startswith("http") or predicate == RDF_TYPE:
        return False
    # An empty link is dropped, and `InStock` names a member. In a triple, both look like URLs on the page's site.
    return not written.strip() or written.strip().isalpha() or "schema.org" in written


def _may_be_a_relative_url(text: str, predicate: str) -> bool:
    """A shard does not hold the page's base."""
    if text.startswith("/"):
        return True
    expected = range_of(predicate)
    is_url = expected is not None and "URL" in expected.kinds and "Text" not in expected.kinds
    return is_url and bool(text) and not text.startswith("http")
