"""Python, the command and `batch` validate through one function."""

import gzip
import json
from pathlib import Path

import pytest
import rdflib

import md2rdf
from tests.audit.commands import BAD_DATE, BAD_PRICE, GOOD, report
from tests.audit.shop import write
from tests.support import script


def dataset(*pages, **options):
    graphs = rdflib.Dataset(**options)
    for number, html in enumerate(pages):
        graph = graphs.graph(rdflib.URIRef(f"https://shop.example/{number}"))
        graph += md2rdf.extract(html).graph()
    return graphs


@pytest.mark.parametrize("default_union", [False, True])
def test_each_graph_of_a_dataset_is_validated_and_named(default_union):
    graphs = dataset(GOOD, BAD_PRICE, BAD_PRICE, default_union=default_union)
    graphs.default_graph += md2rdf.extract(BAD_DATE).graph()
    findings = md2rdf.validate(graphs).findings
    assert [(each.code, each.message.partition(" (in the graph ")[2]) for each in findings] == [
        ("bad-date", ""),
        ("bad-price", "https://shop.example/1)"),
        ("bad-price", "https://shop.example/2)"),
    ]
    assert md2rdf.validate(dataset(GOOD)).conforms


def test_one_graph_does_not_make_up_for_what_another_lacks():
    recipe = {"@type": "Recipe", "@id": "https://shop.example/#tea", "name": "Tea"}
    graphs = dataset(script(recipe | {"image": "https://shop.example/tea.jpg"}), script(recipe))
    [feature] = md2rdf.validate(graphs, "rich-results").features
    assert ([verdict.ready for verdict in feature.verdicts], feature.ready) == ([True, False], False)


def test_shapes_in_a_named_graph_are_run():
    shapes = rdflib.Dataset().parse(
        format="trig",
        data="""@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix s: <https://schema.org/> .
        <urn:x:shapes> { [] sh:targetClass s:Offer ; sh:property [ sh:path s:sku ; sh:minCount 1 ] }""",
    )
    assert [each.code for each in md2rdf.validate(md2rdf.extract(GOOD), shapes=shapes).findings] == ["custom-shape"]


def test_python_the_command_and_batch_ignore_the_same_findings():
    html, ignore = BAD_PRICE + BAD_DATE, "bad-date:validFrom"
    write("site", {"a.html": html})
    md2rdf.batch("site", output="shards", validate=True, ignore=ignore)
    [shard] = Path("shards").glob("part-*.jsonl*")
    lines = gzip.decompress(shard.read_bytes()) if shard.suffix == ".gz" else shard.read_bytes()
    [finding] = md2rdf.validate(md2rdf.extract(html), ignore=ignore).findings
    [page] = report("site", "--ignore", ignore, status=1)["pages"]
    assert finding.code == "bad-price"
    assert [each["message"] for each in page["findings"]] == [json.loads(lines)["message"]] == [finding.message]


def test_python_takes_what_a_page_is_expected_to_have():
    page = md2rdf.extract(GOOD)
    assert md2rdf.validate(page, expect="Offer").conforms
    assert [each.code for each in md2rdf.validate(page, "none", expect=["Product"]).findings] == ["missing-expected"]
    with pytest.raises(md2rdf.UsageError, match="Product"):
        md2rdf.validate(page, expect="Prodcut")
    with pytest.raises(md2rdf.UsageError, match="needs a page"):
        md2rdf.validate(page.graph(), expect="Offer")
