from decimal import Decimal

import pytest

from tests.things.test_shortcuts import main

NOTHING = (None, None, None)
OSLO = {"latitude": "59.9", "longitude": "10.75"}


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ({"value": {"minValue": "120000", "maxValue": "150,000", "unitText": "YEAR"}}, (120000, 150000, "YEAR")),
        ({"value": {"value": 18.5, "minValue": 0, "maxValue": "", "unitText": "per hour"}}, (18.5, 18.5, "HOUR")),
        ({"minValue": 900, "unitCode": "WEE"}, (900, None, "WEEK")),
        ({"value": 900, "unitText": "bi-weekly"}, (900, 900, "bi-weekly")),
        ({"@type": "PriceSpecification", "minPrice": 1, "maxPrice": 2}, (1, 2, None)),
        ({"value": {"value": "45.000 - 55.000", "unitText": "Yearly"}}, (45000, 55000, "YEAR")),
        ({"currency": "KWD", "value": {"value": "450.000", "unitText": "MONTH"}}, (450, 450, "MONTH")),
        (50000, (50000, 50000, None)),
        ("£30,000 - £35,000 per annum", (30000, 35000, "YEAR")),
        ("$50-70k/yr", (50000, 70000, "YEAR")),
        ("Up to $20 an hour", (None, 20, "HOUR")),
        ("$80K+", (80000, None, None)),
        ({"value": {"value": 0, "unitText": "YEAR"}}, NOTHING),
        ({"minValue": 9, "maxValue": 5}, NOTHING),
        *((each, NOTHING) for each in ("Competitive", "Grade 7", "45.000", "5 - 7 lakh", "$20 for 2 weeks", "-5")),
    ],
)
def test_salary(written, expected):
    job = main("JobPosting", baseSalary=written, estimatedSalary=7)
    assert (job.get("salary_min"), job.get("salary_max"), job.get("salary_unit")) == expected


def test_a_jobs_currency_is_its_salarys():
    assert main("JobPosting", baseSalary={"currency": "EUR", "value": 9}, salaryCurrency="USD").get("currency") == "EUR"
    assert main("JobPosting", baseSalary="$40", salaryCurrency="USD").get("currency") == "USD"


def at(city, **more):
    return {"@type": "Place", "address": {"addressLocality": city}, **more}


@pytest.mark.parametrize(
    ("properties", "cities", "has_point"),
    [
        (at("Oslo", geo=OSLO), ["Oslo"], True),
        ({"location": [{"@type": "VirtualLocation"}, at("Oslo,", **OSLO)]}, ["Oslo"], True),
        ({"location": {"@type": "City", "name": "Oslo", "geo": "59.9, 10.75"}}, ["Oslo"], True),
        ({"jobLocation": [at("Bergen"), at("Oslo", geo=OSLO), at("Oslo")]}, ["Bergen", "Oslo"], False),
        ({"jobLocation": [at("Remote - US"), at("Multiple Locations"), at("TBA"), at("Nan")]}, ["Nan"], False),
        ({"jobLocation": at("UNAVAILABLE", geo={"latitude": 0, "longitude": 0})}, [], False),
        ({"location": {"address": "1 High St, Oslo", "geo": {"latitude": 599, "longitude": 10}}}, [], False),
        ({"organizer": at("Oslo", geo=OSLO), "geo": {"latitude": 59.9}}, [], False),
    ],
)
def test_the_city_and_the_coordinates_are_of_one_place(properties, cities, has_point):
    thing = main("Event", **properties | {"@type": "Event"})
    point = (Decimal("59.9"), Decimal("10.75")) if has_point else (None, None)
    assert (thing.all("city"), (thing.get("latitude"), thing.get("longitude"))) == (cities, point)


def test_a_path_may_end_in_these_shortcuts():
    event = main("Event", location=at("Oslo", geo=OSLO))
    assert (event.get("location.city"), event.get("location.latitude")) == ("Oslo", Decimal("59.9"))
