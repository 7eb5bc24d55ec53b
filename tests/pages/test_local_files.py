"""The name and the base of a file that is read without a URL."""

import gzip
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import md2rdf
from md2rdf.cli.main import main
from tests.support import codes, item, meta, script, triples

SECRET = "alices-secret-folder"
SHOP = "https://shop.example"
KETTLE = f"{SHOP}/tea/kettle"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    (tmp_path / SECRET / "work").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / SECRET / "work")


def canonical(url):
    return f'<link rel="canonical" href="{url}">' if url else ""


def saved(content, path="kettle.html", **keywords):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content.encode())
    [page] = md2rdf.read(path, **keywords)
    return page


def objects(page, name):
    """As N-Triples spells them, with FILE for the file's name."""
    found = [str(each.object) for each in triples(page.serialize("nt")) if each.predicate.value.endswith(name)]
    return [each.replace(page.name, "FILE") for each in found]


def pasted(page):
    return json.loads(page.serialize("script").split("\n", 1)[1].rpartition("<")[0])


def product(**properties):
    return script({"@type": "Product", "name": "Kettle", **properties})


def through_pyld(**properties):
    return product(**properties, **{"@context": ["https://schema.org", {"x": "https://x.example/"}]})


@pytest.mark.parametrize(
    "markup",
    [
        lambda url: product(image=url),
        lambda url: through_pyld(image=url),
        lambda url: item("Product", f'<img itemprop="image" src="{url}">'),
        lambda url: f'<p vocab="https://schema.org/" typeof="Product"><img property="image" src="{url}"></p>',
    ],
)
@pytest.mark.parametrize(
    ("head", "link", "expected"),
    [
        (canonical(KETTLE), "/k.jpg", f"<{SHOP}/k.jpg>"),
        (canonical(KETTLE), "img/k.jpg", f"<{SHOP}/tea/img/k.jpg>"),
        (canonical(KETTLE), "//cdn.example/k.jpg", "<https://cdn.example/k.jpg>"),
        (f'<meta property="og:url" content="{KETTLE}">', "../k.jpg", f"<{SHOP}/k.jpg>"),
        (canonical(KETTLE), "./Kettle - Shop_files/k.jpg", '"./Kettle - Shop_files/k.jpg"'),
        (canonical(KETTLE), "Kessel-Dateien/k.jpg", '"Kessel-Dateien/k.jpg"'),
        (canonical(KETTLE), "/user_files/k.jpg", f"<{SHOP}/user_files/k.jpg>"),
        (canonical(SHOP), "/k.jpg", f"<{SHOP}/k.jpg>"),
        (canonical(f"{SHOP}/"), "img/k.jpg", '"img/k.jpg"'),
        (canonical(f"{SHOP}/index.html"), "img/k.jpg", '"img/k.jpg"'),
        (canonical(f"{SHOP}/?p=7"), "img/k.jpg", f"<{SHOP}/img/k.jpg>"),
        (canonical(f"{SHOP}/") + '<base href="/static/">', "img/k.jpg", f"<{SHOP}/static/img/k.jpg>"),
        (canonical(f"{SHOP}/") + '<base href=".">', "img/k.jpg", '"img/k.jpg"'),
        ('<base href="https://cdn.example/a/">', "img/k.jpg", "<https://cdn.example/a/img/k.jpg>"),
        ("", "/k.jpg", '"/k.jpg"'),
    ],
)
def test_a_link_resolves_only_where_the_page_says_where_it_leads(head, link, expected, markup):
    page = saved(head + markup(link))
    assert (objects(page, "image"), codes(page)) == ([expected], [])


def test_a_url_that_is_stated_far_after_the_data_counts():
    filler = "<div><p>Boil some water.</p></div>" * 2000
    page = saved('<meta charset="utf-8">' + product(image="/k.jpg") + filler + canonical(KETTLE))
    assert (page.url, objects(page, "image")) == (KETTLE, [f"<{SHOP}/k.jpg>"])


@pytest.mark.parametrize(("stated", "url"), [(KETTLE, KETTLE), (f"{SHOP}/", "site/a.html"), (None, "site/a.html")])
def test_a_page_is_called_by_its_own_url_or_else_by_its_path(stated, url):
    assert saved(canonical(stated) + product(), "site/a.html").url == url
    assert [row["page"] for row in md2rdf.table("Product", "site")] == [url]


