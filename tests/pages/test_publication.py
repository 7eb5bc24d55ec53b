"""`convert`'s documents of several pages, its publishing options, and `convert --store`."""

import json
import re

import pyoxigraph as ox
import pytest
import rdflib
from click.testing import CliRunner

import md2rdf
from md2rdf.cli.main import main
from md2rdf.pages.publication import PageToWrite, Publication
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.void import PageOrigin
from tests.rdf.test_formats import AWKWARD
from tests.support import SYNTAX_OF, canonical, fingerprint, item, meta, script, triples, warc

SITE = "https://shop.example/"
PROV, VOID = "http://www.w3.org/ns/prov#", "http://rdfs.org/ns/void#"
OFFER = item("Offer", meta("price", "19,90") + meta("priceCurrency", "EUR"), 'itemprop="offers"')
PAGES = {
    "a.html": '<html lang="fr">' + item("Product", meta("name", "Bouilloire") + meta("sku", "K1") + OFFER),
    "b.html": item("Product", meta("name", "Pan") + meta("xsd", "a term")).replace("https:", "http:"),
    "c.html": "<p>No data",
    "d.html": script({"@type": "Recipe", "@id": "/42", "name": "Soup", "http://a.example/p": [1, 2]}),
}


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "site").mkdir()
    for name, html in PAGES.items():
        (tmp_path / "site" / name).write_text(html)
    return tmp_path / "site"


