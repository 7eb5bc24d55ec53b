import json

import pytest

import md2rdf
from md2rdf.validation.custom.additions import additions_in
from md2rdf.validation.custom.files import read_files
from md2rdf.validation.custom.vocabularies import vocabularies_in
from tests.support import BASE, item, meta, run, script, shared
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


NEWER = """s:Passport a rdfs:Class ; rdfs:subClassOf s:CreativeWork .
s:passport a rdf:Property ; s:domainIncludes s:Product ; s:rangeIncludes s:Passport .
s:recycled a rdf:Property ; s:domainIncludes s:Product ; s:rangeIncludes s:Number .
s:recipeYield s:domainIncludes s:Product . s:brand s:rangeIncludes s:Person .
s:Lent a s:ItemAvailability ."""
UNKNOWN_MEMBER = {"@type": "Offer", "availability": "https://schema.org/Lent"}


@pytest.mark.parametrize(
    ("thing", "shipped", "newer"),
    [
        ({"passport": {"@type": "Passport", "author": "A"}}, ["unknown-property", "unknown-type"], []),
        ({"recipeYield": "4"}, ["unexpected-property"], []),
        ({"brand": {"@type": "Person"}}, ["unexpected-type"], []),
        (UNKNOWN_MEMBER, ["bad-enumeration"], []),
        ({"@type": "Person", "recycled": 5}, ["unknown-property"], ["unexpected-property"]),
        ({"passport": {"@type": "Person"}}, ["unknown-property"], ["unexpected-type"]),
        ({"recycled": "most"}, ["unknown-property"], ["bad-number"]),
        ({"@type": "Passport", "sku": "1"}, ["unknown-type"], ["unexpected-property"]),
    ],
)
def test_a_newer_release_brings_its_domains_ranges_and_members(thing, shipped, newer):
    page = md2rdf.extract(script({"@type": "Product"} | thing), BASE)
    for _ in range(2):  # Neither vocabulary may leave its answers in a cache for the other.
        assert [each.code for each in md2rdf.validate(page, vocabulary=graph(NEWER)).findings] == newer
        assert [each.code for each in md2rdf.validate(page).findings] == shipped


def test_a_new_subtype_is_one_although_a_page_was_validated_without_it():
    page = md2rdf.extract(script({"@type": "FlashOffer", "priceValidUntil": "2020-12-31"}), BASE)
    newer = graph("s:FlashOffer a rdfs:Class ; rdfs:subClassOf s:Offer .")
    for _ in range(2):
        assert [each.code for each in md2rdf.validate(page, "rich-results").findings] == ["unknown-type"]
        assert [each.code for each in md2rdf.validate(page, "rich-results", vocabulary=newer).findings] == ["expired"]


def test_a_newer_release_gives_suggestions():
    html = script({"@type": "Product", "pasport": "x"})
    assert [each.suggestion for each in validated(html, vocabulary=NEWER)] == ["passport"]
    assert [each.suggestion for each in md2rdf.validate(md2rdf.extract(html)).findings] == [None]


@pytest.mark.parametrize("thing", [{"@type": "Passport"}, {"@type": "Product", "recycled": 5}, UNKNOWN_MEMBER])
def test_an_unknown_terms_hint_names_the_release(thing):
    [finding] = md2rdf.validate(md2rdf.extract(script(thing))).findings
    assert finding.hint == "md2rdf knows Schema.org 30.0; --vocabulary takes a newer release"


def test_odd_additions_are_safe():
    odd = """s:Egg rdfs:subClassOf s:Hen . s:Hen rdfs:subClassOf s:Egg, :Bird . :Bird rdfs:subClassOf h:Product .
    s:laid rdfs:range xsd:date, s:Number . <https://schema.org/a(b> a rdfs:Class . s:name s:supersededBy s:Nothing ."""
    assert validated(script({"@type": "Egg", "sku": "1", "name": "x", "laid": "2024-01-01"}), vocabulary=odd) == ()


def test_the_shipped_release_adds_nothing():
    files = read_files([shared("schemaorg-30.0/schemaorg-current-https.ttl")], "vocabulary")
    assert additions_in(files, vocabularies_in(files)) == frozenset()
