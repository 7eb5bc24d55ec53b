import json

import pytest

import md2rdf
from tests.support import BASE, item, meta, run, script
from tests.validation.custom.support import graph, spanned, written
from tests.validation.pages import in_every_syntax

TERMS = "https://example.org/terms#"
VOCABULARY = """<https://example.org/terms> a owl:Ontology .
:Survey a owl:Class ; rdfs:subClassOf :Study . :Study a rdfs:Class ; rdfs:subClassOf h:Dataset .
:keyword a owl:DatatypeProperty . :site rdfs:domain :Study .
<https://example.org/other/title> a owl:AnnotationProperty ; rdfs:label "borrowed" ."""


def validated(html, profile="schemaorg", shapes=(), vocabulary=VOCABULARY):
    return md2rdf.validate(md2rdf.extract(html, BASE), profile, shapes, vocabulary=graph(vocabulary)).findings


def pages(kind, name):
    return [
        f'<div itemscope itemtype="{TERMS}{kind}">{meta(name, "x")}</div>',
        f'<div prefix="t: {TERMS}" typeof="t:{kind}"><meta property="t:{name}" content="x"></div>',
        script(json.dumps({"@context": {"t": TERMS}, "@type": f"t:{kind}", f"t:{name}": "x"})),
    ]


@pytest.mark.parametrize(
    ("kind", "name", "expected"),
    [
        ("Survey", "keywrod", ("unknown-property", "keywrod", "keyword", True)),
        ("Survey", "size", ("unknown-property", "size", "site", False)),
        ("Survey", "flavour", ("unknown-property", "flavour", None, False)),
        ("survey", "site", ("unknown-type", "survey", "Survey", True)),
        ("keyword", "site", ("unknown-type", "keyword", None, False)),
    ],
)
def test_misspelt_terms(kind, name, expected):
    for html in pages(kind, name):
        [finding] = validated(html)
        assert (finding.code, spanned(html, finding), finding.suggestion, finding.fixable) == expected


def test_known_and_borrowed_namespaces_pass():
    for html in [*pages("Survey", "keyword"), item("Thing", meta("https://example.org/other/issued", "x"))]:
        assert validated(html) == ()


def test_a_fix_never_gives_a_json_key_twice():
    html = script(json.dumps({"@context": {"@vocab": TERMS}, "keywrod": "a", "keyword": "b"}))
    assert [(each.suggestion, each.fixable) for each in validated(html)] == [("keyword", False)]


def test_shapes_get_the_class_tree():
    shapes = graph(":S sh:targetClass s:CreativeWork ; sh:nodeKind sh:IRI .")
    assert [each.code for each in validated(pages("Survey", "site")[0], "none", shapes)] == ["custom-shape"]


def test_terms_added_to_schemaorg_are_known():
    added = "h:Assay a rdfs:Class . h:reagent a rdf:Property ."
    for html in [*in_every_syntax("Assay", "name", "x"), *in_every_syntax("Dataset", "reagent", "x")]:
        assert validated(html) != ()
        assert validated(html, vocabulary=added) == ()


def test_a_file_that_defines_nothing_is_refused():
    with pytest.raises(md2rdf.UsageError, match="no vocabulary"):
        validated(item("Thing"), vocabulary=":a :b :c .")


def test_fixing_in_place(tmp_path):
    page = tmp_path / "a.html"
    page.write_text("\n".join(pages("survey", "keywrod")))
    run("validate", page, "--vocabulary", written(tmp_path / "terms.ttl", VOCABULARY), "--fix")
    assert page.read_text() == "\n".join(pages("Survey", "keyword"))
