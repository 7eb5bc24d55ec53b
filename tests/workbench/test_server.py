from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from rdflib import RDF, SDO, Dataset, Graph, Namespace, URIRef
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import JSON, POST, TURTLE, SPARQLWrapper
from starlette.testclient import TestClient

from md2rdf.html.local_files import LocalFile
from md2rdf.workbench.app import create_app
from md2rdf.workbench.requests import ServerSettings
from md2rdf.workbench.server import Server
from tests.support import BASE, EXAMPLES, item, meta, run, serving, triples

PRICES = "SELECT ?price { ?offer schema:price ?price } ORDER BY ?price"
SERVICE_DESCRIPTION = "http://www.w3.org/ns/sparql-service-description#"
MISTAKES = (EXAMPLES / "mistakes.html").read_bytes()


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    store = tmp_path_factory.mktemp("store")
    run("load", EXAMPLES, "--store", store)
    with (
        serving("--store", store, "--query-timeout", 5) as (url, _),
        httpx2.Client(base_url=url, trust_env=False, timeout=60) as client,
    ):
        yield client


@pytest.mark.parametrize(
    ("accept", "format"),
    [
        ("*/*", "turtle"),
        ("application/ld+json", "json-ld"),
        ("text/turtle;q=0.5, application/n-triples", "nt"),
        ("text/turtle;q=0, */*", "json-ld"),
    ],
)
def test_convert_negotiates(client, accept, format):
    response = client.post("/api/convert", params={"base": BASE}, content=MISTAKES, headers={"Accept": accept})
    assert len(triples(response.text, format)) == 8


def test_convert_takes_options_and_the_headers_charset(client):
    html = item("Offer", meta("price", "5 €")).encode("iso-8859-15")
    response = client.post(
        "/api/convert?to=nt&mode=clean", content=html, headers={"Content-Type": "text/html; charset=iso-8859-15"}
    )
    assert '"5"^^' in response.text


def test_validate(client):
    assert [each["line"] for each in client.post("/api/validate", content=MISTAKES).json()["pages"][0]["findings"]] == [
        7,
        9,
    ]
    assert (
        "Merchant listing"
        in client.post("/api/validate?profile=rich-results", content=MISTAKES, headers={"Accept": "text/plain"}).text
    )


@pytest.mark.parametrize(
    ("method", "path", "keywords", "status"),
    [
        ("GET", "/nowhere", {}, 404),
        ("GET", "/static/%2e%2e/app.py", {}, 404),
        ("GET", "/api/convert", {}, 405),
        ("POST", "/api/convert?mode=odd", {}, 400),
        ("POST", "/api/convert", {"headers": {"Accept": "image/png"}}, 406),
        ("POST", "/api/convert", {"content": bytes(range(256))}, 422),
        ("POST", "/api/convert", {"content": b" " * 16_000_001}, 413),
        ("POST", "/api/convert", {"content": iter([b" " * 1_000_000] * 17)}, 413),
        ("GET", "/", {"headers": {"Host": "rebound.example"}}, 403),
        ("POST", "/api/convert", {"headers": {"Origin": "https://other.example"}}, 403),
        ("POST", "/api/convert", {"headers": {"Origin": "null"}}, 403),
        ("GET", "/sparql?query=ASK{}", {"headers": {"Sec-Fetch-Site": "cross-site"}}, 403),
        ("GET", "/sparql?default-graph-uri=urn:a", {}, 400),
        ("GET", "/sparql?query=ASK{", {}, 400),
        ("GET", "/sparql?query=ASK{}&default-graph-uri=urn:none", {}, 400),
        ("POST", "/sparql", {"data": {"update": "CLEAR ALL"}}, 400),
        ("POST", "/sparql", {"json": {}}, 415),
        ("POST", "/ui/fetch?url=file:///a", {}, 422),
    ],
)
def test_refusals_are_json(client, method, path, keywords, status):
    response = client.request(method, path, **keywords)
    assert (response.status_code, list(response.json())) == (status, ["error"])
    assert response.headers["content-security-policy"].startswith("default-src 'none'")


