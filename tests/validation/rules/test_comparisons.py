"""Values that contradict another of the same item."""

import pytest

from tests.support import codes, script
from tests.validation.pages import report, thing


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


def test_swapped_coordinates_are_named():
    [swapped] = report(thing("GeoCoordinates", latitude=103.8, longitude=1.3)).findings
    [unscaled] = report(thing("GeoCoordinates", latitude=5150735, longitude=1.3)).findings
    assert ("swapped" in swapped.hint, "swapped" in unscaled.hint, len(swapped.related)) == (True, False, 1)
