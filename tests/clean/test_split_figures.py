from decimal import Decimal

import pytest

import md2rdf
from md2rdf.pages.page import record_of
from md2rdf.values.python import python_value
from tests.support import BASE, item


def cleaned(html, **keywords):
    """By way of a plain page, whose tree is gone before it is cleaned."""
    return python_value(record_of(md2rdf.extract(html, BASE, **keywords)).cleaned.statements[-1].object)


@pytest.mark.parametrize(
    ("markup", "value"),
    [
        ("$34<sup>95</sup>", Decimal("34.95")),
        ("<sup>$</sup>1,299<SUP><b>95</b></SUP>", Decimal("1299.95")),
        ("34 <small>95 €</small>", Decimal("34.95")),
        ("<div class=whole>34</div><div class=priceCents>95</div>", Decimal("34.95")),
        ("<b>34</b>.<sup>95</sup>", Decimal("34.95")),
        ("1<span> </span>299", Decimal("1299")),
        ("34<!-- -->95", Decimal("3495")),
        ("$34.95<sup>1</sup>", "$34.951"),
        ("<b>34</b><b class=center>95</b>", "3495"),
        ("<del>120</del> <ins>100</ins>", "120 100"),
        ("<div>499€</div><div>499,00 €</div><span>499</span>", Decimal("499")),
        ("<div>499€</div><div>599€</div>", "499€\n599€"),
        ("<div>12€</div><div>12</div>", "12€\n12"),
    ],
)
@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
def test_a_price_is_read_as_it_is_shown(markup, value, parser):
    assert cleaned(item("Offer", f"<div itemprop=price>{markup}</div>"), parser=parser) == value


def test_rdfa_and_other_numbers_too():
    assert cleaned('<p vocab="https://schema.org/" typeof=Offer><b property=price>3<sup>95') == Decimal("3.95")
    assert cleaned(item("Rating", "<b itemprop=ratingValue><i>4</i><i>5</i></b>")) == "45"
