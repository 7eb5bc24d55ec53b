import csv
import gzip
import io
import json
import mimetypes

import httpx2
import pyarrow.parquet
import pytest
from starlette.testclient import TestClient

import md2rdf
from md2rdf.core.input_formats import INPUT_FORMATS
from md2rdf.workbench.app import create_app
from md2rdf.workbench.requests import ServerSettings
from tests.site import response
from tests.support import BASE, SYNTAX_OF, canonical, item, meta, serving, triples

PARK = item("Park", meta("name", "=Oak") + meta("descripton", "Green"), 'itemid="https://example.org/park"')
SHOP = item("Product", meta("name", "Desk") + item("Offer", meta("price", "$5.50"), 'itemprop="offers"')) + PARK


@pytest.fixture(scope="module")
def client():
    with TestClient(create_app(ServerSettings()), "http://localhost") as client:
        yield client


def test_things(client):
    found = client.post("/api/things", params={"base": BASE}, content=SHOP).json()
    assert found == [{"page": BASE, "thing": thing.to_dict()} for thing in md2rdf.extract(SHOP, BASE).things()]
    lines = client.post("/api/things?type=Offer&format=jsonl", content=SHOP).text.splitlines()
    assert [json.loads(line)["thing"]["price"] for line in lines] == [[5.5]]
    assert [each["thing"]["name"] for each in client.post("/api/things?main=true", content=SHOP).json()] == [["Desk"]]


@pytest.mark.parametrize("route", ["/api/things", "/api/table", "/ui/things", "/ui/table"])
def test_things_and_tables_read_open_graph_unless_syntaxes_are_named(client, route):
    html = '<meta property="product:price:amount" content="4.25">' + item("Product", meta("name", "Mug"))
    assert "4.25" in client.post(route, params={"type": "Product"}, content=html).text
    assert "4.25" not in client.post(route, params={"type": "Product", "syntax": "microdata"}, content=html).text


def test_a_csv_download_has_the_byte_order_mark_that_excel_needs(client):
    assert client.post("/ui/table?format=csv", content=SHOP).content.startswith("\ufeffname,".encode())


def test_table(client):
    def rows(parameters):
        return list(csv.DictReader(io.StringIO(client.post(f"/api/table?{parameters}", content=SHOP).text)))

    assert rows("type=Product&columns=name,price") == [{"page": "", "name": "Desk", "price": "5.50"}]
    assert [rows(each)[0]["name"] for each in ("type=Park", "type=Park&raw-csv=true")] == ["'=Oak", "=Oak"]
    reply = client.post("/api/table?type=Thing", content=SHOP, headers={"Accept": "application/vnd.apache.parquet"})
    assert pyarrow.parquet.read_table(io.BytesIO(reply.content)).num_rows == 3


def test_fix_changes_no_other_byte_and_cannot_be_run_as_a_page(client):
    html = f"<meta charset=koi8-r>\r\n<p>Дуб{PARK}".encode("koi8-r")
    reply = client.post("/api/fix", content=html)
    assert (reply.content, reply.headers["md2rdf-fixes"]) == (html.replace(b"descripton", b"description"), "1")
    assert ("Дуб" in reply.text, "sandbox" in reply.headers["content-security-policy"]) == (True, True)
    assert client.post("/api/fix?ignore=unknown-property", content=html).content == html


@pytest.mark.parametrize("format", SYNTAX_OF)
def test_data_is_read_by_its_type_by_name_and_from_a_url(client, site, format):
    page, media_type = md2rdf.extract(PARK, BASE), INPUT_FORMATS[format].media_types[0]
    text, expected = page.serialize(format), canonical(triples(page.serialize("nt")))
    by_type = client.post("/api/convert?to=nt", content=text, headers={"Content-Type": media_type})
    by_name = client.post(f"/api/convert?to=nt&from={format}", content=text)
    assert canonical(triples(by_type.text)) == canonical(triples(by_name.text)) == expected
    fetched = client.post("/ui/fetch", params={"url": site.add("/", response(text, Content_Type=media_type))}).json()
    assert (fetched["html"], fetched["format"]) == (text, format)


def test_xhtml_is_read_as_xml(client):
    xhtml = (
        '<html xmlns="http://www.w3.org/1999/xhtml"><script/><p itemscope="" itemtype="https://schema.org/Zoo"/></html>'
    )
    assert "Zoo" in client.post("/api/convert", content=xhtml, headers={"Content-Type": "application/xhtml+xml"}).text