def command(*arguments):
    done = CliRunner().invoke(main, [*arguments, "--jobs", "1"], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done


def convert(*options, inputs=("site", "--base", SITE)):
    return command("convert", *inputs, *options).stdout


def refusal(*options, inputs=("site",)):
    with pytest.raises(md2rdf.UsageError) as refused:
        main.get_command(None, "convert").main([*inputs, *options], standalone_mode=False)
    return str(refused.value)


def quads(text, format):
    return list(ox.parse(text, SYNTAX_OF[format]))


def by_rdflib(text, format):
    dataset = rdflib.Dataset()
    dataset.parse(data=text, format={"nq": "nquads"}.get(format, format))
    return {each[:3] for each in dataset.quads()}


def test_turtle_declares_each_prefix_once():
    text = convert()
    assert re.findall("@prefix (.*) .", text) == ["schema: <https://schema.org/>", "schema_http: <http://schema.org/>"]
    assert text.startswith("@prefix schema:")


def test_json_ld_has_one_context_and_one_graph():
    text = convert("--to", "json-ld")
    assert text.count("@context") == text.count("@graph") == 1
    assert [node["@type"] for node in json.loads(text)["@graph"]] == ["Product", "schema_http:Product", "Recipe"]
    assert text == json.dumps(json.loads(text), indent=2) + "\n"


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("format", ["turtle", "trig", "json-ld", "xml"])
@pytest.mark.parametrize("pages", ["site", "site/d.html", "site/e.html"])
@pytest.mark.parametrize(
    "namespaces",
    [
        [],
        ["schema=http://schema.org/", f"shop={SITE}", "id=urn:md2rdf:node:"],
        ["schema=http://a.example/", "name=https://schema.org/", "ns1=urn:x:", "https=urn:y:", "rdfs=urn:z:"],
    ],
)
def test_no_prefix_changes_a_term(site, format, pages, namespaces, no_sockets):
    (site / "e.html").write_text(AWKWARD.replace("xsd:x", "schema_http:x") + item("A", '<a itemprop="b" href="xsd:y">'))
    inputs = (pages, "--base", SITE, "--skolemize")
    text = convert("--to", format, *(f"--namespace={each}" for each in namespaces), inputs=inputs)
    lines = convert("--to", "nt", inputs=inputs)
    assert fingerprint(triples(text, format)) == fingerprint(triples(lines))
    assert by_rdflib(text, format) == by_rdflib(lines, "nt")


def test_a_given_prefix_shortens_ids_too():
    assert "shop:42 a schema:Recipe" in convert("--namespace", f"shop={SITE}")
    assert '"@id": "shop:42"' in convert("--namespace", f"shop={SITE}", "--to", "json-ld")
    assert '[] a schema:Product ;\n    schema:name "Pan"' in convert("--namespace", "schema=http://schema.org/")


@pytest.mark.parametrize("pages", ["site", "site/a.html"])
def test_pages_and_named_graphs_of_an_input_are_named_graphs_in_json_ld(site, pages):
    inputs = (pages, "--base", SITE)
    expected = canonical(quads(convert("--to", "nq", inputs=inputs), "nq"))
    assert canonical(quads(convert("--named-graphs", inputs=inputs), "json-ld")) == expected
    for file in ("all.nq", "all.trig"):
        convert("-o", file, inputs=inputs)
        assert canonical(quads(convert("--to", "json-ld", inputs=[file]), "json-ld")) == expected


def test_the_default_graph_of_an_input_stays_the_default_graph_in_json_ld(tmp_path):
    text = "<urn:a> <urn:p> 1 . <urn:g> { <urn:a> <urn:p> 2 }"
    (tmp_path / "a.trig").write_text(text)
    assert quads(convert("--to", "json-ld", inputs=["a.trig"]), "json-ld") == quads(text, "trig")


def test_a_document_streams():
    def pages():
        yield from [PageToWrite(Graph.of_triples([("urn:a", "urn:p", "urn:b")], "urn:g"), PageOrigin("plain"))] * 2
        raise AssertionError("read too far")

    for format in SYNTAX_OF:
        assert any("urn:b" in piece for piece in Publication.checked(format, dataset="urn:d").whole(pages()))


def framed(tmp_path, frame, *options):
    (tmp_path / "frame.json").write_text(json.dumps(frame))
    return command("convert", "site", "--base", SITE, "--frame", "frame.json", *options)


@pytest.mark.parametrize("context", ["https://schema.org", "http://schema.org/"])
@pytest.mark.parametrize("type_key", ["@type", "type"])
def test_a_frame_with_schema_orgs_context_finds_both_spellings(tmp_path, context, type_key, no_sockets):
    frame = {"@context": context, type_key: "Product", "@explicit": True, "name": {}}
    found = json.loads(framed(tmp_path, frame, "--mode", "clean" if type_key == "type" else "plain").stdout)
    assert found["@context"] == context
    assert len(found["@graph"]) == 2
    assert {type_key: "Product", "name": "Pan"} in found["@graph"]


def test_a_frame_keeps_lexical_forms_and_takes_supplied_contexts_and_prefixes(tmp_path, no_sockets):
    (tmp_path / "context.json").write_text('{"@context": {"@vocab": "https://schema.org/", "cost": "price"}}')
    options = ["--context=https://a.example/c=context.json", "--namespace=id=urn:md2rdf:node:", "--skolemize"]
    frame = {"@context": "https://a.example/c", "@type": "Offer"}
    offer = json.loads(framed(tmp_path, frame, "--mode=clean", *options).stdout)
    assert (offer["cost"]["@value"], offer["@id"][:3]) == ("19.90", "id:")


def test_a_frame_that_matches_nothing_gets_a_note(tmp_path):
    assert "matches nothing" in framed(tmp_path, {"@type": "urn:x"}).stderr
    assert "matches nothing" not in framed(tmp_path, {}).stderr


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        ('{"@context": "https://a.example/c"}', "is not fetched; supply it with --context"),
        ('{"@context": {"@import": "https://a.example/c"}}', "is not fetched"),
        ('{"@context": 5}', "the frame is not valid"),
        ('{"@type": "urn:x", "@embed": "often"}', "the frame is not valid"),
        ("[]", "not a JSON object"),
        ("{", "cannot read the frame"),
    ],
)
def test_a_bad_frame_is_refused(tmp_path, frame, message, no_sockets):
    (tmp_path / "frame.json").write_text(frame)
    assert message in refusal("--frame", "frame.json")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--namespace 1a=urn:x:", "must be a letter"),
        ("--namespace a=https://a.example", "ends in /, # or :"),
        ("--namespace a=a.example/", "absolute IRI"),
        ("--namespace urn=urn:x:", "own scheme"),
        ("--namespace a=urn:x: --namespace a=urn:y:", "twice"),
        ("--namespace a=urn:x: --to nt", "nt has no prefixes"),
        ("--namespace rdf=urn:x: --to xml", "reserved"),
        ("--named-graphs --to turtle", "turtle has no named graphs"),
        ("--frame frame.json --to nq", "--frame is for json-ld"),
        ("--frame frame.json -o frame.json", "frame.json"),
        ("--describe --to script", "--describe is for the RDF formats"),
        ("--keep-language --mode plain", "goes with --mode clean"),
        ("--store store", "either inputs or a --store"),
    ],
)
def test_options_that_cannot_be_met_are_refused(tmp_path, options, message):
    (tmp_path / "frame.json").write_text("{}")
    assert message in refusal(*options.split())


def described(text, format):
    """The values of the description's properties, by their local names."""
    found = {}
    for quad in quads(text, format):
        if quad.predicate.value.startswith((PROV, VOID, "http://purl.org/dc", "urn:md2rdf:", "http://www.w3.org/2002")):
            assert quad.graph_name == ox.DefaultGraph()
            found.setdefault(re.split("[/#:]", quad.predicate.value)[-1], []).append(quad.object.value)
    return found


@pytest.mark.parametrize("format", SYNTAX_OF)
def test_the_description_has_the_sources_the_tool_and_the_counts(format):
    found = described(convert("--describe", "--to", format), format)
    assert found["source"] == found["wasDerivedFrom"] == [SITE + name for name in PAGES]
    assert (found["documents"], found["triples"]) == (["4"], [str(convert("--to", "nq").count("\n"))])
    assert (found["mode"], found["versionInfo"]) == (["plain"], [md2rdf.__version__])
    assert "generatedAtTime" not in found


