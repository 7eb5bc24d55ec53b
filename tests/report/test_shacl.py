"""The SHACL report joins the data that `convert --skolemize` gives."""

import json
import pickle

import pyoxigraph as ox
import pytest
import rdflib
import turbohtml
from rdflib import RDF, SH, BNode, Literal, Namespace, URIRef
from rdflib.collection import Collection
from rdflib.compare import isomorphic
from starlette.testclient import TestClient

import md2rdf
from md2rdf.report.formats import REPORT_FORMATS
from md2rdf.workbench.app import create_app
from md2rdf.workbench.requests import ServerSettings
from tests.support import BASE, EXAMPLES, item, meta, run, script, triples

HTTP, HTTPS = Namespace("http://schema.org/"), Namespace("https://schema.org/")
EX, OURS = Namespace("https://example.org/ns#"), Namespace("urn:md2rdf:")
MODES = ("plain", "w3c", "clean")
PREFIXES = f"@prefix sh: <{SH}> . @prefix : <{HTTPS}> . @prefix ex: <{EX}> ."
SHOP = """<html lang="fr"><div itemscope itemtype="http://schema.org/Product"><b itemprop="name">Bouilloire</b>
<b itemprop="colour"> rouge </b> <b itemprop="Brand">Acme</b> <b itemprop="gtin13">123</b>
<p itemprop="offers" itemscope itemtype="http://schema.org/Offer"><b itemprop="price">19,90 €</b></p></div>"""


def parsed(turtle):
    return rdflib.Graph().parse(data=PREFIXES + turtle, format="turtle")


def results(report):
    return list(report.objects(None, SH.result))


def triple_of(report, result):
    return tuple(report.value(result, each) for each in (SH.focusNode, SH.resultPath, SH.value))


def shop(mode="plain", **keywords):
    """The page, and its data with lasting IRIs."""
    data = md2rdf.extract(SHOP, BASE, mode=mode, skolemize=True, **keywords).graph()
    return md2rdf.extract(SHOP, BASE, mode=mode, **keywords), data


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("profile", ["schemaorg", "rich-results"])
def test_a_result_of_a_built_in_profile_is_a_triple_of_the_data(mode, profile):
    page, data = shop(mode)
    report = md2rdf.validate(page, profile).graph()
    found = [triple_of(report, each) for each in results(report)]
    with_values = [each for each in found if each[2] is not None]
    assert len(with_values) >= 4
    assert [each for each in with_values if each not in data] == []
    assert {focus for focus, _, _ in found} <= set(data.subjects())
    assert all(report.value(each, SH.sourceShape) for each in results(report))


def test_a_missing_property_is_spelled_as_its_item_spells_the_others():
    report = md2rdf.validate(shop()[0], "rich-results").graph()
    assert HTTP.priceCurrency in set(report.objects())
    assert not any(str(term).startswith((str(HTTPS), "urn:md2rdf:read")) for term in report.objects())


def test_a_page_that_clean_mode_reads_twice():
    price = '<b itemprop="price">19<sup>90</sup></b>'
    html = item("Product", meta("colour", "red") + item("Offer", price, 'itemprop="offers"'))
    report = md2rdf.validate(md2rdf.extract(html, BASE, mode="clean")).graph()
    data = md2rdf.extract(html, BASE, mode="clean", skolemize=True).graph()
    found = [triple_of(report, each) for each in report.subjects(SH.value)]
    assert found
    assert all(each in data for each in found)


@pytest.mark.parametrize("mode", MODES)
def test_a_result_of_a_users_shape_is_a_triple_of_the_data(mode):
    shapes = parsed("""ex:Product sh:targetClass :Product ; sh:property [ sh:path :name ; sh:maxLength 3 ],
        [ sh:path :offers ; sh:class :Person ] . ex:Offer sh:targetClass :Offer ; sh:path :price ; sh:in (1) .""")
    page, data = shop(mode)
    report = md2rdf.validate(page, "none", shapes).graph()
    assert [triple_of(report, each) in data for each in results(report)] == [True] * 3