@pytest.mark.parametrize("content_type", ["text/html", "application/x-www-form-urlencoded"])
@pytest.mark.parametrize("shape", ["{}", " [{}]"])
def test_a_body_that_starts_as_json_is_json_ld(client, content_type, shape):
    body = shape.format('{"@context": "https://schema.org", "@type": "Park", "nmae": "Oak"}')
    report = client.post("/api/validate", content=body, headers={"Content-Type": content_type}).json()
    assert [each["suggestion"] for each in report["pages"][0]["findings"]] == ["name"]


def test_html_that_is_called_json_is_refused(client):
    response = client.post("/api/convert", content=PARK, headers={"Content-Type": "application/json"})
    assert (response.status_code, "JSON" in response.json()["error"]) == (422, True)


def test_a_data_file_is_utf_8_whatever_its_strings_declare(client):
    text = '{"text": "<meta charset=koi8-r>Дуб"}'
    assert client.post("/ui/decode?name=a.json", content=text).json()["html"] == text


def test_each_graph_of_quads_is_a_page(client):
    quads = '<urn:a> <urn:p> "1" <urn:one> .\n<urn:a> <urn:p> "2" <urn:two> .\n'
    assert client.post("/api/convert?from=nq&to=nq", content=quads).text == quads


def test_the_commands_options(client):
    html = f'<link rel="canonical" href="{BASE}">{item("Park", meta("name", "Дуб"))}'.encode("cp866")
    (found,) = client.post("/api/things?base=canonical&encoding=cp866&parser=html5lib", content=html).json()
    assert (found["page"], found["thing"]["name"]) == (BASE, ["Дуб"])
    assert client.post("/api/validate?ignore=unknown-property", content=PARK).json()["conforms"]


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        ("/api/table", SHOP, 400, "type=Product"),
        ("/api/table?type=Prodcut", SHOP, 400, "did you mean 'Product'"),
        ("/api/things?type=Prodcut", SHOP, 400, "did you mean 'Product'"),
        ("/api/fix?from=pdf", SHOP, 400, "unknown input format"),
        ("/api/things", '{"@context":\n }}', 422, "line 2, column"),
        ("/ui/query", "[]", 400, "a query"),
        ("/ui/encode?encoding=odd", "", 400, "unknown encoding"),
        ("/ui/encode", '{"original": "a", "edits": []}', 400, "expected JSON"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals(client, path, body, status, words):
    reply = client.post(path, content=body)
    assert (reply.status_code, words in reply.json()["error"]) == (status, True), reply.text


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_gives_the_same_text_however_it_was_saved(client, codec):
    saved = gzip.compress("<p>Дуб\r\n<p>😀".encode(codec))
    opened = client.post("/ui/decode?name=a.html.gz", content=saved).json()
    assert opened["html"] == "<p>Дуб\n<p>😀"
    work = {"original": opened["original"], "edits": [{"start": 12, "end": 12, "text": "\n!"}]}
    edited = client.post("/ui/encode", params={"encoding": opened["encoding"]}, json=work).content
    assert edited == "<p>Дуб\r\n<p>😀\r\n!".encode(codec)


def test_scripts_have_their_type_whatever_the_system_says(client, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert client.get("/static/main.js").headers["content-type"].startswith("text/javascript")


def test_ignore_robots(client, site):
    site.add("/robots.txt", response("User-agent: *\nDisallow: /"))
    parameters = {"url": site.add("/", PARK)}
    assert "robots.txt disallows" in client.post("/ui/fetch", params=parameters).json()["error"]
    with serving("--ignore-robots") as (url, _):
        assert httpx2.post(url + "ui/fetch", params=parameters, trust_env=False, timeout=60).json()["html"] == PARK


def test_a_report_takes_a_title_where_it_has_one(client):
    assert client.post("/api/validate?format=markdown&title=Audit", content=SHOP).text.startswith("## Audit\n")
    assert client.post("/api/validate?format=json&title=Audit", content=SHOP).status_code == 400


def test_validate_takes_today(client):
    offer = item("Offer", meta("price", "5") + meta("priceValidUntil", "2030-06-01"), 'itemprop="offers"')

    def report(today):
        parameters = {"profile": "rich-results", "today": today}
        return client.post("/api/validate", params=parameters, content=item("Product", meta("name", "Mug") + offer))

    assert ['"expired"' in report(day).text for day in ("2030-06-01", "2030-06-02")] == [False, True]
    assert report("soon").status_code == 400
