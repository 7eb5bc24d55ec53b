import pytest

from md2rdf.values import prices
from md2rdf.values.written import Suggestion, Written


@pytest.mark.parametrize(
    ("text", "language", "meant"),
    [
        ("$1,299.00", "", "1299.00"),
        ("$1,299", "en", "1299"),
        ("75¢", "", "0.75"),
        ("5 cents", "en", "0.05"),
        ("99p", "en-GB", "0.99"),
        ("145.9p", "en-GB", "1.459"),
        ("50 коп.", "ru", "0.50"),
        ("GH¢ 75", "en", "75"),
        ("$34⁹⁵", "", "34.95"),
        ("1.299,⁹⁵ €", "en", "1299.95"),
        ("34€95", "fr", "34.95"),
        ("３９８０円", "ja", "3980"),
        ("￥３，９８０", "", "3980"),
        ("١٬٢٩٩٫٥٠ ر.س", "ar", "1299.50"),
        ("₹ १,२९,९९९/-", "hi", "129999"),
        ("Rp 15.000", "en", "15000"),
        ("KWD 1.250", "", "1.250"),
        ("199:-", "sv", "199"),
        ("S/. 25.50", "es", "25.50"),
        ("−5,00 €", "", "-5.00"),
    ],
)
def test_a_settled_price_is_read_and_fixed(text, language, meant):
    assert prices.read(Written(text, language)).text == meant
    assert prices.suggest(Written(text, language)) == Suggestion(meant, certain=True)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("0.75¢", "en"),
        ("$0.75¢", "en"),
        ("¢5000", "es"),
        ("990 p", "ru"),
        ("$34¹", "en"),
        ("$34.95¹²", "en"),
        ("5 M€", "fr"),
        ("$5K", "en"),
        ("$5 MM", "en"),
        ("3万円", "ja"),
        ("1.299 €", "en"),
        ("$1,299", "es"),
    ],
)
def test_what_could_mean_two_things_is_left(text, language):
    assert prices.read(Written(text, language)) is prices.suggest(Written(text, language)) is None


def test_three_decimals_are_only_suggested():
    assert prices.suggest(Written("1,299 €", "de")) == Suggestion("1.299", certain=False)
