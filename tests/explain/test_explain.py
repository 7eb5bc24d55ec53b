import re

import pytest

import md2rdf
from md2rdf.explain.examples import EXAMPLES
from md2rdf.explain.lookup import contents, explanation
from md2rdf.validation.rich.feature_shapes import feature_names
from tests.support import run


def said(name):
    return " ".join(explanation(name).split())


def test_every_example_has_a_feature():
    assert sorted(EXAMPLES) == feature_names()


@pytest.mark.parametrize("name", feature_names())
def test_the_printed_example_is_ready_and_has_no_mistake(name):
    [script] = re.findall(r"(?s)<script .*</script>", explanation(name))
    report = md2rdf.validate(md2rdf.extract(script), "rich-results", ignore="missing-recommended", today="2026-12-01")
    # Google requires additionalProperty on a LibrarySystem, where Schema.org does not expect it.
    unavoidable = ["unexpected-property"] if name == "Library system" else []
    assert [finding.code for finding in report.findings] == unavoidable
    assert name in [feature.name for feature in report.features]
    assert all(feature.ready for feature in report.features)


def test_a_feature_keeps_what_is_required_apart_from_what_is_recommended():
    required, recommended = said("Merchant listing").partition("An example")[0].split("Recommended:")
    assert "from the type Product, if it has an Offer" in required
    assert "in offers, if it is a single Offer: price or priceSpecification.price" in required
    assert "priceCurrency, as a three-letter ISO 4217 code" in required
    assert "brand" in recommended
    assert "brand" not in required
    assert "leiCode" in said("Organization").rpartition("Recommended (minor):")[2]


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("Product", "Any offered product or service."),
        ("Product", "The rich result Merchant listing if it has an Offer: required: name; image"),
        ("Product", "CC BY-SA 3.0: https://schema.org/Product"),
        ("Restaurant", "The rich result Local business if it is not of type VacationRental: required: name; address"),
        ("Offer", "Merchant listing"),
        ("gtin13", "Used on: Demand, Offer, Product Value: 13 digits"),
        ("gtin13", "for: Merchant listing (or gtin,"),
        ("discountCurrency", "an ISO 4217 code"),
        ("cookTime", "such as PT1H30M"),
        ("availability", "https://schema.org/ followed by one of BackOrder"),
        ("uploadDate", "Required for: Video"),
        ("reviews", "Superseded by: review"),
        ("InStock", "A value of: ItemAvailability"),
        ("Recipe", "Recipe (type)"),
        ("Recipe", "Recipe (rich result)"),
        ("Return policy", "if returnFees is ReturnShippingFees: returnShippingFeesAmount"),
        ("bad-price", "Wrong:"),
    ],
)
def test_what_is_said(name, phrase):
    assert phrase in said(name)


def test_a_type_is_not_offered_a_feature_that_excludes_it():
    assert "The rich result Organization" in said("Corporation")
    assert "The rich result Organization" not in said("Restaurant")
    assert "Merchant listing" not in said("Car")


@pytest.mark.parametrize("name", ["schema:price", "https://schema.org/price", "Offer.price", "PRICE"])
def test_other_spellings(name):
    assert explanation(name) == explanation("price")


def test_letter_case_tells_a_type_from_a_property():
    assert "(type)" not in explanation("review")
    assert "(property)" not in explanation("Review")
    assert explanation("recipe").endswith("\nSee also: md2rdf explain Recipe\n")
    assert "See also" not in explanation("product")


def test_a_meaning_is_plain_text():
    assert not re.search(r"\[\[|\]\(|\\n", explanation("price") + explanation("Offer"))


def test_a_mistyped_name():
    with pytest.raises(md2rdf.UsageError, match="did you mean 'Merchant listing'"):
        explanation("Merchant listings")


def test_the_contents_name_codes_and_features():
    assert re.search(r"(?ms)^bad-price +error$.*^Merchant listing +feature$", contents())


def test_the_command_needs_no_quotes():
    assert run("explain", "merchant", "listing").stdout == explanation("Merchant listing")
