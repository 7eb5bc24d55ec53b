import pytest

import md2rdf
from md2rdf.core.limits import Limits
from md2rdf.pages.page import record_of
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF, RDF_TYPE, Literal
from md2rdf.things.view import PageView, is_empty
from md2rdf.vocab.context import SCHEMA, SCHEMA_HTTP
from tests.support import BASE, script

NODE = BASE + "#a"


def view_of(**properties):
    return PageView(record_of(md2rdf.extract(script({"@id": "#a", **properties}), BASE)).written)


def texts(statements):
    return [statement.object.text for statement in statements]


def test_schemaorg_has_one_namespace():
    view = view_of(
        **{"@type": [SCHEMA_HTTP + "Book", "Book", "Bok", "urn:x:Other"], "name": "a", SCHEMA_HTTP + "name": "b"}
    )
    assert view.types[NODE] == ("Book", "Bok")
    assert texts(view.properties[NODE][SCHEMA + "name"]) == ["a", "b"]


def test_the_members_of_a_list_are_values_of_its_owner():
    view = view_of(author=["a", {"@list": ["b", {"@list": ["c"]}, {"@id": "#d"}]}])
    *named, linked = members = view.properties[NODE][SCHEMA + "author"]
    assert list(view.properties) == [NODE]
    assert texts(named) == ["a", "b", "c"]
    assert {member[:2] for member in members} == {(NODE, SCHEMA + "author")}
    assert view.referrers[BASE + "#d"] == [linked]
    assert len({member.position() for member in members}) == 4
    assert len({member.position(of_name=True) for member in members}) == 1


def test_a_role_stands_in_front_of_the_property_that_it_repeats():
    role = {"@type": "PerformanceRole", "@id": "#r", "actor": {"@list": ["a", "b"]}}
    view = view_of(actor=role, director={"@id": "#r"})
    (actor,), (director,) = (view.properties[NODE][SCHEMA + name] for name in ("actor", "director"))
    assert texts(view.through_roles(actor)) == ["a", "b"]
    assert list(view.through_roles(director)) == [director]
    assert view.roles == {BASE + "#r": {SCHEMA + "actor"}}


@pytest.mark.parametrize(
    ("value", "expected"),
    [("", True), (" ", True), ({"@list": []}, True), ("a", False), ({"@id": "#b"}, False), ({"name": "b"}, False)],
)
@pytest.mark.parametrize("name", ["name", "url"])
def test_empty_values(name, value, expected):
    assert [is_empty(each) for each in view_of(**{name: value}).properties[NODE][SCHEMA + name]] == [expected]


def test_circles_end():
    actor = SCHEMA + "actor"
    cell = [(1, actor, 2), (2, RDF + "first", 3), (2, RDF + "rest", 2)]
    role = [(3, RDF_TYPE, SCHEMA + "Role"), (3, actor, 3), (3, actor, Literal("a"))]
    view = PageView(Graph.of_triples(cell + role))
    (statement,) = view.properties[1][actor]
    assert texts(view.through_roles(statement)) == ["a"]


def test_a_list_that_many_share_counts_against_the_output_limit():
    cells = [(n, RDF + name, value) for n in range(100) for name, value in (("first", Literal("a")), ("rest", n + 1))]
    owners = [(f"urn:x:{n}", SCHEMA + "author", 0) for n in range(100)]
    with pytest.raises(md2rdf.LimitError):
        PageView(Graph.of_triples(cells + owners), Limits(output_size=100_000))
