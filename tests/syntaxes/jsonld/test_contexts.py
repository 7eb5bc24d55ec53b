"""Contexts that we lack or that an archive has rewritten, and lists that PHP printed as objects."""

import json
import warnings

import pytest

import md2rdf
from md2rdf.pages.page import record_of
from tests.support import assert_graph, codes, script

CONTEXTS = ["https://schema.org", ["https://schema.org", {"z": "urn:z"}]]
REMOTE = {"@context": ["https://schema.org", "https://contexts.example/"], "@type": "Gadget", "size2": 1}
MISSPELT = {"@context": "https://schema.org", "@type": "Prodcut"}


@pytest.mark.parametrize(
    "value",
    [[MISSPELT, REMOTE], {**MISSPELT, "about": REMOTE}, {"@context": {"z": "urn:z"}, "@graph": [REMOTE, MISSPELT]}],
)
def test_an_unfetched_context_is_a_warning_and_hides_no_neighbours_error(value):
    report = md2rdf.validate(md2rdf.extract(script(json.dumps(value))))
    found = {(each.code, each.severity, each.suggestion) for each in report.findings if each.severity != "info"}
    assert found == {("remote-context", "warning", None), ("unknown-type", "error", "Product")}


@pytest.mark.parametrize(
    "archive",
    ["https://web.archive.org/web/20200102030405/", "/web/20200102030405im_/", "//a.example/b/c/20200102030405mp_/"],
)
@pytest.mark.parametrize("others", [[], [{"z": "urn:z"}]])
def test_what_a_web_archive_has_rewritten(archive, others):
    schema = archive + "https://schema.org/"
    html = script({"@context": [schema, *others], "@type": schema + "Offer", "availability": schema + "InStock"})
    assert "archived-context" in codes(assert_graph(html, "[a :Offer; :availability :InStock] .", mode="clean"))
    assert "remote-context" in codes(md2rdf.extract(html, mode="w3c"))


def test_another_host_is_not_schema_org():
    html = script({"@type": "https://schema.orgPark", "url": "https://schema.organic"})
    assert_graph(html, "[a :Park; :url <https://schema.organic>] .", mode="clean")


@pytest.mark.parametrize("context", CONTEXTS)
@pytest.mark.parametrize(
    ("members", "turtle"),
    [
        ({"a": {"0": "b", "2": {"c": 1}}}, '[:a "b", [:c 1]] .'),
        ({"a": {"1": "b", "2": "c"}}, '[:a "b", "c"] .'),
        ({"a": [{"4711": {"c": 1}}]}, "[:a [:c 1]] ."),
        ({"a": {"@list": {"0": 1, "2": 2}}}, "[:a (1 2)] ."),
        ({"@type": {"0": "A", "2": "B"}}, "[a :A, :B] ."),
        ({"@graph": {"1": {"a": 1}, "3": {"a": 2}}}, "[:a 1] . [:a 2] ."),
        ({"0": {"a": 1}, "1": {"a": 2}}, "[:a 1] . [:a 2] ."),
    ],
)
def test_a_list_printed_as_an_object(members, turtle, context):
    html = script({"@context": context, **members})
    assert codes(assert_graph(html, turtle)) == ["list-as-object"]


@pytest.mark.parametrize("context", CONTEXTS)
@pytest.mark.parametrize(("table", "turtle"), [({"1": 3, "5": 9}, ":1 3; :5 9"), ({"2020": "b"}, ':2020 "b"')])
def test_a_table_by_number_is_no_list(table, turtle, context):
    assert codes(assert_graph(script({"@context": context, "a": table}), f"[:a [{turtle}]] .")) == []


def test_only_what_needed_repair_is_marked_as_repaired():
    sound = '{"@context": "https://schema.org", "@type": "Park", "a": 1, "a": 2}'
    html = script(f'[{sound}, {{"@type": "Park"}}]') + script('{"@context": "https://schema.org", "a": 1,}')
    statements = record_of(md2rdf.extract(html)).graph.statements
    assert [each.origin.is_repaired for each in statements] == [False, False, False, True, True]


def test_reading_neither_warns_nor_touches_the_warning_filters(monkeypatch):
    """The filters belong to the whole process, so a thread that restores them may undo another's change."""
    terms = {"@future": "urn:a", "b": "@future", "c": {"@reverse": "@future"}, "d": "urn:d", "e": {"@reverse": "@id"}}
    html = script({"@context": terms, "d": 1})
    md2rdf.extract(html)
    with warnings.catch_warnings(action="error"), monkeypatch.context() as patch:
        patch.delattr(warnings, "catch_warnings")
        assert codes(assert_graph(html, "[<urn:d> 1] .")) == []


def test_contexts_that_grow_with_the_square_meet_the_output_limit():
    terms = {f"t{number}": {"@id": "urn:t", "@context": {"a": f"urn:{number}"}} for number in range(1000)}
    with pytest.raises(md2rdf.LimitError):
        md2rdf.extract(script({"@context": terms, "t1": 1}), limits=md2rdf.Limits(output_size=200_000))


def test_a_type_of_an_unfetched_context_is_not_made_an_address_on_the_site():
    html = script({"@context": ["https://contexts.example/", {"a": "urn:a"}], "@type": "Gadget", "a": 1})
    assert codes(assert_graph(html, "[<urn:a> 1] .")) == ["remote-context"]


def test_a_contexts_bad_language_is_reported_once_where_it_stands():
    html = script('{"@context": {"@language":\n"en_GB"},\n"urn:a": ["b", "c"]}')
    assert [(each.code, each.line) for each in md2rdf.extract(html).findings] == [("bad-language", 2)]
