import pytest

import md2rdf
from tests.support import BASE, assert_graph, codes, item, meta, script


def decimal(text):
    return f'"{text}"^^xsd:decimal'


CASES = [
    ("price", "$1,299.00", "", decimal("1299.00")),
    ("price", "19,90 €", "", decimal("19.90")),
    ("price", "1.299,00\xa0zł", "", decimal("1299.00")),
    ("price", "CHF 1'299.–", "", decimal("1299")),
    ("price", "Rs.1,29,999", "", decimal("129999")),
    ("price", "0.125", "de", decimal("0.125")),
    ("price", "-5.00", "", decimal("-5.00")),
    ("price", "18", "", decimal("18")),
    ("price", "1,299", "", None),
    ("price", "$1.299", "", None),
    ("price", "1,299", "en", decimal("1299")),
    ("price", "1,299", "de", decimal("1.299")),
    ("price", "1.299 €", "de", decimal("1299")),
    ("price", "1.299", "de", decimal("1.299")),
    ("price", "from $5", "en", None),
    ("price", "5-10", "en", None),
    ("price", "20 OFF", "en", None),
    ("price", "1,2,3", "en", None),
    ("priceCurrency", "eur", "", '"EUR"'),
    ("priceCurrency", "€", "", '"EUR"'),
    ("priceCurrency", "$", "", None),
    ("priceCurrency", "£", "", None),
    ("gtin13", "0012345678905", "", None),
    ("sku", "12", "", None),
    ("version", "1.10", "", None),
    ("position", "3", "", "3"),
    ("ratingValue", "4,5", "", "4.5"),
    ("ratingValue", "60%", "", None),
    ("latitude", "52.520", "de", "52.520"),
    ("latitude", "48,137", "en", "48.137"),
    ("longitude", "11.575.123", "de", None),
    ("ratingValue", "4,667", "en", "4.667"),
    ("ratingValue", "٤٫٥", "", "4.5"),
    ("bestRating", "1,000", "en", None),
    ("ratingCount", "1,000", "de", None),
    ("ratingCount", "(1,204 Reviews)", "en", "1204"),
    ("ratingCount", "2 million", "en", None),
    ("ratingCount", "１２", "", "12"),
    ("datePublished", "13 augustus 2021", "nl", '"2021-08-13"^^xsd:date'),
    ("ratingCount", "1.204", "de", "1204"),
    ("ratingCount", "1,204", "", None),
    ("datePublished", "2024-02-29", "", '"2024-02-29"^^xsd:date'),
    ("datePublished", "2023-02-29", "", None),
    ("datePublished", "2024-02-29 10:00+0100", "", '"2024-02-29T10:00:00+01:00"^^xsd:dateTime'),
    ("datePublished", "Tue, 19 Nov 2019 13:05:00 GMT", "", '"2019-11-19T13:05:00Z"^^xsd:dateTime'),
    ("datePublished", "June 5, 2020 at 12:30am", "", '"2020-06-05T00:30:00"^^xsd:dateTime'),
    ("datePublished", "2019", "", '"2019"^^xsd:gYear'),
    ("datePublished", "20190304", "", '"2019-03-04"^^xsd:date'),
    ("datePublished", "1574168580", "", None),
    ("datePublished", "03/04/2025", "en", None),
    ("datePublished", "03/04/2025", "en-US", '"2025-03-04"^^xsd:date'),
    ("datePublished", "03.04.2025", "de", '"2025-04-03"^^xsd:date'),
    ("datePublished", "25/12/2025", "", '"2025-12-25"^^xsd:date'),
    ("opens", "09:00", "", '"09:00:00"^^xsd:time'),
    ("cookTime", "PT90M", "", '"PT90M"^^xsd:duration'),
    ("cookTime", "PT1.5H", "", '"PT1H30M"^^xsd:duration'),
    ("cookTime", "1 hr 5 mins", "", '"PT1H5M"^^xsd:duration'),
    ("cookTime", "PT", "", None),
    ("cookTime", "20", "", None),
    ("isAccessibleForFree", "False", "", "false"),
    ("isAccessibleForFree", "http://schema.org/True", "", "true"),
    ("availability", "instock", "", ":InStock"),
    ("availability", "http://www.schema.org/InStock", "", ":InStock"),
    ("availability", "NewCondition", "", None),
    ("category", "Balance", "", None),
    ("image", "a b.png", "", None),
    ("image", "../a.png", "", "</a.png>"),
    ("url", "about", "", "<about>"),
    ("url", "undefined", "", None),
    ("item", "https://a.example/", "", "<https://a.example/>"),
    ("target", "/find?q={q}", "", None),
    ("name", "https://a.example/", "", None),
]


@pytest.mark.parametrize(("name", "text", "language", "expected"), CASES)
@pytest.mark.parametrize("syntax", ["microdata", "json-ld"])
def test_values(syntax, name, text, language, expected):
    data = item("Thing", meta(name, text)) if syntax == "microdata" else script({"@type": "Thing", name: text})
    stays = f'"{text}"'
    assert_graph(f'<html lang="{language}">{data}', f"[a :Thing; :{name} {expected or stays}] .", mode="clean")


