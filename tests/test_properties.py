import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

import md2rdf
from md2rdf.clean.steps import clean
from md2rdf.core import iris
from md2rdf.jsonrepair.parser import JsonParser
from md2rdf.jsonrepair.strict import with_python_numbers
from md2rdf.pages.options import checked_options
from md2rdf.pages.record import PageRecord, parse
from tests import strategies
from tests.support import BASE, assert_formats_agree, triples

bases = st.sampled_from([BASE, None])


@given(strategies.pages, bases, st.sampled_from(["w3c", "plain", "clean"]), st.booleans())
def test_every_format_is_legal_and_holds_the_same_graph(html, base, mode, refine):
    with suppress(md2rdf.MarkupError if mode == "w3c" else ()):
        assert_formats_agree(md2rdf.extract(html, base, mode=mode, syntaxes="all", provenance=refine, merge=refine))


@given(strategies.pages, bases)
def test_both_parsers_agree(html, base):
    ours, oracle = (md2rdf.extract(html, base, parser=parser) for parser in ("turbohtml", "html5lib"))
    assert ours.serialize("nt") == oracle.serialize("nt")


@given(strategies.pages, bases)
def test_cleaning_twice_changes_nothing_more(html, base):
    options = checked_options(mode="clean")
    document = parse(html, base, options)
    once = PageRecord(document, options).graph
    assert clean(once, document) == once.statements


@given(strategies.pages, st.sampled_from(["schemaorg", "rich-results"]))
def test_every_finding_points_into_the_page(html, profile):
    page = md2rdf.extract(html, BASE)
    lines = page._record.source.text.split("\n")
    for finding in md2rdf.validate(page, profile).findings:
        assert finding.message.isprintable()
        assert finding.line is None or finding.column <= len(lines[finding.line - 1]) + 1


@given(st.lists(strategies.json_values, max_size=3), st.sampled_from([None, 1]), st.booleans())
def test_the_repairing_parser_reads_good_json_unchanged(value, indent, ascii_only):
    parsed = JsonParser(json.dumps(value, indent=indent, ensure_ascii=ascii_only), md2rdf.Limits()).parse()
    assert (with_python_numbers(parsed.values), parsed.problems) == ([value], [])


@given(
    st.sampled_from(["", "http://", "x:", "x://", "http://a/", "//"]),
    st.text("a:/?#[]@%1F .\\é\u202e\ue000|\x03", max_size=10),
    bases,
)
def test_every_iri_is_legal_and_stays_as_it_is(start, rest, base):
    if iri := iris.resolve(start + rest, base):
        assert triples(f"<{iri}> <urn:p> <urn:o> .")[0].subject.value == iri
        assert iris.resolve(iri, None) == iri
