"""The exported shapes are the truth: run one at a time and cached, they give what pyshacl gives for them whole."""

import re

import pyoxigraph as ox
import pyrudof
import pyshacl
import pytest
import rdflib
from rdflib.namespace import SH

import md2rdf
from md2rdf.pages.page import record_of
from md2rdf.rdf.rdflib_terms import from_rdflib, graph_of
from md2rdf.rdf.terms import Literal
from md2rdf.things.view import PageView
from md2rdf.validation.names import THING, WHEN
from md2rdf.validation.profiles import RICH_RESULTS_FILES
from md2rdf.validation.rich import facts
from md2rdf.validation.rich.data import as_exported
from md2rdf.validation.rich.feature_shapes import rich_shapes
from md2rdf.validation.rich.walk import Walk
from md2rdf.validation.shacl.adapter import LoadedShapes
from md2rdf.validation.shacl.cache import result_cache
from md2rdf.validation.shipped_shapes import SHAPES_FOLDER
from md2rdf.vocab.schemaorg import vocabulary
from tests.support import BASE, real_pages, run, script
from tests.validation.rich.things import DOUBTFUL, NOT_READY, PRODUCT, READY, STILL_READY, edited, validated

TURTLE = "\n".join((SHAPES_FOLDER / name).read_text("utf-8") for name in RICH_RESULTS_FILES)
# For these, the walk chooses the value that a finding points at.
WITHOUT_VALUE = ("minCount", "qualifiedMinCount", "maxCount", "equals", "disjoint", "lessThan", "lessThanOrEquals")
COMPONENTS_WITHOUT_VALUE = {SH[f"{name[0].upper()}{name[1:]}ConstraintComponent"] for name in WITHOUT_VALUE}


def data_of(html, url):
    record = record_of(md2rdf.extract(html, url))
    return facts.data_graph(PageView(record.written), record.source)


def renamed(term, number):
    """So that many pages can share one graph, and one slow run of pyshacl."""
    if not isinstance(term, str) or term.startswith(("https://schema.org/", "urn:md2rdf:page")):
        return term
    return f"{term}.{number}" if term.startswith("urn:") else re.sub("(?<=//)", f"p{number}.", term, count=1)


def united(pages):
    return graph_of(
        (renamed(subject, number), predicate, renamed(value, number))
        for number, page in enumerate(pages)
        for subject, predicate, value in data_of(*page).triples()
    )


def ours(numbered_pages):
    result_cache.clear()
    return {
        (
            each.shape,
            renamed(as_exported(each.focus), number),
            each.component,
            None if each.parameter in WITHOUT_VALUE else renamed(as_exported(each.value), number),
        )
        for number, page in numbered_pages
        for results in Walk(data_of(*page)).features().values()
        for each in results
    }


def plain(data, shapes):
    report = pyshacl.validate(data, shacl_graph=graph_of(shapes))[1]
    return {
        (
            str(report.value(result, SH.sourceShape)),
            str(report.value(result, SH.focusNode)),
            str(component),
            None if component in COMPONENTS_WITHOUT_VALUE else from_rdflib(report.value(result, SH.value)),
        )
        for result in report.objects(None, SH.result)
        for component in report.objects(result, SH.sourceConstraintComponent)
    }


def made_pages(cases):
    return [(script(edited(READY[name], edits)), BASE) for name, edits, *_ in cases]


@pytest.mark.parametrize("kind", ["real", "made"])
def test_plain_pyshacl_agrees_in_either_order(kind):
    if kind == "real":
        pages = [(html, url) for url, html in real_pages(every=12)]
    else:
        pages = made_pages([*NOT_READY, *STILL_READY, *DOUBTFUL])
    expected = plain(united(pages), rich_shapes().triples)
    numbered = list(enumerate(pages))
    assert len(expected) > 500
    assert ours(numbered) == expected
    assert ours(numbered[::-1]) == expected