def test_a_blank_shape_and_a_sequence_path():
    shapes = parsed("ex:S sh:targetClass :Product ; sh:property [ sh:path (:offers :price) ; sh:maxLength 2 ] .")
    page, data = shop()
    report = md2rdf.validate(page, "none", shapes).graph()
    [result] = results(report)
    focus, path, value = triple_of(report, result)
    assert list(Collection(report, path)) == [HTTP.offers, HTTP.price]
    assert value == Literal("19,90 €", lang="fr") == data.value(data.value(focus, HTTP.offers), HTTP.price)
    shape = report.value(result, SH.sourceShape)
    assert (report.value(shape, SH.maxLength), report.value(result, OURS.namedShape)) == (Literal(2), EX.S)
    assert list(Collection(report, report.value(shape, SH.path))) == [HTTPS.offers, HTTPS.price]


def test_the_path_to_a_member_of_a_list():
    html = script({"@context": "https://schema.org", "@type": "Offer", "price": {"@list": ["cheap"]}})
    report = md2rdf.validate(md2rdf.extract(html, BASE, mode="clean")).graph()
    price, rest, first = Collection(report, report.value(report.value(None, SH.value, Literal("cheap")), SH.resultPath))
    assert (price, report.value(rest, SH.zeroOrMorePath), first) == (HTTPS.price, RDF.rest, RDF.first)


@pytest.mark.parametrize("severity", [SH.Info, SH.Warning, EX.Fatal])
def test_every_severity_is_kept(severity):
    shapes = parsed(f"ex:S sh:targetClass :Product ; sh:path :sku ; sh:minCount 1 ; sh:severity <{severity}> .")
    report = md2rdf.validate(shop()[0], "none", shapes).graph()
    assert list(report.objects(None, SH.resultSeverity)) == [severity]
    assert list(report.objects(None, SH.resultPath)) == [HTTP.sku]
    assert list(report.objects(None, SH.conforms)) == [Literal(False)]


def test_results_that_read_alike_are_one_finding_and_stay_two_results():
    shapes = parsed('ex:S sh:targetClass :Product ; sh:path :name ; sh:maxLength 2 ; sh:in (1) ; sh:message "No" .')
    report = md2rdf.validate(shop()[0], "none", shapes)
    assert (len(report.findings), len(results(report.graph()))) == (1, 2)


def test_a_note_on_reading_and_a_warning_on_the_shapes_are_no_results():
    page = md2rdf.extract(item("Product", meta("name", "Café")).encode(), BASE)
    report = md2rdf.validate(page, shapes=parsed("ex:S sh:targetClass :Prodcut .")).graph()
    remarks = {str(report.value(each, OURS.code)) for each in report.objects(None, OURS.remark)}
    assert (results(report), remarks) == ([], {"undeclared-encoding", "custom-shape"})
    assert list(report.objects(None, SH.conforms)) == [Literal(True)]


def test_a_graphs_own_nodes():
    dataset = rdflib.Dataset()
    for name, price in ((EX.a, Literal("cheap", lang="en")), (EX.b, Literal("dear"))):
        dataset.graph(name).add((offer := BNode(), RDF.type, HTTP.Offer)).add((offer, HTTP.price, price))
    shapes = parsed("ex:S sh:targetClass :Offer ; sh:path :price ; sh:maxLength 2 .")
    report = md2rdf.validate(dataset, shapes=shapes)
    quads = list(dataset.quads((None, HTTP.price, None, None)))
    dataset.remove_graph(EX.a)  # the report is of the graphs as they were
    graph = report.graph()
    assert sorted(triple_of(graph, each) for each in results(graph)) == sorted([quad[:3] for quad in quads] * 2)
    assert isomorphic(graph, rdflib.Graph().parse(data=report.serialize(), format="turtle"))


def test_a_graph_whose_iris_turtle_cannot_hold():
    graph = rdflib.Graph().add((URIRef("an offer"), RDF.type, HTTPS.Offer)).add((URIRef("an offer"), HTTPS.prise, EX.a))
    report = md2rdf.validate(graph)
    assert URIRef("an offer") in report.graph().objects(None, SH.focusNode)
    assert list(ox.parse(report.serialize(), ox.RdfFormat.TURTLE))


