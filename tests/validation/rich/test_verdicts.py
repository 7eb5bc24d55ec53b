import json
import pickle

import pytest

import md2rdf
from md2rdf.report.recommendations import with_recommendations_joined
from tests.support import BASE, codes, item, meta, script
from tests.validation.rich.things import (
    IMAGE,
    MAKER,
    OFFER,
    PRODUCT,
    RATING,
    READY,
    RETURNS,
    REVIEW,
    SITE,
    a,
    edited,
    features,
    listed,
    validated,
    with_id,
)


def text_at(html, span):
    return html.split("\n")[span.line - 1][span.column - 1 : span.end_column - 1]


def errors(report):
    return [finding for finding in report.findings if finding.severity == "error"]


def test_each_thing_has_its_own_verdict():
    html = script({"@graph": [with_id("pot", PRODUCT), edited(PRODUCT, {"name": "Jug", "image": None})]})
    feature = features(html)["Merchant listing"]
    pot, jug = feature.verdicts
    assert (pot.type, pot.name, pot.id, pot.ready) == ("Product", "Clay pot", f"{SITE}/#pot", True)
    assert (jug.name, jug.id, jug.ready, jug.missing_required) == ("Jug", None, False, ("image on Product",))
    assert pot.line < jug.line == jug.span.line
    assert text_at(html, jug.span) == "Product"
    assert "sku on Product" in jug.missing_recommended
    assert (feature.ready, feature.missing_required) == (False, ("image on Product",))
    assert pickle.loads(pickle.dumps(feature)) == feature


def test_a_rating_has_the_name_of_what_it_rates():
    (verdict,) = features(READY["Aggregate rating"])["Aggregate rating"].verdicts
    assert (verdict.type, verdict.name) == ("AggregateRating", "Tides")


def test_a_verdict_names_the_type_that_has_the_feature():
    (verdict,) = features(a(["Person", "Organization"], name="The baker"))["Organization"].verdicts
    assert verdict.type == "Organization"


def test_a_graph_gets_verdicts_without_places():
    graph = md2rdf.extract(script(edited(PRODUCT, {"offers.price": 0})), BASE).graph()
    listing, snippet = md2rdf.validate(graph, "rich-results").features
    assert (listing.missing_required, snippet.ready) == (("a price above zero on Offer",), True)
    assert (listing.verdicts[0].line, listing.verdicts[0].span) == (None, None)


def test_a_finding_covers_the_value_at_fault():
    rating = item("AggregateRating", meta("ratingValue", "7") + meta("ratingCount", "2"), 'itemprop="aggregateRating"')
    html = item("Book", meta("name", "Tides") + rating)
    (finding,) = errors(validated(html))
    assert (finding.code, finding.type, finding.property) == ("unusable-required", "AggregateRating", "ratingValue")
    assert text_at(html, finding.span) == finding.value == "7"


def test_an_empty_value_is_pointed_at():
    html = item("Recipe", meta("name", "Flatbread") + '\n<img itemprop="image" src="">')
    (finding,) = (each for each in validated(html).findings if each.code == "missing-required")
    assert (finding.line, finding.message) == (2, "Recipe: Recipe needs image, and this one is empty")


def test_a_listed_value_in_another_spelling_is_fixed():
    job = READY["Job posting"]
    html = script(job | {"employmentType": ["Full-time", "Seasonal"]})
    doubts = [each for each in validated(html).findings if each.code == "unusable-recommended"]
    assert [(each.suggestion, each.fixable) for each in doubts] == [("FULL_TIME", True), (None, False)]
    assert md2rdf.fix(html, BASE, profile="rich-results") == script(job | {"employmentType": ["FULL_TIME", "Seasonal"]})


def test_what_two_features_need_is_one_finding():
    (finding,) = errors(validated(edited(PRODUCT, {"name": None})))
    assert finding.message == "Merchant listing, Product snippet: Product needs name"


@pytest.mark.parametrize(
    ("feature", "edits"),
    [("Merchant listing", {"offers.price": "€12"}), ("Review snippet", {"review.author.@type": "person"})],
)
def test_a_value_that_has_an_error_gets_no_second_one(feature, edits):
    thing = edited(READY[feature], edits)
    (finding,) = errors(validated(thing))
    assert finding.code != "unusable-required"
    assert not features(thing)[feature].ready


def test_recommendations_are_one_finding_for_each_property_and_join_into_one_for_each_thing():
    findings = validated(PRODUCT).findings
    assert [each.type for each in findings if each.property == "availability"] == ["Offer"]
    product, offer = with_recommendations_joined(each for each in findings if each.severity == "warning")
    assert (product.type, offer.type) == ("Product", "Offer")
    assert offer.message.startswith("Merchant listing, Product snippet: Offer could also give availability; ")


