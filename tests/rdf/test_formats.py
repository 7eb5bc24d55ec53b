import re

import pytest
import rdflib

import md2rdf
from tests.support import BASE, EXAMPLES, SYNTAX_OF, assert_formats_agree, item, meta, script

AWKWARD = script(
    '{"@context": "https://schema.org", "@type": ["A", "xsd:x", "_:t"], "price": 19.900000001, '
    '"name": "q\\"\\\\\\n\\u009b<&]]>",'
    ' "size": {"@value": "007", "@type": "xsd:integer"}, "a": {"@id": "rdfs://x"}, "b": {}, "c": "", '
    '"d": {"@id": "_:t"},'
    ' "cookTime": {"@value": "PT90M", "@type": "xsd:duration"}}'
)


def test_turtle_reads_well():
    assert md2rdf.extract((EXAMPLES / "product.html").read_bytes()).serialize() == (
        "@prefix schema: <https://schema.org/> .\n\n"
        "[] a schema:Product ;\n"
        '    schema:name "Copper kettle"@en ;\n'
        "    schema:image <https://shop.example/kettle.jpg> ;\n"
        "    schema:offers [\n"
        "        a schema:Offer ;\n"
        '        schema:price "49.90"@en ;\n'
        '        schema:priceCurrency "EUR"@en ;\n'
        "        schema:availability schema:InStock\n"
        "    ] .\n"
    )


def test_no_format_changes_a_term_or_prints_a_control_character():
    page = md2rdf.extract(AWKWARD, BASE)
    assert_formats_agree(page)
    assert not any("\x9b" in page.serialize(format) for format in SYNTAX_OF)
    assert {"19.900000001", "007", "PT90M"} <= {str(value) for value in page.graph().objects()}


@pytest.mark.parametrize("format", ["turtle", "json-ld", "xml"])
def test_rdflib_reads_a_long_chain_of_blank_nodes(format, no_sockets):
    page = md2rdf.extract(script({"x": {"@list": list(range(500))}}))
    assert len(rdflib.Graph().parse(data=page.serialize(format), format=format)) == 1001


def test_a_circle_of_blank_nodes_is_written():
    assert_formats_agree(md2rdf.extract(script({"@id": "_:a", "knows": {"knows": {"@id": "_:a"}}})))


@pytest.mark.parametrize(("members", "named"), [({"123": "x"}, "schema.org/123"), ({"a": "\x01"}, "U\\+0001")])
def test_rdf_xml_names_what_it_cannot_spell(members, named):
    with pytest.raises(md2rdf.OutputError, match=named):
        md2rdf.extract(script(members)).serialize("xml")


def test_blank_labels_are_stable_and_belong_to_one_page():
    def labels(html, base):
        return set(re.findall(r"_:\w+", md2rdf.extract(html, base).serialize("nq")))

    html = item("Thing", meta("name", "a"))
    assert labels(html, BASE) == labels(html, BASE)
    others = [
        labels(html, BASE + "?2"),
        labels(html.replace('"a"', '"b"'), BASE),
        labels(html, None),
        labels(html + "<p>", None),
    ]
    assert len(labels(html, BASE).union(*others)) == 5
    assert re.search(r"<urn:md2rdf:page:\w+> \.$", md2rdf.extract(html).serialize("nq"))


def test_the_rdflib_plugin(tmp_path):
    html = '<meta charset="iso-8859-2">' + item("Thing", meta("name", "ł") + "<a itemprop=url href=x>")
    (tmp_path / "a.html").write_bytes(html.encode("iso-8859-2"))
    from_file = rdflib.Graph().parse(tmp_path / "a.html", format="microdata")
    assert {"ł", "x"} <= set(map(str, from_file.objects()))
    from_text = rdflib.Graph().parse(data=html, format="microdata", publicID=BASE)
    assert {"ł", "https://example.org/dir/x"} <= set(map(str, from_text.objects()))
