"""A suggestion passes its rule and fits the item; a fix guesses nothing and loses nothing."""

import pytest

import md2rdf
from tests.support import BASE, codes, item, meta, script
from tests.validation.pages import in_every_syntax, one_value, report, said, thing


@pytest.mark.parametrize(
    ("where", "text", "suggestion", "is_fixed"),
    [
        ("Product.Name", "a", "name", True),
        ("Product.nmae", "a", "name", True),
        ("Product.descripton", "a", "description", True),
        ("Book.authors", "a", "author", True),
        ("Recipe.cook_time", "PT1M", "cookTime", True),
        ("Recipe.Ingredients", "a", "recipeIngredient", True),
        ("Recipe.ingredients", "a", "recipeIngredient", True),
        ("Recipe.published", "2021-03-03", "datePublished", False),
        ("Recipe.published", "The desk", "publisher", False),
        ("Article.publishDate", "2021-03-03", "datePublished", False),
        ("NutritionInformation.sugars", "1 g", "sugarContent", False),
        ("Product.site", "a", "size", False),
        ("Product.image2", "/a.png", "image", False),
        ("Recipe.servingType", "a", None, False),
        ("Person.cooktime", "PT1M", None, False),
        ("Article.interactionCount", "UserLikes:5", None, False),
        ("Prodcut.name", "a", "Product", True),
        ("AggregateRating.ratingCount", "4,5", None, False),
        ("Event.startDate", "03/04/2025", None, False),
    ],
)
def test_what_is_suggested_and_what_is_fixed(where, text, suggestion, is_fixed):
    for html in in_every_syntax(*where.split("."), text):
        assert [each[1:] for each in said(html)] == [(suggestion, is_fixed)], html
        fixed = md2rdf.fix(html, BASE)
        assert report(fixed).findings == () if is_fixed else fixed == html


@pytest.mark.parametrize(
    ("element", "suggestion", "is_fixed"),
    [
        ('<span itemprop="dateCreated" datetime="2021-03-03T09:15Z">3 March 2021</span>', "2021-03-03T09:15Z", True),
        ('<p itemprop="dateCreated">On <time datetime="2021-03-03">Wednesday</time></p>', "2021-03-03", True),
        ('<abbr itemprop="dateCreated" title="2021-03-03">Wednesday</abbr>', "2021-03-03", False),
        ('<span itemprop="dateCreated" datetime="soon" id="2021">Wednesday</span>', None, False),
        ('<span itemprop="dateCreated" datetime="2021-03-03"></span>', "2021-03-03", True),
    ],
)
def test_a_value_in_reach_is_offered(element, suggestion, is_fixed):
    html = item("Comment", element)
    assert [each[1:] for each in said(html)] == [(suggestion, is_fixed)]
    assert (report(md2rdf.fix(html, BASE)).findings == ()) == is_fixed


@pytest.mark.parametrize(
    "html",
    [
        script({"@type": "Product", "name": "a", "Name": "b"}),
        script({"@type": "Product", "NAME": "a", "nmae": "b"}),
        script({"@type": "Product", "review": {"name": "a"}, "reviews": {"name": "b"}}),
        script({"@type": "Offer", "price": "19,90 €"}),
        item("Recipe", '<li itemprop="ingredients recipeIngredient">salt</li>'),
        item("Event", '<h1 itemprop="name startDate">4 May 2024</h1>'),
        item("Event", '<h1 itemprop="startDate" property="https://schema.org/name">4 May 2024</h1>'),
        item("Event", '<meta itemprop="startDate" name="description" content="4 May 2024">'),
        item("Recipe", '<h1 itemprop="name">Cr&#195;&#168;me</h1>'),
    ],
)
def test_no_fix_that_would_lose_a_value_or_hide_what_readers_see(html):
    assert any(finding.suggestion for finding in report(html).findings)
    assert md2rdf.fix(html, BASE) == html


def test_a_price_loses_its_sign_where_the_currency_is_given():
    offer = {"@type": "Offer", "priceCurrency": "EUR"}
    assert md2rdf.fix(script(offer | {"price": "19,90 €"}), BASE) == script(offer | {"price": "19.90"})


def test_a_fix_of_text_keeps_its_line_breaks():
    html = script({"@type": "Recipe", "description": "Salt &amp;amp; pepper\n\n  Stir"})
    assert md2rdf.fix(html, BASE) == script({"@type": "Recipe", "description": "Salt & pepper\n\n  Stir"})


@pytest.mark.parametrize(
    "html",
    [
        '<div vocab="https://schema.org{}" typeof="Book"><p property="author" typeof="Person"></p></div>',
        '<div prefix="s: http://schema.org{}" typeof="s:Book"><p property="s:author" typeof="s:Person"></p></div>',
        script(
            '{{"@context": {{"@vocab": "http:\\/\\/schema.org{}"}}, "@type": "Book", "author": {{"@type": "Person"}}}}'
        ),
    ],
)
def test_a_missing_slash_is_one_finding_at_its_declaration(html):
    assert codes(report(html.format(""))) == ["vocabulary-without-slash"]
    assert md2rdf.fix(html.format(""), BASE) == html.format("/")


def test_a_key_that_the_context_maps_gets_no_other_name():
    html = script({"@context": {"@vocab": "https://schema.org/", "label": "Text"}, "@type": "Article", "label": "a"})
    assert said(html) == [("unknown-property", None, False)]


def test_an_old_breadcrumb_is_one_step_of_a_list():
    html = '<p itemscope itemtype="http://data-vocabulary.org/Breadcrumb"></p>'
    assert said(html) == [("retired-vocabulary", "https://schema.org/ListItem", False)]


def test_a_finding_names_its_type_property_and_value():
    [finding] = report(item("Offer", meta("price", "$5"))).findings
    assert (finding.type, finding.property, finding.value) == ("Offer", "price", "$5")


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