def test_visible_text_follows_the_pages_language():
    html = "<html lang=de>" + item("Offer", "<b itemprop=price>1.299</b>")
    assert_graph(html, f"[a :Offer; :price {decimal('1299')}] .", mode="clean")


def test_json_numbers_and_open_graph_amounts():
    html = script('{"@context": "https://schema.org", "price": 19.90, "sku": 123, "lowPrice": 1e2}')
    html += '<meta property="product:price:amount" content="19,90">'
    expected = (
        f'[:price 19.90; :sku "123"; :lowPrice {decimal("100")}] . <> <http://ogp.me/ns/product#price:amount> 19.90 .'
    )
    assert_graph(html, expected, mode="clean", syntaxes="all")


def test_a_property_values_value_may_be_a_code():
    html = item("PropertyValue", meta("value", "12")) + item("QuantitativeValue", meta("value", "12"))
    assert_graph(html, '[a :PropertyValue; :value "12"] . [a :QuantitativeValue; :value 12] .', mode="clean")


@pytest.mark.parametrize(
    "start", ["http://schema.org/", "https://www.schema.org/", "schema.org/", "//schema.org/", "HTTP://Schema.org/"]
)
def test_namespace_and_letter_case(start):
    html = f'<p itemscope itemtype="{start}recipe">' + meta("NAME", "a") + meta("ingredients", "b") + meta("Odd", "c")
    assert_graph(html, '[a :Recipe; :name "a"; :ingredients "b"; :Odd "c"] .', mode="clean")


def test_spaces_around_a_term():
    assert_graph(script({"@type": "Park ", " name": "a"}), '[a :Park; :name "a"] .', mode="clean")


def test_a_lookalike_host_is_not_schema_org():
    assert_graph(
        '<p itemscope itemtype="https://schema.org.example/A">', "[a <https://schema.org.example/A>] .", mode="clean"
    )
    assert_graph(
        item("A", '<a itemprop=url href="https://schema.organic/">'),
        "[a :A; :url <https://schema.organic/>] .",
        mode="clean",
    )


def test_references_are_decoded_once_and_only_in_json():
    html = script({"name": "a &amp;amp; b&#8217;s &copy=1", "url": "/?a=1&amp;b=2"}) + item(
        "Thing", meta("name", "&amp;amp;")
    )
    assert_graph(html, '[:name "a &amp; b’s &copy=1"; :url </?a=1&b=2>] . [a :Thing; :name "&amp;"] .', mode="clean")


def test_empty_values_and_inherited_languages_go():
    inside = meta("name", " ") + '<a itemprop=url href=""></a><b itemprop=a>x</b><b itemprop=b lang=de>y</b>'
    assert_graph("<html lang=en>" + item("Thing", inside), '[a :Thing; :a "x"; :b "y"@de] .', mode="clean")


def test_provenance_keeps_order_repeats_and_the_original_text():
    html = script('{"@context": "https://schema.org", "@id": "#r", "name": ["salt",\n"1  onion ",\n"salt"]}') + "\n"
    page = md2rdf.extract(html + item("A", meta("name", "oil"), 'itemid="#r"'), BASE, provenance=True)
    rows = md2rdf.query(
        """SELECT ?position ?value ?syntax ?line ?text {
           ?n rdf:predicate schema:name ; rdf:object ?value ; md2rdf:position ?position ;
           md2rdf:syntax ?syntax ; md2rdf:line ?line OPTIONAL { ?n md2rdf:text ?text } } ORDER BY ?position""",
        page,
    )
    assert [tuple(row.values()) for row in rows] == [
        (1, "salt", "json-ld", 1, None),
        (2, "1 onion", "json-ld", 2, "1  onion "),
        (3, "salt", "json-ld", 3, None),
        (4, "oil", "microdata", 4, None),
    ]


KETTLE = item("Product", meta("name", "Kettle") + meta("sku", "1") + meta("url", "https://a.example/k"))


def test_merging_joins_and_reports():
    html = KETTLE + script({"@type": "Car", "@id": "#k", "name": "kettle"}) + script({"about": {"@id": "#k"}})
    expected = '<#k> a :Product, :Car; :name "Kettle", "kettle"; :sku "1"; :url <https://a.example/k> . [:about <#k>] .'
    assert codes(assert_graph(html, expected, mode="clean", merge=True)) == ["merged"]


@pytest.mark.parametrize(
    "other",
    [
        script({"@type": "Product", "name": "Pot", "url": "https://a.example/k"}),
        script({"@type": "WebPage", "name": "Kettle"}),
        script({"@type": "Product", "name": "Kettle", "sku": "2"}),
        script({"@type": "Product", "name": "Kettle", "url": "https://a.example/other"}),
        script({"@type": "Product", "name": "Kettle"}) * 2,
        KETTLE,
    ],
    ids=["url alone", "types", "identifier", "url", "two candidates", "one syntax"],
)
def test_what_is_not_merged(other):
    merged, apart = (md2rdf.extract(KETTLE + other, BASE, merge=merge) for merge in (True, False))
    assert (merged.serialize("nt"), codes(merged)) == (apart.serialize("nt"), [])
