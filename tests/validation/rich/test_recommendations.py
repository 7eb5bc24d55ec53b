import pytest

from tests.audit.commands import command
from tests.audit.shop import write
from tests.support import script
from tests.validation.rich.things import validated

OFFER = {"@type": "Offer", "price": 5, "priceCurrency": "EUR"}
PRODUCT = {"@type": "Product", "name": "Pot", "image": "/p.jpg", "offers": OFFER}
RECIPE = {"@type": "Recipe", "name": "Tea", "image": "/t.jpg"}
RATING = {"@type": "AggregateRating", "ratingValue": 4, "ratingCount": 2}
VIDEO = {"@type": "VideoObject", "name": "Tea", "thumbnailUrl": "/t.jpg", "uploadDate": "2026-01-01T00:00:00Z"}
SHOP = {"@type": "Organization", "name": "Shop", "hasMerchantReturnPolicy": {"@id": "https://shop.example/#returns"}}


def asked(thing):
    findings = validated(thing).findings
    return [(f"{each.type}.{each.property}", each.severity) for each in findings if each.code == "missing-recommended"]


@pytest.mark.parametrize(
    ("thing", "name", "severities"),
    [
        (PRODUCT, "Offer.availability", ["warning"]),
        (PRODUCT, "Product.material", ["info"]),
        (PRODUCT, "Product.brand", ["warning"]),
        (PRODUCT | {"gtin13": "4006381333931"}, "Product.brand", ["info"]),
        (SHOP, "Organization.duns", ["info"]),
        (PRODUCT | {"aggregateRating": RATING}, "AggregateRating.bestRating", []),
        (VIDEO, "VideoObject.expires", []),
        (RECIPE | {"recipeInstructions": {"@type": "HowToStep", "text": "Boil."}}, "HowToStep.image", []),
        (RECIPE, "Recipe.calories", ["warning"]),
        (RECIPE | {"nutrition": {"@id": "https://shop.example/tea#nutrition"}}, "Recipe.calories", []),
        ({"@type": "Article", "author": {"@type": "Person"}}, "Person.name", ["warning"]),
        ({"@type": "Article", "author": {"@type": "Person", "@id": "https://shop.example/#al"}}, "Person.name", []),
        (PRODUCT, "Offer.hasMerchantReturnPolicy", ["warning"]),
        ({"@graph": [PRODUCT, SHOP]}, "Offer.hasMerchantReturnPolicy", []),
    ],
)
def test_a_recommendation_is_a_warning_a_note_or_not_made(thing, name, severities):
    assert [severity for each, severity in asked(thing) if each == name] == severities


def test_a_verdict_lists_the_notes_too():
    assert "material on Product" in validated(PRODUCT).features[0].missing_recommended


def test_text_counts_the_notes_in_one_line_unless_asked(tmp_path):
    page = write(tmp_path, {"a.html": script(SHOP)})
    folded = command("validate", page, "--profile", "rich-results").stdout
    listed = command("validate", page, "--profile", "rich-results", "--notes").stdout
    assert ("leiCode" in folded, "--notes lists them" in folded, "logo" in folded) == (False, True, True)
    assert ("leiCode" in listed, "--notes lists them" in listed) == (True, False)


def test_of_many_things_with_one_gap_only_the_fullest_gets_a_warning():
    findings = validated({"@graph": [PRODUCT, PRODUCT | {"sku": "7"}, PRODUCT]}).findings
    assert [each.severity for each in findings if each.property == "description"] == ["info", "warning", "info"]


@pytest.mark.parametrize(("name", "severity"), [("image", "info"), ("datePublished", "warning")])
def test_an_empty_detail_of_a_step_is_a_note(name, severity):
    findings = validated(RECIPE | {"recipeInstructions": {"@type": "HowToStep", "text": "Boil.", name: ""}}).findings
    assert [each.severity for each in findings if each.code == "empty-value"] == [severity]