@pytest.mark.parametrize("markup", [product, through_pyld])
@pytest.mark.parametrize("mode", ["plain", "clean"])
def test_a_fragment_id_and_its_full_spelling_are_one_node_of_the_file(markup, mode):
    offer = {"@type": "Offer", "itemOffered": {"@id": f"{KETTLE}#p"}, "seller": {"@id": "/#organization"}}
    properties = {"@id": "#p", "url": f"{KETTLE}#p", "offers": offer, "brand": {"@id": f"{KETTLE}#brand"}}
    page = saved(canonical(KETTLE) + markup(**properties) + item("Product", meta("sku", "1"), 'itemid="#p"'), mode=mode)
    assert objects(page, "itemOffered") == ["<FILE#p>"]
    assert objects(page, "seller") == [f"<{SHOP}/#organization>"]
    assert objects(page, "brand") == [f"<{KETTLE}#brand>"]
    assert objects(page, "url") == [f"<{KETTLE}#p>"]
    [thing] = page.things("Product")
    assert (thing.id, thing.get("name"), thing.get("sku")) == (f"{page.name}#p", "Kettle", "1")


@pytest.mark.parametrize("stated", [KETTLE, f"{SHOP}/", None])
def test_a_link_to_a_fragment_id_leads_to_its_thing(stated):
    html = item("Product", '<link itemprop="brand" href="#b">') + item("Brand", meta("name", "Acme"), 'itemid="#b"')
    assert objects(saved(canonical(stated) + html), "brand") == ["<FILE#b>"]


@pytest.mark.parametrize("base", [None, "canonical"])
def test_a_reference_to_a_missing_id_is_still_found(base):
    page = saved(canonical(KETTLE) + product(brand={"@id": "#brand"}), base=base)
    assert codes(md2rdf.validate(page)) == ["dangling-id"]


def test_a_link_where_text_belongs_is_found_without_a_base():
    html = item("Product", '<a itemprop="name" href="/kettle">Kettle</a><img itemprop="image" src="k.jpg">')
    served = codes(md2rdf.validate(md2rdf.extract(html, KETTLE), "rich-results"))
    assert "link-as-text" in served
    md2rdf.validate(md2rdf.extract(item("Product", meta("name", "/kettle"))))  # the validator remembers sound uses
    assert codes(md2rdf.validate(saved(html), "rich-results")) == served


@pytest.mark.parametrize("link", ["/tea/", "tea", "#top", "../"])
def test_a_breadcrumb_with_no_known_base_is_not_blamed_for_it(link):
    entry = {"@type": "ListItem", "position": 1, "item": {"@id": link, "name": "Tea"}}
    in_rdfa = f"""<ol vocab="https://schema.org/" typeof="BreadcrumbList">
        <li property="itemListElement" typeof="ListItem"><meta property="position" content="1">
        <a property="item" typeof="WebPage" href="{link}"><span property="name">Tea</span></a></li></ol>"""
    for html in (script({"@type": "BreadcrumbList", "itemListElement": [entry]}), in_rdfa):
        served = codes(md2rdf.validate(md2rdf.extract(html, KETTLE), "rich-results"))
        assert codes(md2rdf.validate(saved(html), "rich-results")) == served


@pytest.mark.parametrize("markup", [product, through_pyld])
@pytest.mark.parametrize("id", ["#p", "/#p", "../tea/kettle", "kettle", "?id=2"])
def test_a_script_has_what_has_no_base_as_the_page_wrote_it(markup, id):
    html = markup(**{"@id": id, "image": "/k.jpg", "url": "kettle.html"})
    expected = {"@context": "https://schema.org", "@type": "Product", "@id": id, "name": "Kettle"}
    expected |= {"image": "/k.jpg", "url": "kettle.html"}
    assert pasted(saved(html)) == pasted(md2rdf.extract(html)) == expected
    assert pasted(saved(html.partition(">")[2].rpartition("<")[0], "data.jsonld")) == expected


@pytest.mark.parametrize("base", [None, "canonical"])
def test_files_that_state_one_url_stay_apart(base):
    for name in ("Kettle", "Teapot"):
        saved(canonical(f"{SHOP}/") + product(**{"@id": "#product", "name": name}), f"site/{name}.html")
    query = "SELECT (COUNT(DISTINCT ?page) AS ?pages) (COUNT(DISTINCT ?x) AS ?n) { GRAPH ?page { ?x schema:name [] } }"
    assert list(md2rdf.query(query, "site", base=base)) == [{"pages": 2, "n": 2}]


def test_a_name_depends_on_where_the_file_is_and_on_nothing_else(monkeypatch):
    name = saved(product(), "site/a.html").name
    assert saved(canonical(KETTLE) + product(sku="2"), "./site/../site/a.html", base="canonical").name == name
    assert saved(product(), Path("site/a.html").absolute(), mode="w3c").name == name
    monkeypatch.chdir("site")
    assert saved(product(), "a.html").name == name
    assert saved(product(), "site/a.html").name != name


