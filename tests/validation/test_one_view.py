"""Things, the default profile and rich results agree on what a page's values are."""

import pytest
import rdflib

import md2rdf
from tests.support import BASE, codes, script
from tests.validation.pages import report, said
from tests.validation.rich.things import AUTHOR, IMAGE, PRODUCT, REVIEW, a, edited, features, validated


def verdicts(thing):
    return {
        name: [(each.type, each.missing_required) for each in feature.verdicts]
        for name, feature in features(thing).items()
    }


@pytest.mark.parametrize("kind", ["Role", "OrganizationRole"])
@pytest.mark.parametrize("author", [AUTHOR, {"@list": [AUTHOR]}, a("Role", author=AUTHOR)])
def test_rich_results_look_through_a_role_as_things_do(kind, author):
    plain = edited(PRODUCT, {"review": REVIEW})
    with_role = edited(plain, {"review.author": a(kind, roleName="Editor", author=author)})
    assert md2rdf.extract(script(with_role), BASE).main().get("review.author.name") == AUTHOR["name"]
    assert verdicts(with_role) == verdicts(plain)
    assert codes(validated(with_role)) == codes(validated(plain))


def test_what_is_behind_a_role_is_still_validated():
    for author in (a("Person"), a("Person", name="undefined")):
        review = edited(REVIEW, {"author": a("Role", author=author)})
        assert not features(edited(PRODUCT, {"review": review}))["Review snippet"].ready


def test_a_role_is_not_taken_for_the_owner_of_its_value_or_for_a_thing_of_its_own():
    picture = a("ImageObject", contentUrl=IMAGE, license=IMAGE)
    role = a("Role", review=REVIEW, image=picture)
    assert verdicts(edited(PRODUCT, {"review": role}))["Review snippet"] == [("Review", ())]
    credited = edited(REVIEW, {"author": a("Role", author=AUTHOR, image=picture)})
    assert verdicts(edited(PRODUCT, {"review": credited})) == verdicts(edited(PRODUCT, {"review": REVIEW}))


@pytest.mark.parametrize(
    ("kind", "name", "good", "bad"),
    [
        ("Offer", "price", "5", "$5"),
        ("Offer", "availability", "https://schema.org/InStock", "https://schema.org/InStok"),
        ("Event", "startDate", "2026-04-29", "29 April 2026"),
        ("Product", "name", "Pot", "{{ title }}"),
        ("Product", "name", "Pot", ""),
        ("Product", "gtin13", "4006381333931", "4006381333932"),
        ("Book", "author", AUTHOR, a("Product", name="Pot")),
    ],
)
def test_a_value_in_a_list_is_validated_like_any_other(kind, name, good, bad):
    expected = said(script(a(kind, **{name: [good, bad]})))
    assert len(expected) == 1
    assert said(script(a(kind, **{name: {"@list": [good, bad]}}))) == expected
    assert said(script(a(kind, **{name: {"@list": [good, {"@list": [bad]}]}}))) == expected
    assert said(script(a(kind, **{name: {"@list": [good]}}))) == []


def test_a_finding_in_a_list_points_at_the_member():
    html = script(a("Offer", price={"@list": ["5", "$6"]}))
    (finding,) = report(html).findings
    assert (finding.type, finding.property, finding.value) == ("Offer", "price", "$6")
    assert html.split("\n")[finding.line - 1].strip() == '"$6"'


def test_lists_in_rdfa_and_in_a_graph_are_validated():
    html = '<p vocab="https://schema.org/" typeof="Event"><meta property="startDate" inlist content="soon"></p>'
    assert codes(report(html)) == ["bad-date"]
    graph = rdflib.Graph().parse(data="@prefix : <https://schema.org/> . [a :Event; :startDate ('soon')] .")
    assert codes(md2rdf.validate(graph)) == ["bad-date"]


def test_the_name_of_a_property_with_a_list_is_one_mistake():
    assert said(script(a("Book", atuhor={"@list": ["A", "B"]}))) == [("unknown-property", "author", True)]
    assert "unknown-property" in codes(report(script(a("Book", atuhor={"@list": []}))))


def test_a_private_field_is_one_mistake_whatever_its_list_holds():
    assert codes(report(script(a("Book", zzzz={"@list": [{"qqqq": 1}, {"wwww": 2}]})))) == ["unknown-property"]


def test_a_placeholder_in_a_list_costs_a_rich_result():
    assert not features(edited(PRODUCT, {"name": {"@list": ["undefined"]}}))["Merchant listing"].ready


def test_a_list_cell_that_is_described_as_a_thing_is_validated():
    data = "@prefix : <https://schema.org/> . [a :ItemList; :nmae 'a'; <{0}first> 'b'; <{0}rest> ()] ."
    assert codes(md2rdf.validate(rdflib.Graph().parse(data=data.format(rdflib.RDF)))) == ["unknown-property"]


def test_a_member_of_a_list_is_fixed_in_place():
    html = script(a("Offer", priceCurrency={"@list": ["USD", "eur"]}))
    ((span, text),) = report(html).findings[0].edits
    assert (html.split("\n")[span.line - 1][span.column - 1 : span.end_column - 1], text) == ("eur", "EUR")
