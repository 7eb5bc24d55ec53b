"""Mistakes that are legal Schema.org."""

import pytest

import md2rdf
from tests.support import BASE, codes, item, meta, script
from tests.validation.pages import in_every_syntax, report, said


@pytest.mark.parametrize(
    ("code", "where", "texts"),
    [
        (
            "template-syntax",
            "Product.name",
            ["{{ title }}", "{{title}} | Shop", "${name}", "<%= name %>", "<?php echo $n ?>", "{$name}", "%%title%%"],
        ),
        ("template-syntax", "Product.description", ["Buy {{ product.title }} from us at a low price"]),
        ("template-syntax", "Product.url", ["https://a.example/%7B%7Bslug%7D%7D", "https://a.example/{{slug}}"]),
        (
            "placeholder-value",
            "Product.name",
            ["undefined", "null", "NaN", "None", "[object Object],[object Object]", "undefined - Shop"],
        ),
        ("placeholder-value", "Recipe.recipeIngredient", ["undefined cups flour", "2 undefined salt", "Array"]),
        ("placeholder-value", "Product.image", ["https:null", "https://a.example/img/undefined", "undefined"]),
        ("placeholder-url", "Product.image", ["data:image/gif;base64,R0lGODlh", "/i/spacer.gif?1", "false"]),
        ("placeholder-url", "Product.url", ["#", "javascript:void(0)", "true"]),
        ("placeholder-date", "Article.datePublished", ["0001-01-01", "1970-01-01T01:00:00+01:00"]),
        ("placeholder-date", "Offer.priceValidUntil", ["1970-01-01"]),
        (
            "doubled-url",
            "Product.image",
            ["https://a.examplehttps://cdn.example/a", "https://a.example//https://a.example/a"],
        ),
        ("doubled-url", "Person.sameAs", ["https://a.example/https://b.example/c", "http://https://b.example/c"]),
        ("handle-as-url", "Person.sameAs", ["@desk", "desk", "desk.1/", "social.example/desk"]),
        ("rating-out-of-range", "Rating.ratingValue", ["0", "5.1", "87"]),
        ("months-for-minutes", "Recipe.prepTime", ["P20M"]),
        ("bad-gtin", "Product.gtin13", ["4006381333932", "96385074"]),
        ("bad-language-tag", "Article.inLanguage", ["en_GB"]),
        ("empty-value", "Product.name", ["", " "]),
    ],
)
def test_each_kind_is_one_warning_in_every_syntax(code, where, texts):
    for html in (html for text in texts for html in in_every_syntax(*where.split("."), text)):
        [finding] = report(html).findings
        assert (finding.code, finding.severity, finding.line) == (code, "warning", 2), html
        assert f"{finding.type}.{finding.property}" == where


@pytest.mark.parametrize(
    ("where", "texts"),
    [
        ("Article.headline", ["Why {{ name }} prints nothing in my page", "undefined behaviour in C", "Null", "Array"]),
        ("Article.articleBody", ["Write {{ page.title }} where the title of the page goes."]),
        ("DefinedTerm.name", ["undefined", "NaN"]),
        ("CreativeWork.accessibilityHazard", ["none", "None"]),
        ("Product.name", ["Set of {3} pots", "Save $5 {today}"]),
        ("EntryPoint.urlTemplate", ["https://a.example/?q={search_term_string}"]),
        (
            "Product.image",
            [
                "https://proxy.example/https://a.example/a.jpg",
                "https://a.example/?u=https://a.example/a.jpg",
                "https://a.example/google-pixel.png",
                "data:image/png;base64," + "A" * 400,
            ],
        ),
        ("Person.sameAs", ["//a.example/desk", "/about", "urn:isni:1"]),
        ("Book.datePublished", ["1970-01-01", "0100"]),
        ("Rating.ratingValue", ["1", "5.0", "60%", "A"]),
        ("Course.timeRequired", ["P6M"]),
        ("Recipe.totalTime", ["P2M"]),
    ],
)
def test_no_false_alarm(where, texts):
    for html in (html for text in texts for html in in_every_syntax(*where.split("."), text)):
        assert report(html).findings == (), html


@pytest.mark.parametrize(
    ("start", "end", "is_wrong"),
    [
        ("2027-02-01", "2027-01-31", True),
        ("2027-02-01T19:00", "2027-02-01T17:00", True),
        ("2027-02-01T19:00+01:00", "2027-02-01T17:30Z", True),
        ("2027-02-01T19:00+01:00", "2027-02-01T18:30Z", False),
        ("2027-02-01T19:00", "2027-02-01", False),
        ("2027-02-01T19:00Z", "2027-02-01T17:00", False),
        ("2027-02-10", "2027-02", False),
        ("2027", "2026", True),
        (["2027-01-01", "2027-03-01"], "2027-02-01", False),
        ("9999-12-31T23:59:59-05:00", "9999-12-31", False),
    ],
)
def test_an_end_is_before_its_start_only_if_it_is_in_every_reading(start, end, is_wrong):
    found = codes(report(script({"@type": "Event", "startDate": start, "endDate": end})))
    assert found == (["dates-out-of-order"] if is_wrong else [])


@pytest.mark.parametrize(("changed", "found"), [("2024-04-28", []), ("2023-05-01", ["dates-out-of-order"])])
def test_a_scheduled_post_was_changed_before_it_came_out(changed, found):
    assert codes(report(script({"@type": "Article", "datePublished": "2024-05-01", "dateModified": changed}))) == found


@pytest.mark.parametrize(
    ("rating", "is_wrong"),
    [
        ({"ratingValue": 87, "bestRating": 100}, False),
        ({"ratingValue": 87, "bestRating": "100%"}, False),
        ({"ratingValue": 0, "worstRating": 0}, False),
        ({"ratingValue": 11, "bestRating": "10"}, True),
        ({"ratingValue": 1, "worstRating": 2}, True),
    ],
)
def test_a_rating_is_validated_on_its_own_scale(rating, is_wrong):
    assert codes(report(script({"@type": "Rating", **rating}))) == (["rating-out-of-range"] if is_wrong else [])


@pytest.mark.parametrize("base", [BASE, None])
def test_a_reference_dangles_unless_some_block_or_syntax_has_the_id(base):
    def found(html):
        return [code for code in codes(md2rdf.validate(md2rdf.extract(html, base))) if code == "dangling-id"]

    article = script({"@type": "Article", "author": {"@id": "#desk"}, "mainEntityOfPage": "#top", "url": {"@id": "#a"}})
    assert found(article) == ["dangling-id"]
    assert found(article + script({"@type": "Person", "@id": "#desk"})) == []
    assert found(article + item("Person", extra='itemid="#desk"')) == []


def test_a_name_on_a_link_is_its_address():
    assert codes(report(item("Book", '<a itemprop="url name" href="/7">Tides</a>'))) == ["link-as-text"]
    assert codes(report(script({"@type": "WebSite", "name": "https://a.example/"}))) == []


def test_a_lazy_image_offers_its_real_source():
    html = item("Recipe", '<img itemprop="image" src="/blank.gif" data-src="/soup.jpg">')
    assert said(html) == [("placeholder-url", "/soup.jpg", False)]


def test_cents_in_their_own_element_gain_a_decimal_point():
    html = item("Offer", '<b itemprop="price">34<sup>95</sup></b>')
    assert said(html) == [("split-price", "34.95", True)]


def test_a_template_in_a_price_stays_an_error_and_says_why():
    [finding] = report(item("Offer", meta("price", "{{ price }}"))).findings
    assert (finding.code, finding.fixable, finding.hint.count("built site")) == ("bad-price", False, 1)