def test_nothing_in_repaired_json_is_ready():
    sound = json.dumps({"@context": "https://schema.org", **READY["Recipe"]})
    repaired, whole = features(script(sound[:-1] + ",}") + script(sound))["Recipe"].verdicts
    assert (repaired.missing_required, whole.ready) == (("JSON-LD that needs no repair",), True)


def test_a_repair_counts_only_where_the_thing_depends_on_it():
    def beside(thing, broken):
        text = json.dumps({"@context": "https://schema.org", **broken})[:-1] + ",}"
        return features(script(thing) + script(text))["Product snippet"].ready

    assert not beside(PRODUCT | {"offers": {"@id": f"{SITE}/#offer"}}, with_id("offer", OFFER))
    assert beside(with_id("pot", PRODUCT), with_id("pot", {"color": "red"}))


def test_a_vocabulary_without_its_slash_is_not_ready():
    html = '<p vocab="https://schema.org" typeof="NewsArticle"><b property="headline">Frost</b></p>'
    assert not features(html)["Article"].ready


def test_the_href_of_a_breadcrumbs_item_is_its_address():
    def trail(href):
        link = f'<a itemprop="item" itemscope itemtype="https://schema.org/WebPage" {href}>{meta("name", "Home")}</a>'
        return item("BreadcrumbList", item("ListItem", link + meta("position", 1), 'itemprop="itemListElement"'))

    assert features(trail('href="pots"'))["Breadcrumb"].ready
    assert not features(trail(""))["Breadcrumb"].ready


def test_a_breadcrumb_that_is_only_an_id_is_not_ready():
    assert not features(a("WebPage", breadcrumb={"@id": f"{SITE}/#trail"}))["Breadcrumb"].ready
    assert not features(a("WebPage", breadcrumb=with_id("trail", a("BreadcrumbList"))))["Breadcrumb"].ready
    assert features(a("WebPage", breadcrumb="Home > Pots")) == {}


GROUP = a("ProductGroup", name="Pots", productGroupID="P1")
ELSEWHERE = a("Product", url=f"{SITE}/large")
PAYWALL = a(["CreativeWork", "Product"], name="The Gazette", productID="basic")


@pytest.mark.parametrize(
    ("thing", "names"),
    [
        (a("Offer", seller=a("Store", name="The pottery", aggregateRating=RATING)), []),
        (a("NewsArticle", isPartOf=PAYWALL, publisher=MAKER, about=a("SportsEvent", name="The regatta")), ["Article"]),
        ({"@graph": [a("Article", isPartOf={"@id": f"{SITE}/#g"}), with_id("g", PAYWALL)]}, ["Article"]),
        (GROUP | {"hasVariant": ELSEWHERE}, ["Product variants"]),
        (ELSEWHERE | {"name": "Large", "isVariantOf": GROUP}, []),
        (listed("BreadcrumbList", {"item": with_id("pot", a("Product", name="Pot"))}), ["Breadcrumb"]),
        (REVIEW | {"itemReviewed": a("Restaurant", name="The oven")}, ["Review snippet"]),
        (REVIEW | {"itemReviewed": a("Product", name="Pot")}, ["Product snippet", "Review snippet"]),
        (a("Article", image=a("ImageObject", contentUrl=IMAGE)), ["Article"]),
        (a("WebSite", publisher=MAKER | {"hasMerchantReturnPolicy": RETURNS}), ["Return policy"]),
        (a("Offer", hasMerchantReturnPolicy=with_id("policy", a("MerchantReturnPolicy"))), []),
        (a("WebPage", mainEntity=READY["Recipe"] | {"video": READY["Video"]}), ["Recipe", "Video"]),
        (
            {"@graph": [a("WebSite", publisher={"@id": f"{SITE}/#us"}), with_id("us", MAKER | {"logo": IMAGE})]},
            ["Organization"],
        ),
        (a("Car", name="Van"), []),
        (a("BroadcastEvent", name="The news"), []),
    ],
)
def test_only_what_the_page_presents_gets_a_verdict_and_demands(thing, names):
    report = validated(thing)
    assert [feature.name for feature in report.features] == names
    assert "missing-required" not in codes(report)


def test_ratings_that_point_at_a_thing_count_as_its_own():
    about = {"itemReviewed": {"@id": f"{SITE}/#pot"}}
    found = features({"@graph": [with_id("pot", a("Book", name="Pots")), RATING | about, RATING | about]})
    assert found["Aggregate rating"].missing_required == ("just one aggregateRating on Book",)
    found = features({"@graph": [with_id("pot", a("Book", name="Pots")), REVIEW | about, REVIEW | about]})
    assert found["Review snippet"].missing_required == ("aggregateRating, because it has several reviews on Book",)


def test_cycles_end():
    post = with_id("post", READY["Discussion forum"] | {"comment": {"@id": f"{SITE}/#post"}})
    assert features(post)["Discussion forum"].ready