def test_a_store_replaces_a_file_and_keeps_its_namesake(monkeypatch):
    with md2rdf.Store() as store:
        for folder, name in (("a", "Kettle"), ("../b", "Teapot"), ("../a", "Urn")):
            Path(folder).mkdir(exist_ok=True)
            monkeypatch.chdir(folder)
            Path("page.html").write_text(canonical(KETTLE) + product(name=name))
            store.load("page.html", base="canonical")
        assert {row["name"] for row in store.query("SELECT ?name { [] schema:name ?name }")} == {"Teapot", "Urn"}


def test_w3c_mode_resolves_against_the_files_url():
    page = saved(canonical(KETTLE) + item("Thing", '<img itemprop="image" src="k.jpg">'), mode="w3c")
    assert objects(page, "image") == [f"<{Path('k.jpg').absolute().as_uri()}>"]
    assert pasted(page)["image"] == f"{SHOP}/tea/k.jpg"


def test_data_files_that_refer_to_one_another_join_up():
    saved('<#me> <https://schema.org/name> "Ann" .', "data/people/ann é.ttl")
    saved("<#it> <https://schema.org/author> <../people/ann%20é.ttl#me> .", "data/books/a.ttl")
    saved("<#g> { <#it> <https://schema.org/author> <../people/ann%20é.ttl#me> }", "data/books/b.trig")
    book = {"@context": "https://schema.org", "author": {"@id": "people/ann é.ttl#me"}}
    saved(json.dumps(book), "data/c.jsonld")
    files = [str(path) for path in Path("data").rglob("*.*")]
    assert len(md2rdf.query('SELECT ?book { ?book schema:author/schema:name "Ann" }', *files)) == 3


def test_a_context_is_supplied_by_its_relative_address():
    contexts = {"terms.jsonld": {"@context": {"called": "https://schema.org/name"}}}
    page = saved('{"@context": "terms.jsonld", "called": "Ann"}', "a.jsonld", contexts=contexts)
    assert objects(page, "name") == ['"Ann"']


LEAKY_FILES = {
    "a.html": through_pyld(**{"@id": "#p", "image": "k.jpg", "nmae": "x", "brand": {"@id": "../b"}})
    + '<p itemscope itemid=""><a itemprop="link" href="a.html"></a></p><meta property="og:title" content="K">'
    + '<p vocab="#" about="" typeof="T"><a rel="next" href="b.html">b</a></p>',
    "b.jsonld": '{"@context": {"@vocab": "#"}, "@id": "", "@type": "T", "next": {"@id": "../../.."}}',
    "c.ttl": '<> a <https://schema.org/Product>, <#T> ; <p> <../..>, </x>, "1"^^<t> .',
    "d.trig": "<g> { <> <p> <x> } <h> { <> <p> <y> } <a> <b> <c> .",
    "e.nq": '_:a <https://schema.org/name> "in no graph" .',
    "f.rdf": '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Bag rdf:ID="a"/></rdf:RDF>',
}
SHAPES = """@prefix sh: <http://www.w3.org/ns/shacl#> .
<#Shape> sh:targetClass <https://schema.org/Product> ; sh:property <#P> . <#P> sh:path <#code> ; sh:minCount 1 ."""


@pytest.mark.parametrize(
    "command",
    [
        *(f"convert --syntax all --provenance --to {name}" for name in ("nq", "turtle", "json-ld", "trig", "script")),
        "convert --base canonical --to nq",
        "items",
        "things",
        "table Product",
        "summary",
        *(f"validate --shapes ../shapes.ttl --format {name}" for name in "text json sarif turtle html csv".split()),
        "validate --write-baseline out/baseline.json",
        "query SELECT*{GRAPH?g{?s?p?o}}",
    ],
)
def test_no_output_has_more_of_a_path_than_was_typed(command):
    Path("../site").mkdir()
    Path("out").mkdir()
    Path("../shapes.ttl").write_text(SHAPES)
    for name, content in LEAKY_FILES.items():
        Path("../site", name).write_text(content)
    done = CliRunner().invoke(main, [*command.split(), *(f"../site/{name}" for name in LEAKY_FILES)])
    assert done.exit_code in (0, 1), done.output
    written = [path.read_bytes() for path in Path("out").rglob("*") if path.is_file()]
    output = done.output + "".join((gzip.decompress(b) if b[:2] == b"\x1f\x8b" else b).decode() for b in written)
    assert len(output) > 100
    for leak in (SECRET, "file:/", "base.invalid"):
        assert leak not in output
