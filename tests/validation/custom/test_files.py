"""Shapes as users save them, and those that must not pass for shapes."""

import json
import re

import pytest

import md2rdf
from tests.support import BASE, item
from tests.validation.custom.support import PREFIXES, found, graph, written

SKU = ':S sh:targetClass s:Product ; sh:property [ sh:path s:sku ; sh:minCount 1 ; sh:message "größer" ] .'
pytestmark = pytest.mark.usefixtures("no_sockets")


def validated(*shapes):
    return md2rdf.validate(md2rdf.extract(item("Product"), BASE), "none", shapes).findings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("a.ttl", "turtle"),
        ("a.TTL", "turtle"),
        ("a.shacl", "turtle"),
        ("a.owl", "turtle"),
        ("a.owl", "xml"),
        ("a.rdf", "xml"),
        ("a.nt", "nt"),
        ("a.trig", "trig"),
        ("a.jsonld", "json-ld"),
        ("shapes", "json-ld"),
    ],
)
def test_every_format_and_encoding(name, format, encoding, tmp_path):
    text = graph(SKU).serialize(format=format).replace(' encoding="utf-8"', "").replace("\n", "\r\n")
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert [each.message for each in validated(tmp_path / name)] == ["sku: größer"]


def test_two_files_keep_their_blank_nodes_apart(tmp_path):
    assert len(validated(written(tmp_path / "a.ttl", SKU), written(tmp_path / "b.ttl", SKU.replace("sku", "mpn")))) == 2


def select(query):
    return f":S sh:targetClass s:Event ;\nsh:sparql [ sh:select '{query}' ] ."


@pytest.mark.parametrize(
    ("turtle", "said"),
    [
        ("not turtle", "cannot read the shapes"),
        ("", "has no shapes"),
        (":a a :B .", "has no shapes"),
        (":S <https://www.w3.org/ns/shacl#targetClass> s:Product .", "has no shapes"),
        (":S a sh:NodeShape ; sh:nodeKind sh:IRI .", "no shape has a target"),
        (
            SKU.replace("minCount", "mincount"),
            "own.ttl:5: SHACL 1.0 has no term sh:mincount; did you mean sh:minCount?",
        ),
        (SKU.replace("sh:property", "sh:proprety"), "did you mean sh:property?"),
        (SKU.replace("minCount 1", 'minCount "1"'), 'own.ttl:5: sh:minCount: "1" must be a valid xsd:integer'),
        (SKU.replace("s:sku", '"sku"'), "sh:path must be"),
        (SKU.replace("s:Product", '"Product"'), "sh:targetClass"),
        (SKU.replace("sh:path s:sku ;", ""), "path"),
        (SKU.replace("minCount 1", "in 1"), "sh:in"),
        (SKU * 3 + "\n" + SKU.replace("minCount 1", "minCount 1, 2") + SKU, "own.ttl:6: sh:minCount"),
        (
            SKU.replace("minCount 1", "not [ sh:class :A ]") + SKU.replace("minCount 1", "not [ sh:class 1 ]"),
            "sh:class",
        ),
        (SKU.replace("s:sku", "_:p") + "_:p sh:inversePath _:p .", "cannot use the shapes"),
        (":S sh:targetClass s:Event ; sh:property [ sh:path s:a ; sh:pattern '(' ] .", "cannot read the pattern"),
        (":S sh:targetClass s:Event ; sh:js [] .", "sh:js is not supported"),
        (select("SELEKT"), "own.ttl:6: this is not a SPARQL query"),
        (select("SELECT $this { $this no:such ?o }"), "prefix"),
        (select("SELECT $this FROM <urn:other> { $this ?p ?o }"), "nothing is fetched"),
        (select("SELECT $this { SERVICE <urn:other> { $this ?p ?o } }"), "nothing is fetched"),
    ],
)
def test_unsound_shapes_are_refused_though_no_item_meets_them(turtle, said, tmp_path):
    with pytest.raises(md2rdf.UsageError, match=re.escape(said)):
        validated(written(tmp_path / "own.ttl", turtle))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (json.dumps({"@context": "urn:elsewhere", "targetClass": "Product"}), "context"),
        ('{"@id": "urn:s", "http://www.w3.org/ns/shacl#targetNode": {"@id": "urn:a"}, "b": [', "cannot read"),
        (
            json.dumps({"@context": {"sh": "http://www.w3.org/ns/shacl#"}, "sh:targetNode": 1, "minLength": 5}),
            "minLength",
        ),
    ],
)
def test_json_ld_that_is_not_read_whole_is_refused(text, said, tmp_path):
    (tmp_path / "own.jsonld").write_text(text)
    with pytest.raises(md2rdf.UsageError, match=said):
        validated(tmp_path / "own.jsonld")


def test_a_missing_file_and_nothing_to_check(tmp_path):
    with pytest.raises(md2rdf.UsageError, match=r"cannot read the shapes in .*absent"):
        validated(tmp_path / "absent.ttl")
    with pytest.raises(md2rdf.UsageError, match="nothing to check"):
        validated()


@pytest.mark.parametrize(
    ("turtle", "said"),
    [
        (":S sh:targetClass s:Event . :O owl:imports <urn:base> .", "imports urn:base, which is not fetched"),
        (":S sh:targetClass s:Event ; sh:node :Absent .", "Absent, which is not defined"),
        (":S sh:targetClass s:Prodcut .", "did you mean Product?"),
    ],
)
def test_what_is_legal_but_checks_nothing_is_a_warning(turtle, said):
    [finding] = found(item("Product"), turtle)
    assert (finding.severity, said in f"{finding.message}; {finding.hint}") == ("warning", True)


def test_an_import_that_is_given_too_needs_no_warning(tmp_path):
    (tmp_path / "base.ttl").write_text(PREFIXES + "<urn:base> a owl:Ontology ." + SKU, "utf-8")
    main = graph(":O owl:imports <urn:base>, sh: . :M sh:targetClass s:Event .")
    assert [each.message for each in validated(main, tmp_path / "base.ttl")] == ["sku: größer"]
