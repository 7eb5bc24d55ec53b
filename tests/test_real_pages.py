"""Differential tests on the real pages: against html5lib, PyLD and pyRdfa."""

from collections import Counter
from urllib.parse import unquote

import html5lib
import pytest
import rdflib
from pyRdfa import pyRdfa
from pyRdfa.options import Options

import md2rdf
from md2rdf.microdata.items import as_json
from md2rdf.pages.options import checked_options
from md2rdf.sources.prefilter import may_have_data
from md2rdf.sources.source import Source
from tests.support import assert_formats_agree, real_pages, shared


@pytest.mark.parametrize("mode", ["plain", "clean"])
def test_every_page_is_legal_and_the_same_in_every_format(mode):
    for url, html in real_pages():
        assert_formats_agree(md2rdf.extract(html, url, mode=mode, syntaxes="all"))


def test_html5lib_gives_the_same_items_graph_things_and_findings():
    for url, html in real_pages(lambda row: row["microdata"]):
        ours, oracle = (md2rdf.extract(html, url, syntaxes="all", parser=name) for name in ("turbohtml", "html5lib"))
        assert list(map(as_json, ours.items)) == list(map(as_json, oracle.items)), url
        assert ours.serialize("nt") == oracle.serialize("nt"), url
        assert [each.to_dict() for each in ours.things()] == [each.to_dict() for each in oracle.things()], url
        assert ours.findings == oracle.findings, url


@pytest.mark.parametrize("syntax", ["microdata", "json-ld", "rdfa", "opengraph"])
def test_skipping_the_parse_loses_nothing(syntax):
    options = checked_options(syntaxes=syntax)
    cases = [(None, path.read_bytes()) for path in shared("cases").glob("*.html")]
    skipped = [html for url, html in [*cases, *real_pages()] if not may_have_data(Source("", html, url), options)]
    assert skipped
    assert not any(
        md2rdf.extract(html, "https://a.example/", syntaxes=syntax)._record.graph.statements for html in skipped
    )


@pytest.mark.filterwarnings("ignore")
def test_rdfa_gives_pyrdfas_graph():
    def said(graph):
        """pyRdfa leaves illegal characters in IRIs, and has its own idea of a final slash."""
        return Counter((str(p), "_" if isinstance(o, rdflib.BNode) else unquote(o).rstrip("/")) for _, p, o in graph)

    compared = 0
    for url, html in real_pages(lambda row: row["rdfa"]):
        page = md2rdf.extract(html, url, mode="w3c", syntaxes="rdfa")
        tree = html5lib.parse(
            page._record.source.text.replace("XHTML+RDFa 1.0", ""), "dom"
        )  # or it would read RDFa 1.0
        options = Options(embedded_rdf=False, vocab_expansion=False, vocab_cache=False)
        options.set_host_language("text/html")
        theirs = pyRdfa(options, base=url, rdfa_version="1.1", media_type="text/html").graph_from_DOM(tree)
        assert said(page.graph()) == said(theirs), url
        compared += len(theirs)
    assert compared > 300
