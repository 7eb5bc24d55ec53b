import json

import pytest

import md2rdf
from md2rdf.syntaxes.table import DEFAULT_SYNTAXES
from tests.support import BASE, item, meta, real_pages, run, script


def pasted(html, **keywords):
    """The script's JSON, after checking that it gives the page's things."""
    page = md2rdf.extract(html, base=BASE, **keywords)
    text = page.serialize("script")
    again = md2rdf.extract(text, base=BASE)
    assert (again.things(), again.findings) == (page.things(), ())
    start, *lines, end = text.splitlines()
    assert (start, end) == ('<script type="application/ld+json">', "</script>")
    assert "<" not in "".join(lines)
    return json.loads("".join(lines), parse_float=lambda digits: f"number {digits}")


@pytest.mark.parametrize("mode", ["w3c", "plain", "clean"])
def test_it_is_what_an_author_would_write(mode):
    offer = meta("price", "$19.90") + '<link itemprop="availability" href="http://schema.org/InStock">'
    inside = '<b itemprop="name">Kettle</b><img itemprop="image" src="/a.png">' + meta("sku", "007")
    inside += '<time itemprop="releaseDate" datetime="2024-03-01"></time>' + item("Offer", offer, "itemprop=offers")
    inside += "".join(meta("keywords", word) for word in "bab") + meta("isFamilyFriendly", "true")
    assert pasted("<html lang=en>" + item("Product", inside).replace("https", "http"), mode=mode) == {
        "@context": "https://schema.org",
        "@type": "Product",
        "name": "Kettle",
        "image": "https://example.org/a.png",
        "sku": "007",
        "releaseDate": "2024-03-01",
        "offers": {"@type": "Offer", "price": "number 19.90", "availability": "https://schema.org/InStock"},
        "keywords": ["b", "a", "b"],
        "isFamilyFriendly": True,
    }


def test_no_text_closes_the_element():
    text = "</script><!-- <script> \u2028 </SCRIPT "
    assert pasted(item("Thing", meta("name", text + "x")))["name"] == text + "x"


def test_an_id_is_made_only_for_what_is_shared():
    author = item("Person", meta("name", "A"), 'itemprop="author publisher"')
    article, person = pasted(item("Article", author) + item("Person", meta("name", "B")))["@graph"]
    assert article["author"] == {"@type": "Person", "@id": "_:b0", "name": "A"}
    assert (article["publisher"], "@id" in article, "@id" in person) == ({"@id": "_:b0"}, False, False)


@pytest.mark.parametrize(
    "html",
    [
        script({"@id": "_:a", "name": "A", "knows": {"name": "B", "knows": {"@id": "_:a"}}}),
        script({"@type": "Recipe", "recipeIngredient": {"@list": ["b", {"name": "a"}, "b"]}, "tool": {"@list": []}}),
        script({"@graph": [{"@id": f"_:{n}", "name": "N", "knows": {"@id": f"_:{n + 1}"}} for n in range(900)]}),
        script(
            {"name": {"@value": "Kessel", "@language": "de"}, "http://v.example/see": {"@id": "http://v.example/a"}}
        ),
        item("Thing", meta("id", "1") + meta("type", "2") + meta("schema", "3") + meta("price", "1234567890123456789")),
        item("Thing", meta("name", "A"), 'itemid="#a"') * 2,
    ],
    ids=["a circle", "lists", "a chain", "other terms", "keywords and long numbers", "one id twice"],
)
def test_awkward_graphs_come_back(html):
    assert pasted(html)["@context"] == "https://schema.org"


def test_real_pages_come_back():
    # With the syntaxes named, no thing is made from Open Graph, which a script does not hold.
    pages = [md2rdf.extract(html, base=url, syntaxes=DEFAULT_SYNTAXES) for url, html in real_pages(every=8)]
    same = [
        set(md2rdf.extract(page.serialize("script"), base=page.url).things()) == set(page.things()) for page in pages
    ]
    assert sum(same) >= 0.95 * len(pages)


def test_each_of_several_pages_is_named_and_an_empty_one_gives_nothing(tmp_path):
    for name, html in {"a": item("Person"), "b": "<p>", "c": item("Event")}.items():
        (tmp_path / f"{name}.html").write_text(html)
    text = run("convert", tmp_path, "--to", "script", "--base", "https://example.org/").stdout
    assert [line for line in text.splitlines() if line.startswith("<!--")] == [
        "<!-- https://example.org/a.html -->",
        "<!-- https://example.org/c.html -->",
    ]
    assert run("convert", tmp_path / "a.html", "--to", "script").stdout.startswith("<script")


@pytest.mark.parametrize(
    "text", ["&amp;", "&amp;amp;", "&lt;b&gt;", "&#38;", "&#x3c;", "R&D; Q&A", "&copy=1", "&&amp;;"]
)
def test_text_that_holds_a_character_reference_reads_back(text):
    page = md2rdf.extract(item("Book", meta("name", "a " + text.replace("&", "&amp;"))))
    [book] = md2rdf.extract(page.serialize("script")).things()
    assert book.get("name") == f"a {text}"


@pytest.mark.parametrize("escaped", ["&amp;amp;", "&amp;amp;amp;", "&amp;#038;"])
def test_a_url_that_was_escaped_twice_reads_back(escaped):
    url = f"https://a.example/?a=1{escaped}b=2"
    inside = f'<link itemprop=url href="{url}"><meta itemprop=sameAs content="{url}">'
    book = pasted(f'<p itemscope itemtype="https://schema.org/Book" itemid="{url}">{inside}')
    assert book["@id"] == book["url"] == book["sameAs"] == "https://a.example/?a=1&b=2"
