"""A fix changes the meaning of no value but the one that it is about, and `clean` reads that value as the fix does."""

from datetime import timedelta
from decimal import Decimal

import pytest

import md2rdf
from tests.support import BASE, item, meta, script
from tests.validation.pages import report, said


def thing(html, kind):
    return md2rdf.extract(html, BASE).things(kind)[0]


def offers(price, currency):
    """One offer in each of the places where a price and its currency may stand."""
    specification = {"@type": "UnitPriceSpecification", "price": price}
    return [
        script({"@type": "Offer", "price": price, "priceCurrency": currency}),
        script({"@type": "Offer", "priceSpecification": specification, "priceCurrency": currency}),
        script({"@type": "AggregateOffer", "offers": {"@type": "Offer", "price": price}, "priceCurrency": currency}),
        item("Offer", meta("priceCurrency", currency) + f'<b itemprop="price">{price}</b>'),
        item("Offer", meta("priceCurrency", currency) + meta("price", price)),
    ]


@pytest.mark.parametrize(
    ("price", "currency"),
    [
        ("EUR 19.90", "USD"),
        ("19,90 €", "usd"),
        ("£19.90", "USD"),
        ("$19.90", "EUR"),
        ("CA$19.90", "USD"),
        ("$19.90 CAD", "USD"),
        ("19,90 kr", "€"),
        ("19€90", "USD"),
        ("EUR 19.90", "$"),
    ],
)
def test_a_price_in_another_currency_is_a_conflict_and_no_number(price, currency):
    for html in offers(price, currency):
        [finding] = [each for each in report(html).findings if each.code == "bad-price"]
        assert "another currency" in finding.message
        assert (finding.suggestion, finding.fixable) == (None, False)
        assert thing(html, "Offer").get("price") in (None, price)


@pytest.mark.parametrize(
    ("price", "currency"),
    [("EUR 19.90", "EUR"), ("19,90 €", "eur"), ("£19.90", "GBP"), ("$19.90", "MXN"), ("19,90 kr", "SEK")],
)
def test_a_price_in_the_stated_currency_is_read_and_fixed(price, currency):
    for html in offers(price, currency):
        assert thing(html, "Offer").get("price") == Decimal("19.90")
        assert said(md2rdf.fix(html)) == []


@pytest.mark.parametrize("currency", ["{{ currency }}", "Dollars"])
def test_a_price_keeps_its_currency_where_the_stated_one_cannot_be_read(currency):
    assert "EUR 19.90" in md2rdf.fix(offers("EUR 19.90", currency)[-1])


def test_open_graph_prices_conflict_too():
    tags = '<meta property="og:price:amount" content="EUR 19.90"><meta property="og:price:currency" content="USD">'
    assert '"EUR 19.90"' in md2rdf.extract(tags, BASE, mode="clean", syntaxes="all").serialize("nt")


@pytest.mark.parametrize(
    "text",
    ["Torneira Ø½ polegada", "Ø¾in", "Ø½ Ø¾", "Ø½×¾", "MELHOR IRMÃ”", "AMANHÃ…", "12 Å² wide", "180 С°", "Spaß…"],
)
def test_text_that_merely_decodes_as_utf8_is_no_mojibake(text):
    html = script({"@type": "Product", "name": text})
    assert (said(html), md2rdf.fix(html)) == ([], html)


@pytest.mark.parametrize("text", ["CAFÉ", "2 × 3", "déjà vu", "5 μg", "20 °C", "ACME®", "عربي", "Łódź", "ÖL"])
def test_real_mojibake_is_still_fixed(text):
    html = script({"@type": "Product", "name": text.encode().decode("latin-1")})
    assert thing(md2rdf.fix(html), "Product").get("name") == text


def timed(language, text):
    return f"<html lang={language}>" + item("Recipe", f'<b itemprop="cookTime">{text}</b>')


@pytest.mark.parametrize(
    ("language", "text", "minutes"),
    [
        ("tr", "45d", 45),
        ("tr", "2s", 120),
        ("tr", "1s 30d", 90),
        ("tr", "1h 30m", 90),
        ("tr", "P1DT30M", 1470),
        ("tr", "PT1.5H", 90),
        ("id", "2 hr", 2880),
        ("en", "2d", 2880),
        ("de", "2h", 120),
        ("sr", "30 minuta", 30),
        ("sr-Latn-RS", "2 sata", 120),
        ("sr", "30 минута", 30),
        ("iw", "30 דקות", 30),
        ("in", "30 menit", 30),
    ],
)
def test_the_pages_language_outranks_english(language, text, minutes):
    html = timed(language, text)
    for page in (html, md2rdf.fix(html)):
        assert thing(page, "Recipe").get("cookTime") == timedelta(minutes=minutes)


@pytest.mark.parametrize("language", ["tr", "ms"])
def test_an_h_that_may_be_hours_or_the_languages_own_unit_stays_text(language):
    html = timed(language, "2h")
    assert (md2rdf.fix(html), thing(html, "Recipe").get("cookTime")) == (html, "2h")
    once = md2rdf.extract(html, BASE, mode="clean").serialize("nt")
    assert "duration" not in md2rdf.extract(once, BASE, mode="clean", format="nt").serialize("nt")


@pytest.mark.parametrize(
    "inside",
    [
        '<ul itemprop="recipeIngredient"><li itemprop="ingredients">flour<li itemprop="ingredients">salt</ul>',
        '<ul itemprop="ingredients"><li itemprop="recipeIngredient">flour<li itemprop="recipeIngredient">salt</ul>',
        '<ul itemprop="ingredients"><li itemprop="Ingredients">flour<li itemprop="Ingredients">salt</ul>',
        meta("recipeIngredient", "flour, salt") + meta("ingredients", "flour") + meta("ingredients", "salt"),
    ],
)
def test_no_property_is_renamed_to_one_that_holds_its_text_already(inside):
    assert md2rdf.fix(item("Recipe", inside)) == item("Recipe", inside)


def test_one_more_value_is_renamed():
    html = item("Recipe", meta("recipeIngredient", "flour") + meta("{}", "salt"))
    assert md2rdf.fix(html.format("ingredients")) == html.format("recipeIngredient")