def test_the_command_with_a_skolem_base(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.html").write_text(SHOP, "utf-8")
    options = (tmp_path, "--base", "https://example.org/", "--skolem-base", "https://data.example")
    data = rdflib.Graph().parse(data=run("convert", *options, "--to", "nt").stdout, format="nt")
    text = run("validate", *options, "--format", "turtle", "--no-config", status=1).stdout
    report = rdflib.Graph().parse(data=text, format="turtle")
    assert len(triples(text, "turtle")) == len(report)
    assert text.count("@prefix sh:") == 1
    found = [triple_of(report, each) for each in results(report)]
    assert all(each in data and each[0].startswith("https://data.example/.well-known/genid/") for each in found)
    assert len({focus for focus, _, _ in found}) == 4
    assert all(each.startswith("30.") for each in report.objects(None, OURS.schemaorgRelease))
    assert len(list(report.subjects(OURS.schemaorgRelease))) == 2
    assert "--format turtle" in run("validate", *options, "--no-config", status=2).stderr


@pytest.mark.parametrize("mode", ["plain", "clean"])
def test_a_site_rules_result_joins_too(mode, tmp_path):
    image = '<img itemprop="image" src="gone.png">'
    (tmp_path / "a.html").write_text(item("Product", meta("name", "Mug") + meta("gtin13", "4006381333931") + image))
    (tmp_path / "b.html").write_text(item("Product", meta("name", "Garden hose") + meta("gtin13", "4006381333931")))
    (tmp_path / "index.html").write_text('<img src="here.png">')
    (tmp_path / "here.png").touch()
    options = (tmp_path, "--base", "https://shop.example/", "--mode", mode)
    data = rdflib.Graph().parse(data=run("convert", *options, "--skolemize", "--to", "nt").stdout, format="nt")
    report = rdflib.Graph().parse(data=run("validate", *options, "--format", "turtle", "--no-config").stdout)
    codes = {str(report.value(each, OURS.code)) for each in results(report)}
    assert codes == {"missing-target", "duplicate-identifier"}
    assert all(triple_of(report, each) in data for each in results(report))
    assert all(page.startswith("https://shop.example/") for page in report.objects(None, OURS.page))


def test_the_server():
    given = {"base": BASE, "mode": "clean", "skolem-base": "https://data.example"}
    with TestClient(create_app(ServerSettings()), "http://localhost") as client:
        text = client.post("/api/validate", params=given, content=SHOP, headers={"Accept": "text/turtle"}).text
    report, (_, data) = rdflib.Graph().parse(data=text), shop("clean", skolem_base="https://data.example")
    assert [triple_of(report, each) in data for each in results(report)] == [True] * 4


@pytest.mark.parametrize("format", REPORT_FORMATS)
def test_python_writes_every_format(format):
    report = pickle.loads(pickle.dumps(md2rdf.validate(shop()[0], "rich-results")))
    assert "colour" in report.serialize(format)
    assert "colour" in md2rdf.validate(shop()[1]).serialize(format)


def test_python_writes_what_the_command_does():
    path = EXAMPLES / "mistakes.html"
    [page] = md2rdf.read(path)
    written = run("validate", path, "--format", "turtle", "--no-config", status=1).stdout
    assert md2rdf.validate(page).serialize() == written
    written = run("validate", path, "--format", "json", "--no-config", status=1).stdout
    assert json.loads(md2rdf.validate(page).serialize("json"))["causes"] == json.loads(written)["causes"]
    with pytest.raises(md2rdf.UsageError, match="choose from"):
        md2rdf.validate(page).serialize("yaml")


def test_a_notebook_shows_page_text_as_text():
    hostile = "<img src=x onerror=alert(1)>\u202e"
    page = md2rdf.extract(item("Product", meta("gtin13", hostile) + meta("name", hostile)), BASE)
    rows = md2rdf.Rows([{"<i>": [hostile, 2]}] * 101, ["<i>"])
    for shown in (md2rdf.validate(page, "rich-results"), rows):
        html = shown._repr_html_()
        assert "&lt;img src=x onerror=alert(1)&gt;" in html
        assert "\u202e" not in html
        assert turbohtml.parse(html).select("img, i") == []
    assert len(turbohtml.parse(html).select("tbody tr")) == 100
    assert "101 rows; the first 100 are shown" in html
