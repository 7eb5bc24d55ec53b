"""Values that are legal and cannot be meant, each beside the near misses that must stay quiet."""

import pytest

import md2rdf
from tests.support import BASE, codes, item, meta, script
from tests.validation.pages import in_every_syntax, report, said


def thing(kind, **properties):
    return script({"@type": kind, **properties})


def one_value(where, text):
    kind, name = where.split(".")
    return thing(kind, **{name: text})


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
    for text in texts:
        assert codes(report(one_value(where, text))) == [], text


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


def test_a_headline_in_quotes_is_a_slip_only_beside_another_text_in_quotes():
    assert said(thing("Article", headline='"Tides"', description="On tides")) == []
    assert codes(report(thing("Article", headline='"Tides"', description='"On tides"'))) == ["double-escaped"] * 2


def test_tags_that_visitors_read_are_meant():
    assert said(item("Article", '<h1 itemprop="headline">&lt;b&gt;Bold&lt;/b&gt; explained</h1>')) == []


def test_ingredients_beside_others_are_a_list_only_with_several_amounts():
    lines = ["2 eggs\n1 tsp salt\n200 g flour", "200 g\n7 oz\nbutter\nsoftened", "1 red, 1 green, 1 yellow pepper"]
    [finding] = report(thing("Recipe", recipeIngredient=lines)).findings
    assert (finding.code, finding.value) == ("list-in-one-value", lines[0])


def test_a_property_on_the_whole_list_of_ingredients():
    entries = "".join(f"<li>{each}</li>" for each in ("Flour", "Salt", "Water", "Oil"))
    [finding] = report(item("Recipe", f'<ul itemprop="recipeIngredient">{entries}</ul>')).findings
    assert (finding.code, "own element" in finding.hint) == ("list-in-one-value", True)


@pytest.mark.parametrize("base", [BASE, None])
@pytest.mark.parametrize("empty", [{}, [{}], {"name": None, "sameAs": []}])
def test_an_empty_object(empty, base):
    [finding] = md2rdf.validate(md2rdf.extract(thing("Article", author=empty), base)).findings
    assert (finding.code, finding.type, finding.property) == ("empty-value", "Article", "author")


@pytest.mark.parametrize("base", [BASE, None])
@pytest.mark.parametrize("author", [{"@id": "/desk"}, {"@id": "_:desk"}, {"name": "Desk"}, [], None])
def test_a_reference_is_no_empty_object(author, base):
    assert "empty-value" not in codes(md2rdf.validate(md2rdf.extract(thing("Article", author=author), base)))


@pytest.mark.parametrize(
    ("base", "canonical", "is_published"),
    [
        ("https://shop.example/a", "http://localhost:4000/a", True),
        (None, "https://shop.example/", True),
        ("http://localhost:4000/a", "https://shop.example/a", False),
        (None, "http://localhost:4000/a", False),
        (None, "", False),
    ],
)
def test_a_local_address_is_wrong_only_on_a_published_page(base, canonical, is_published):
    html = f'<link rel="canonical" href="{canonical}">' + thing("WebSite", url="http://localhost:4000")
    assert codes(md2rdf.validate(md2rdf.extract(html, base))) == ["local-url"] * is_published


def test_swapped_coordinates_are_named():
    [swapped] = report(thing("GeoCoordinates", latitude=103.8, longitude=1.3)).findings
    [unscaled] = report(thing("GeoCoordinates", latitude=5150735, longitude=1.3)).findings
    assert ("swapped" in swapped.hint, "swapped" in unscaled.hint, len(swapped.related)) == (True, False, 1)


@pytest.mark.parametrize(
    ("kind", "properties", "expected"),
    [
        ("AggregateOffer", {"lowPrice": 45, "highPrice": "9.5"}, ["range-out-of-order"]),
        ("QuantitativeValue", {"minValue": "50000", "maxValue": 0}, ["range-out-of-order"]),
        ("AggregateOffer", {"lowPrice": "9.50", "highPrice": "45"}, []),
        ("AggregateOffer", {"lowPrice": "9.50", "highPrice": 9.5}, []),
        ("AggregateOffer", {"lowPrice": [45, 5], "highPrice": 9}, []),
        ("AggregateOffer", {"lowPrice": 45, "highPrice": "1,200"}, ["bad-price"]),
        ("Recipe", {"cookTime": "PT1H", "totalTime": "PT59M"}, ["total-time-too-short"]),
        ("HowTo", {"performTime": "P1D", "totalTime": "PT2H"}, ["total-time-too-short"]),
        ("Recipe", {"prepTime": "PT20M", "cookTime": "PT1H", "totalTime": "PT60M"}, []),
        ("Recipe", {"cookTime": "P30M", "totalTime": "PT1H"}, ["months-for-minutes"]),
        ("Recipe", {"cookTime": "PT1H", "totalTime": "5 mins"}, ["bad-duration"]),
    ],
)
def test_values_that_contradict_each_other(kind, properties, expected):
    assert codes(report(thing(kind, **properties))) == expected


@pytest.mark.parametrize(
    ("where", "text", "meant"),
    [
        ("BlogPosting.dateUpdated", "2021-03-03", "dateModified"),
        ("BlogPosting.lastModified", "2021-03-03", "dateModified"),
        ("BlogPosting.updated_at", "2021-03-03", "dateModified"),
        ("BlogPosting.publicationDate", "2021-03-03", "datePublished"),
        ("BlogPosting.createdAt", "2021-03-03", "dateCreated"),
        ("Recipe.cookingTime", "PT5M", "cookTime"),
        ("Product.ean", "4006381333931", "gtin13"),
        ("Article.title", "Tides", "headline"),
        ("Article.datePosted", "2021-03-03", "datePublished"),
        ("JobPosting.datePublished", "2021-03-03", "datePosted"),
        ("Product.headline", "Kettle", "name"),
        ("HowTo.cookTime", "PT5M", "performTime"),
        ("Product.dateUpdated", "2021-03-03", None),
        ("BlogPosting.dateUpdated", "never", None),
        ("Person.datePublished", "2021-03-03", None),
    ],
)
def test_the_property_that_was_meant_is_suggested_and_never_fixed(where, text, meant):
    assert [each[1:] for each in said(one_value(where, text))] == [(meant, False)]


def test_a_counterpart_that_the_item_has_already_is_not_suggested():
    assert said(thing("Product", name="Kettle", headline="Boils fast")) == [("unexpected-property", None, False)]


@pytest.mark.parametrize(
    ("html", "code"),
    [
        ('<h3 itemprop="caption description"> </h3>', "empty-leftover"),
        (meta("commentCount", "") + '<img itemprop="image" src="">', "empty-leftover"),
        ('<h3 itemprop="caption"></h3><h3 itemprop="name">Kettle</h3>', "property-outside-item"),
        ('<img itemprop="image" data-src="/a.jpg">', "property-outside-item"),
        ('<p itemprop="image"><img src="/a.jpg"></p>', "property-outside-item"),
        ('<span itemprop="price" content="20"></span>', "property-outside-item"),
    ],
)
@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
def test_a_property_outside_any_item_is_only_a_note_if_it_is_empty(html, code, parser):
    [finding] = report(item("Thing", html.replace("itemprop", "class")) + html, parser=parser).findings
    assert (finding.code, finding.severity) == (code, "info" if code == "empty-leftover" else "warning")
