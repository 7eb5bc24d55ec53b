"""Values that are legal and cannot be meant, each beside the near misses that must stay quiet."""

import pytest

import md2rdf
from tests.support import BASE, codes
from tests.validation.pages import in_every_syntax, one_value, report, said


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
    ("code", "where", "texts"),
    [
        ("placeholder-value", "Product.name", ["<no value>", "<nil>", "%!s(<nil>)", "<no value> | Shop", "map[]"]),
        ("placeholder-value", "Product.description", ["Only %!d(MISSING) left", "Tea%!(EXTRA string=a)"]),
        ("placeholder-value", "Product.url", ["#ZgotmplZ", "https://a.example/%3Cno%20value%3E"]),
        ("tags-in-text", "Product.description", ["<p>Boils fast</p>", "Fast<BR/>Quiet", "<p>Price tag included"]),
        ("tags-in-text", "HowToStep.text", ["Heat <a href='/pan'>a pan</a>"]),
        ("tags-in-text", "JobPosting.title", ["<b>Baker</b>"]),
        ("text-as-url", "Organization.logo", ["Harbour notes"]),
        ("text-as-url", "Article.mainEntityOfPage", ["Tides and/or currents"]),
        ("local-url", "Product.image", ["http://localhost:1313/a.jpg", "//127.0.0.1/a.jpg", "http://[::1]/a.jpg"]),
        ("local-url", "Product.url", ["http://192.168.1.4:8080", "https://shop.local/a", "http://0.0.0.0:4000/"]),
        ("bad-coordinates", "GeoCoordinates.latitude", ["90.1", "-103.8", "5150735"]),
        ("bad-coordinates", "Place.longitude", ["181", "-200"]),
        ("bad-coordinates", "GeoShape.polygon", ["1 1 2 2 1 1", "1 1 2 1 2 2 1 2", "POLYGON((1 1,2 1,2 2,1 1))"]),
        ("bad-coordinates", "GeoShape.box", ["1 2 3", "1 2", "1 2 3 4 5 6", "120 10 130 20", ","]),
        ("bad-coordinates", "GeoShape.circle", ["51.5 -0.1", "51.5 -0.1 2km"]),
        ("bad-opening-hours", "Store.openingHours", ["Call us", "Mo-Fr 9-17", "09:00-17:00", "Mo 09:00-25:00", "24/7"]),
        ("total-time-too-short", "Recipe.totalTime", ["PT0M", "PT0H0M", "P0D"]),
        ("list-in-one-value", "Recipe.recipeIngredient", ["200 g flour, 1 tsp salt, 2 eggs"]),
        ("list-in-one-value", "Recipe.recipeIngredient", ["2 leeks 6 potatoes 200 ml cream 1 onion 2 eggs salt"]),
        ("list-in-one-value", "Recipe.recipeIngredient", ["1 egg<br>2 cups milk<br>salt"]),
    ],
)
def test_each_kind_is_one_warning_with_a_hint_in_every_syntax(code, where, texts):
    for html in (html for text in texts for html in in_every_syntax(*where.split("."), text)):
        [finding] = report(html).findings
        assert (finding.code, finding.severity, finding.line) == (code, "warning", 2), html
        assert f"{finding.type}.{finding.property}" == where
        assert finding.hint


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
        ("Product.description", ["Vanilla of no value", "Save 50%! (today)", "Save 50%!(today)", "a < b and c > d"]),
        ("Product.name", ["Shirt <S>", "<Untitled>", "I <3 tea", "Mail <a@b.example>"]),
        ("Article.headline", ["When to use <b> and </b> tags", "The <br> element"]),
        ("TechArticle.headline", ["Why Go prints <no value>", "<p>Nesting</p>"]),
        ("Article.articleBody", ["<p>Go prints <no value> here.</p>"]),
        ("Answer.text", ["<p>Yes, <b>always</b>.</p>"]),
        ("JobPosting.description", ["<ul><li>Bake</li></ul>"]),
        ("VideoObject.description", ["<p>Kneading</p>"]),
        ("Product.image", ["my kettle.jpg", "/pictures/my kettle", "kettle", "https://localhost.example/a.jpg"]),
        (
            "Product.url",
            ["https://a.example/?next=http://localhost/", "http://172.32.0.1/", "https://a.testing.example"],
        ),
        ("Article.headline", ["http://localhost:3000"]),
        ("GeoCoordinates.latitude", ["90", "-90.0", "0", "51° 30′ N"]),
        ("GeoCoordinates.longitude", ["-180", "103.8"]),
        ("GeoShape.polygon", ["1 1 2 1 2 2 1 1", "1,1 2,1 2,2 1.0,1.0"]),
        ("GeoShape.box", ["-43.5 170 -40, -175"]),
        ("GeoShape.circle", ["51.5,-0.1 2000"]),
        ("GeoShape.line", ["1 1 2 2"]),
        ("Store.openingHours", ["Mo-Su", "Tu,Th 16:00-20:00", "Mo, We 9:00 - 12:00, 14:00-24:00; Fr 20:00-02:00"]),
        ("Store.openingHours", ["Monday,Tuesday 09:00-17:00", ", Tu 09:00-17:00, , Sa 10:00:00-12:00:00, "]),
        ("Recipe.totalTime", ["PT30S"]),
        ("Recipe.cookTime", ["PT0M"]),
        ("Recipe.recipeIngredient", ["200\ng\nflour", "1 cup (8 oz, 225 g, 2 sticks) butter, cut in 2 cm cubes"]),
    ],
)
def test_near_misses_are_quiet(where, texts):
    for html in (html for text in texts for html in in_every_syntax(*where.split("."), text)):
        assert codes(report(html)) == [], html


@pytest.mark.parametrize(
    ("where", "text", "suggestion", "fixable"),
    [
        ("Product.name", "<b>Big</b> kettle", "Big kettle", True),
        ("Product.name", "&lt;p&gt;Kettle&lt;/p&gt;", "Kettle", True),
        ("Product.description", "<p>Fast</p><p>Quiet</p>", "Fast Quiet", False),
        ("Product.description", 'See <a href="/m">the manual</a>', "See the manual", False),
        ("Product.description", "Covers 2 m<sup>2</sup>", None, False),
        ("Product.description", "<b>Fast</b> <blink>kettle</blink>", None, False),
        ("Store.openingHours", "Mon to Fri: 9am – 5.30 p.m.", "Mo-Fr 09:00-17:30", True),
        ("Store.openingHours", "Sat, Sun 12pm-12am", "Sa, Su 12:00-00:00", True),
        ("Store.openingHours", "Mon-Fri 9:00-5:00", "Mo-Fr 9:00-5:00", False),
        ("Store.openingHours", "Mon-Fri 1:00-5:00pm", None, False),
        ("Store.openingHours", "Mon-Fri", "Mo-Fr", False),
        ("Store.openingHours", "Mo-Do 09:00-17:00", None, False),
    ],
)
def test_a_fix_is_given_only_where_it_needs_no_guess(where, text, suggestion, fixable):
    html = one_value(where, text)
    assert [each[1:] for each in said(html)] == [(suggestion, fixable)]
    assert md2rdf.fix(html, base=BASE) == (one_value(where, suggestion) if fixable else html)
