"""Differential tests on the real pages: against html5lib, PyLD and pyRdfa."""

import json
import re
from collections import Counter
from decimal import Decimal
from pathlib import Path
from urllib.parse import unquote

import html5lib
import pytest
import rdflib
import turbohtml
from pyld import ContextResolver, jsonld
from pyRdfa import pyRdfa
from pyRdfa.options import Options

import md2rdf
from md2rdf.core import iris
from md2rdf.html.text import collapse_lines
from md2rdf.microdata.items import as_json
from md2rdf.pages.options import checked_options
from md2rdf.sources.signs import may_have_data
from md2rdf.sources.source import Source
from tests.support import assert_formats_agree, fingerprint, real_pages, script, shared, triples


@pytest.mark.parametrize("mode", ["plain", "clean"])
def test_every_page_is_legal_and_the_same_in_every_format(mode):
    for url, html in real_pages():
        assert_formats_agree(md2rdf.extract(html, url, mode=mode, syntaxes="all"))


def test_html5lib_gives_the_same_items_and_graph():
    """Known differences, which docs/converting.md lists, are on none of these pages."""
    for url, html in real_pages(lambda row: row["microdata"]):
        ours, oracle = (md2rdf.extract(html, url, syntaxes="all", parser=name) for name in ("turbohtml", "html5lib"))
        assert list(map(as_json, ours.items)) == list(map(as_json, oracle.items)), url
        assert ours.serialize("nt") == oracle.serialize("nt"), url


def test_every_page_validates_and_the_commonest_findings_have_been_reviewed():
    pages, messages = Counter(), set()
    for number, (url, html) in enumerate(real_pages()):
        report = md2rdf.validate(md2rdf.extract(html, url), "schemaorg" if number % 8 else "rich-results")
        found = [each for each in report.findings if each.severity != "info" and not each.code.startswith("missing-re")]
        assert all(finding.line for finding in found), url
        pages.update({finding.code for finding in found})
        messages.update(finding.message for finding in found)
    lines = Path(__file__).with_name("real_page_findings.tsv").read_text("utf-8").splitlines()
    reviewed = dict(line.split("\t")[:2] for line in lines if line[0] != "#")
    assert {code for code, count in pages.items() if count >= 10} == set(reviewed)
    assert all(any(typical in message for message in messages) for typical in reviewed.values())


@pytest.mark.parametrize("syntax", ["microdata", "json-ld", "rdfa", "opengraph"])
def test_skipping_the_parse_loses_nothing(syntax):
    options = checked_options(syntaxes=syntax)
    cases = [(None, path.read_bytes()) for path in shared("cases").glob("*.html")]
    skipped = [html for url, html in [*cases, *real_pages()] if not may_have_data(Source("", html, url), options)]
    assert skipped
    assert not any(
        md2rdf.extract(html, "https://a.example/", syntaxes=syntax)._record.graph.statements for html in skipped
    )


def test_the_fast_path_gives_pylds_graph():
    """With the official context, less what `plain` changes on purpose: coercions, white space, digits and scheme."""
    official = json.loads(shared("schemaorg-30.0/schemaorgcontext.jsonld").read_bytes())["@context"]
    uncoerced = {term: rule["@id"] if isinstance(rule, dict) else rule for term, rule in official.items()}
    url_properties = {
        "http://schema.org/" + term
        for term, rule in official.items()
        if isinstance(rule, dict) and rule.get("@type") == "@id"
    }
    cache, compared = {}, 0

    def load(url, options=None):
        return {"contextUrl": None, "documentUrl": url, "document": {"@context": uncoerced}, "tag": "static"}

    def comparable(quads, base):
        lines = []
        for quad in quads:
            subject, predicate, value = (
                str(term).replace("https://schema.org/", "http://schema.org/") for term in quad.triple
            )
            datatype = getattr(quad.object, "datatype", None)
            if datatype and datatype.value.endswith(("#double", "#integer")):
                value = json.dumps(f"{Decimal(quad.object.value):.13e}")
            elif datatype:
                text = collapse_lines(quad.object.value).replace("https://schema.org/", "http://schema.org/")
                is_url = predicate[1:-1] in url_properties and iris.looks_like_url(text)
                value = (
                    f"<{iri}>" if is_url and (iri := iris.resolve(text, base)) else json.dumps(text, ensure_ascii=False)
                )
            lines.append(f"{subject} {predicate} {value} .")
        return fingerprint(triples("\n".join(lines)))

    for url, html in real_pages(lambda row: row["jsonld"]):
        for block in turbohtml.parse(html).select('script[type="application/ld+json"]'):
            page = md2rdf.extract(script(block.text), url, syntaxes="json-ld")
            if page.findings or re.search(r'"@context"\s*:\s*[\[{]', block.text):
                continue  # repaired, or not the fast path
            if any(
                re.search("%[0-9A-F]{2}", term) and unquote(term).rpartition("/")[2] in block.text
                for each in page._record.graph.statements
                for term in each[:2]
                if isinstance(term, str)
            ):
                continue  # we percent-encode an illegal IRI; PyLD drops its triples
            options = {
                "base": url,
                "documentLoader": load,
                "contextResolver": ContextResolver(cache, load),
                "format": "application/n-quads",
            }
            theirs = jsonld.to_rdf(json.loads(block.text), options)
            assert comparable(triples(page.serialize("nt")), url) == comparable(triples(theirs, "nq"), url), url
            compared += 1
    assert compared > 580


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
