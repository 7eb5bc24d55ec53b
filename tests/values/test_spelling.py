import pytest

from md2rdf.values.spelling import corrections, nearest

KNOWN = ("review", "Review", "reviewer", "size", "price", "datePublished")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("reveiw", ("review",)),
        ("Reveiw", ("Review",)),
        ("REVIEW", ("Review", "review")),
        ("date_published", ("datePublished",)),
        ("colour", ()),
        ("x" * 1000, ()),
    ],
)
def test_nearest(name, expected):
    assert nearest(name, KNOWN) == expected


@pytest.mark.parametrize(
    ("name", "certain"), [("pirce", True), ("Price", True), ("site", False), ("reviewed", False), ("REVIEW", False)]
)
def test_only_a_slip_with_one_explanation_is_certain(name, certain):
    assert corrections(name, KNOWN)[0].certain is certain