def test_the_description_has_an_archives_time_of_capture_and_a_files_path_as_typed(tmp_path):
    archive = warc([(SITE, PAGES["a.html"].encode())], gzipped=False)
    (tmp_path / "a.warc").write_bytes(archive)
    found = described(convert("--describe", inputs=["a.warc", "site/b.html"]), "turtle")
    assert found["generatedAtTime"] == [re.search(rb"WARC-Date: (\S+)", archive)[1].decode()]
    assert found["source"] == [SITE, "site/b.html"]


def test_the_dataset_keeps_its_iri_when_a_page_goes(site):
    def dataset():
        return re.search(r"(\S+) a void:Dataset", convert("--describe", inputs=["site"]))[1]

    before = dataset()
    (site / "a.html").unlink()
    assert dataset() == before


def test_provenance_names_the_page():
    pages = {
        quad.object.value for quad in triples(convert("--provenance", "--to=nt")) if "2rdf:page" in quad.predicate.value
    }
    assert pages == {SITE + name for name in ("a.html", "b.html", "d.html")}


def test_a_script_has_the_same_lasting_iris():
    iris = [set(re.findall(r"urn:md2rdf:node:\w+", convert("--skolemize", "--to", to))) for to in ("nt", "script")]
    assert len(iris[0]) == 3
    assert iris[0] == iris[1]


def test_a_batch_and_a_query_have_the_same_lasting_iris():
    expected = sorted(convert("--skolemize", "--mode=clean", "--to=nt").splitlines())
    command("batch", "site", "--base", SITE, "--skolemize", "-o", "batch")
    assert sorted(convert("--mode=clean", "--to=nt", inputs=["batch", "--from=nq"]).splitlines()) == expected
    rows = command("query", "SELECT ?s { ?s schema:sku ?o }", "site", "--base", SITE, "--skolemize").stdout.split()
    assert f'<{rows[1]}> <https://schema.org/sku> "K1" .' in expected


def in_a_store(found):
    """Oxigraph keeps a number's value, and not its digits."""
    store = ox.Store()
    store.extend(found)
    return list(store)


@pytest.mark.parametrize("format", SYNTAX_OF)
def test_a_store_comes_out_as_its_pages_would(format):
    command("load", "site", "--base", SITE, "--store", "store")
    text = convert("--to", format, inputs=["--store", "store"])
    assert canonical(quads(text, format)) == canonical(
        in_a_store(quads(convert("--mode=clean", "--to", format), format))
    )


def test_a_store_takes_the_publishing_options():
    command("load", "site", "--base", SITE, "--store", "store", "--skolemize")
    options = ["--skolem-base", SITE, "--named-graphs", "--namespace", f"shop={SITE}"]
    done = command("convert", "--store", "store", *options)
    assert set(quads(done.stdout, "json-ld")) == set(in_a_store(quads(convert("--mode=clean", *options), "json-ld")))
    assert not done.stderr
    found = described(convert("--describe", inputs=["--store", "store"]), "turtle")
    assert (found["mode"], found["documents"], found["source"][0]) == (["clean"], ["3"], SITE + "a.html")
    assert '"name": "Pan"' in convert("--to=script", inputs=["--store", "store"])


def test_a_stored_page_that_rdf_xml_cannot_express_costs_only_itself(site):
    (site / "b2.html").write_text(script({"123": "x"}))
    command("load", "site", "--base", SITE, "--store", "store")
    done = CliRunner().invoke(main, ["convert", "--store", "store", "--to", "xml"])
    assert done.exit_code == 2
    assert "b2.html: RDF/XML cannot express" in done.stderr
    assert any("Soup" in str(quad) for quad in quads(done.stdout, "xml"))


def test_a_store_that_is_skolemized_late_says_so():
    command("load", "site", "--base", SITE, "--store", "store")
    done = command("convert", "--store", "store", "--skolemize", "--to=nt")
    assert "_:" not in done.stdout
    assert done.stderr.count("load the pages with --skolemize") == 1


@pytest.mark.parametrize("options", ["--merge", "--keep-language", "--mode=w3c", "--syntax=all", "-o store/a.ttl"])
def test_a_store_refuses_what_it_cannot_do(options):
    command("load", "site", "--store", "store")
    assert re.search("load|inside the store", refusal(*options.split(), inputs=["--store", "store"]))


def test_keep_language_leaves_the_pages_language_on_prose_alone():
    prose = {"name": "Bouilloire", "description": "En cuivre", "color": "rouge", "brand": "Maison", "unknown": "mot"}
    others = {"sku": "K1", "mpn": "AB", "price": "sur demande", "priceCurrency": "EUR", "telephone": "tél 01"}
    others |= {"postalCode": "AB1", "model": "2000", "releaseDate": "demain", "availability": "bientôt"}
    html = '<html lang="fr">' + item("Product", "".join(meta(*each) for each in (prose | others).items()))
    page = md2rdf.extract(html, keep_language=True)
    assert {str(value) for value in page.graph().objects() if getattr(value, "language", None)} == set(prose.values())
    assert page.serialize("turtle").replace("@fr", "") == md2rdf.extract(html, mode="clean").serialize("turtle")