@pytest.mark.parametrize("method", ["GET", POST])
def test_sparqlwrapper(client, method):
    wrapper = SPARQLWrapper(f"{client.base_url}sparql", returnFormat=JSON)
    wrapper.setMethod(method)
    wrapper.setQuery(PRICES)
    assert [row["price"]["value"] for row in wrapper.queryAndConvert()["results"]["bindings"]] == ["49.9", "1299"]
    wrapper.setReturnFormat(TURTLE)
    wrapper.setQuery("CONSTRUCT WHERE { ?s schema:price ?o }")
    wrapper.addParameter("default-graph-uri", LocalFile.at(EXAMPLES / "product.html").name)
    assert len(triples(wrapper.queryAndConvert(), "turtle")) == 1


def test_rdflibs_sparql_store(client):
    store = SPARQLStore(f"{client.base_url}sparql")
    assert [str(row.price) for row in store.query(PRICES)] == ["49.9", "1299"]
    page = Graph(store, URIRef(LocalFile.at(EXAMPLES / "recipe.html").name))
    assert len(list(page.objects(None, URIRef("https://schema.org/recipeIngredient")))) == 4


def test_an_rdflib_dataset_over_the_endpoint(client):
    dataset = Dataset(SPARQLStore(f"{client.base_url}sparql"))
    assert [str(row.price) for row in dataset.query(PRICES)] == ["49.9", "1299"]
    assert sorted(map(str, dataset.objects(None, SDO.price))) == ["1299", "49.9"]
    page = dataset.get_context(URIRef(LocalFile.at(EXAMPLES / "recipe.html").name))
    assert len(list(page.objects(None, SDO.recipeIngredient))) == 4


@pytest.mark.parametrize("accept", ["*/*", "text/html", "application/rdf+xml", "application/ld+json"])
def test_the_service_description(client, accept):
    response, sd = client.get("/sparql", headers={"Accept": accept}), Namespace(SERVICE_DESCRIPTION)
    media_type = response.headers["content-type"].partition(";")[0]
    assert media_type == (accept if accept.startswith("application") else "text/turtle")
    graph = Graph().parse(data=response.text, format=media_type)
    service = graph.value(None, RDF.type, sd.Service)
    assert graph.value(service, sd.endpoint) == URIRef(f"{client.base_url}sparql")
    assert URIRef("http://www.w3.org/ns/formats/SPARQL_Results_JSON") in graph.objects(service, sd.resultFormat)


def test_a_runaway_query_is_stopped_while_others_are_served(client):
    runaway = "SELECT (COUNT(*) AS ?n) { " + " ".join(f"?s{n} ?p{n} ?o{n} ." for n in range(9)) + " }"
    with ThreadPoolExecutor() as pool:
        stuck = pool.submit(client.get, "/sparql", params={"query": runaway})
        assert client.get("/sparql", params={"query": "ASK {}"}).json()["boolean"]
        assert not stuck.done()
        assert (stuck.result().status_code, "stopped after 5 s" in stuck.result().text) == (503, True)


def test_it_binds_to_loopback():
    with Server("127.0.0.1", 0, None, (), False, 1) as server:
        assert (server.settings.is_local, server.settings.fetches) == (True, True)
        assert "cannot listen" in run("serve", "--port", httpx2.URL(server.url).port, status=2).stderr


@pytest.mark.parametrize(("allow_fetch", "refusal"), [(False, "--allow-fetch"), (True, "private address")])
def test_open_to_other_machines_it_fetches_nothing_private(site, allow_fetch, refusal):
    with TestClient(create_app(ServerSettings(is_local=False, allow_fetch=allow_fetch)), "http://localhost") as client:
        assert refusal in client.post("/ui/fetch", params={"url": site.url}).json()["error"]
    assert site.visits == []
