import re
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from md2rdf.core.rules.page import BAD_URL
from md2rdf.validation.rules.values import (
    BAD_BOOLEAN,
    BAD_CURRENCY,
    BAD_DATE,
    BAD_DURATION,
    BAD_ENUMERATION,
    BAD_NUMBER,
    BAD_PRICE,
    DECIMAL_COMMA,
    value_meant,
)
from md2rdf.values import booleans, currencies, dates, durations, members, numbers, prices, urls
from md2rdf.values.ranges import range_of
from md2rdf.values.written import Suggestion, Written
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary


@pytest.mark.parametrize(
    ("rule", "name", "text", "meant", "certain"),
    [
        (BAD_CURRENCY, "priceCurrency", "eur", "EUR", True),
        (BAD_CURRENCY, "priceCurrency", "zł", "PLN", True),
        (BAD_CURRENCY, "priceCurrency", "CAD $", "CAD", True),
        (BAD_CURRENCY, "priceCurrency", "£", "GBP", False),
        (BAD_CURRENCY, "priceCurrency", "GBp", "GBP", False),
        (BAD_ENUMERATION, "availability", "in stock", SCHEMA + "InStock", True),
        (BAD_ENUMERATION, "availability", "http://schema.org/instock", SCHEMA + "InStock", True),
        (BAD_ENUMERATION, "availability", "InStok", SCHEMA + "InStock", False),
        (BAD_ENUMERATION, "itemCondition", "new", SCHEMA + "NewCondition", True),
        (BAD_BOOLEAN, "isAccessibleForFree", "Yes", "true", True),
        (BAD_NUMBER, "reviewCount", "(12)", "12", True),
        (BAD_NUMBER, "reviewCount", "1,204 reviews", "1204", False),
        (DECIMAL_COMMA, "ratingValue", "4,667", "4.667", True),
        (DECIMAL_COMMA, "longitude", "-11,575", "-11.575", True),
        (BAD_DATE, "opens", "9am", "09:00:00", True),
        (BAD_URL, "url", "www.example.com/a", "https://www.example.com/a", False),
        (BAD_URL, "url", "https:/example.com/a", "https://example.com/a", True),
    ],
)
def test_suggestions(rule, name, text, meant, certain):
    assert value_meant(rule, SCHEMA + name, Written(text)) == Suggestion(meant, certain)


@pytest.mark.parametrize(
    ("rule", "name", "text"),
    [
        (BAD_CURRENCY, "priceCurrency", "$"),
        (BAD_ENUMERATION, "availability", "not in stock"),
        (BAD_ENUMERATION, "availability", "stock"),
        (BAD_NUMBER, "ratingCount", "4,5"),
        (BAD_NUMBER, "ratingCount", "2 million"),
        (BAD_DATE, "datePublished", "9:30 am"),
        (BAD_DATE, "opens", "March 5, 2024"),
    ],
)
def test_no_suggestion(rule, name, text):
    assert value_meant(rule, SCHEMA + name, Written(text)) is None


def joined(*slots):
    """Texts with one of each slot's choices, which bars divide. Most are nearly right."""
    return st.tuples(*(st.sampled_from(slot.split("|")) for slot in slots)).map("".join)


FIGURES = joined("|-|+|(|$|Rs.|¥", "0|1|12|007|３４", "|,299|.299| 299|,5|.50|⁹⁵|e3|.", "|)|¢|p| €| votes")
DAYS = "|2024-02-29|2023-2-29|0000-01-01|03/04/2025|Thu, 22.8.2024|5 mars 2024|May 2024|20240305|1574168580"
MOMENTS = joined(DAYS, "|T| | - ", "|9:05|24:00|25:00|10:00:60|10:00:00,5|7pm", "|Z|ZZ| +0100| -15:00| PST")
KINDS = [
    (BAD_DATE, "datePublished", dates.FORM, MOMENTS),
    (BAD_DATE, "opens", dates.TIME_FORM, MOMENTS),
    (BAD_DURATION, "cookTime", durations.FORM, joined("|P|PT|-p|T", "|1D|2w", "|1.5H|½ h |0h", "|30M|5 min|30", "|9S")),
    (BAD_PRICE, "price", prices.FORM, FIGURES),
    (BAD_NUMBER, "reviewCount", numbers.INTEGER_FORM, FIGURES),
    (BAD_NUMBER, "minValue", numbers.FORM, FIGURES),
    (DECIMAL_COMMA, "latitude", numbers.FORM, FIGURES),
    (BAD_CURRENCY, "priceCurrency", currencies.FORM, joined("|$|€", "|usd|EUR|tl|xyz", "|.| $")),
    (BAD_BOOLEAN, "isAccessibleForFree", booleans.FORM, joined("|schema.org/", "yes|N|tRue|2")),
    (BAD_URL, "url", urls.FORM, joined("www.|http:/|HTTPS:/", "|a.example|[a", "|/b|/b c|:x")),
    (
        BAD_ENUMERATION,
        "availability",
        members.form(vocabulary().members_of(["ItemAvailability"])),
        joined("|http://schema.org/", "in|Out of|pre|sold", "| |_", "|stock|ordr|out"),
    ),
]


@pytest.mark.parametrize(("rule", "name", "form", "texts"), KINDS, ids=[kind[1] for kind in KINDS])
def test_every_suggestion_is_legal(rule, name, form, texts):
    suggestions = []

    @settings(max_examples=150, derandomize=True, deadline=None)
    @given(texts, st.sampled_from([None, "en-US", "fr"]), st.booleans())
    def check(text, language, is_prose):
        if suggestion := value_meant(rule, SCHEMA + name, Written(text, language, is_prose)):
            suggestions.append(suggestion)
            assert re.fullmatch(form, suggestion.text)

    check()
    assert suggestions


@settings(max_examples=300, derandomize=True, deadline=None)
@given(FIGURES | MOMENTS, st.sampled_from(["en-PH", "en-US", "fr", "ru"]))
def test_what_a_language_leaves_as_text_is_not_read_once_its_tag_is_dropped(text, language):
    count = partial(numbers.read, expected=range_of(SCHEMA + "reviewCount"))
    for read in (prices.read, dates.read, count):
        assert read(Written(text, language, is_prose=True)) or not read(Written(text, is_prose=True))


@pytest.mark.parametrize("form", [prices.FORM, currencies.FORM])
def test_the_written_shapes_have_the_same_forms(form):
    assert f'"^({form}' in (Path(__file__).parents[2] / "shapes" / "prose.ttl").read_text(encoding="utf-8")