def test_a_condition_holds_where_plain_pyshacl_says_that_it_does():
    data = united(made_pages(NOT_READY[::8]))
    conditions = [name for name in rich_shapes().by_subject if str(name).startswith(WHEN)]
    shapes = list(rich_shapes().described(conditions))
    for name in conditions:
        shapes += [(f"{name}:test", str(SH.targetSubjectsOf), THING), (f"{name}:test", str(SH.node), name)]
    unmet = {
        (f"{name}:test", str(thing), str(SH.NodeConstraintComponent), str(thing))
        for thing in data.subjects(rdflib.URIRef(THING))
        for name in conditions
        if (thing, rdflib.URIRef(name), thing) not in data
    }
    assert plain(data, shapes) == unmet


def test_the_commands_export_what_another_engine_can_run(tmp_path):
    html = script({"@graph": [edited(READY[name], edits) for name, edits, _ in NOT_READY[::6]]})
    (tmp_path / "page.html").write_text(html, "utf-8")
    data = run("shapes", "--profile", "rich-results", "--data-graph", tmp_path / "page.html", "--base", BASE).stdout
    assert TURTLE in run("shapes", "--profile", "rich-results").stdout.replace("\r\n", "\n")
    rudof = pyrudof.Rudof(pyrudof.RudofConfig())
    rudof.read_data(data)
    rudof.read_shacl(TURTLE)
    rudof.validate_shacl()
    reports = [
        pyshacl.validate(data, shacl_graph=TURTLE, data_graph_format="turtle", shacl_graph_format="turtle")[1],
        rdflib.Graph().parse(data=rudof.serialize_shacl_validation_results(pyrudof.ResultShaclValidationFormat.Turtle)),
    ]
    results = Walk(data_of(html, BASE)).features().values()
    expected = {(as_exported(each.focus), each.severity == "error") for group in results for each in group}
    for report in reports:
        assert expected == {
            (str(focus), report.value(result, SH.resultSeverity) == SH.Violation)
            for result, focus in report.subject_objects(SH.focusNode)
            if (None, SH.result, result) in report
        }


def test_things_of_one_template_need_pyshacl_only_once(monkeypatch):
    validated(PRODUCT | {"description": "Holds a cup.", "color": "blue"})
    monkeypatch.setattr(LoadedShapes, "results", lambda self, shape, *_: pytest.fail(f"ran {shape} again"))
    assert validated(PRODUCT | {"name": "Jug", "description": "Holds a pint.", "color": "red"}).conforms


def test_the_most_deeply_nested_shapes_pass_meta_shacl():
    """pyshacl gives up past a certain depth, and takes a minute over all the shapes."""
    choices = [shape for shape, predicate, _ in rich_shapes().triples if predicate == str(SH["or"])]
    conforms, _, text = pyshacl.entrypoints.meta_validate(graph_of(rich_shapes().described(choices)), inference="none")
    assert conforms, text


def test_the_shapes_use_real_terms_and_define_what_they_name():
    assert sorted(path.name for path in (SHAPES_FOLDER / "rich-results").iterdir()) == sorted(
        name.partition("/")[2] for name in RICH_RESULTS_FILES
    )
    known = vocabulary()
    used = {value for _, _, value in rich_shapes().triples if not isinstance(value, int | Literal)}

    def names(pattern):
        return {found[1] for iri in used if (found := re.fullmatch(pattern, iri))}

    assert names("urn:md2rdf:(?:is|kind|not):(.*)") <= set(known.parents)
    assert names("urn:md2rdf:(?:read|shared|has|no):(.*?)(?:-input)?") - set(known.domains) == {"xPath"}
    assert names("https://schema.org/(.*)") <= {*known.members, *known.domains}
    defined = {name for name in rich_shapes().by_subject if isinstance(name, str)}
    features = {
        quad.subject.value for quad in ox.parse(TURTLE, ox.RdfFormat.TURTLE) if "feature" in quad.predicate.value
    }
    assert names("(urn:md2rdf:(?:rich|when):.*)") == defined - features - {"urn:md2rdf:preparedForRichResults"}
