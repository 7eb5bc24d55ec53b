"""md2rdf beside rdflib: its parser plugins, and its graphs and terms in queries."""

import tomllib

import pytest
import rdflib
from rdflib import Literal

from tests.support import BASE, ROOT, item, meta, script


@pytest.mark.parametrize("name", ["html", "text/html"])
def test_the_html_plugin_reads_the_default_syntaxes(name, tmp_path):
    # An editable install keeps the entry points that it was made with, so the test reads today's.
    entry_points = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["entry-points"]
    rdflib.plugin.register(name, rdflib.parser.Parser, *entry_points["rdf.plugins.parser"][name].split(":"))
    html = '<meta charset="iso-8859-2"><meta property="og:title" content="Tag">' + item("Thing", meta("name", "ł"))
    html += script({"@context": "https://schema.org", "@type": "Thing", "name": "Block"})
    html += '<p vocab="https://schema.org/" typeof="Thing"><b property="name">Attribute</b></p>'
    (tmp_path / "a.html").write_bytes(html.encode("iso-8859-2"))
    graph = rdflib.Graph().parse(tmp_path / "a.html", format=name)
    assert {str(each) for each in graph.objects() if isinstance(each, Literal)} == {"ł", "Block", "Attribute"}
    only = rdflib.Graph().parse(data=html, format=name, publicID=BASE, syntaxes="json-ld", mode="clean")
    assert list(only.objects(None, rdflib.SDO.name)) == [Literal("Block")]
