import pytest

from md2rdf.values import durations
from md2rdf.values.written import Suggestion, Written


@pytest.mark.parametrize(
    ("text", "language", "meant"),
    [
        ("P2H15M", "", "PT2H15M"),
        ("P45S", "", "PT45S"),
        ("P3M20S", "", "PT3M20S"),
        ("P1D30M", "", "PT24H30M"),
        ("P0Y0M0DT1.5H", "", "PT1H30M"),
        ("P2W", "", "PT336H"),
        ("PT0D2H10M", "", "PT2H10M"),
        ("PTH25MS", "", "PT25M"),
        ("PT1HM", "", "PT1H"),
        ("T30M", "", "PT30M"),
        ("pt 30m", "", "PT30M"),
        ("PT20 minutes", "", "PT20M"),
        ("PT1 hour, 5 mins", "", "PT1H5M"),
        ("1h 30m", "", "PT1H30M"),
        ("1h30", "", "PT1H30M"),
        ("1 1/2 hours", "", "PT1H30M"),
        ("1½ hrs.", "", "PT1H30M"),
        ("01:30:05", "", "PT1H30M5S"),
        ("1,5 Stunden", "de", "PT1H30M"),
        ("1 Std. 20 Min.", "de", "PT1H20M"),
        ("2 часа и 5 минут", "ru", "PT2H5M"),
        ("１時間３０分", "ja", "PT1H30M"),
    ],
)
def test_a_settled_duration_is_read_and_fixed(text, language, meant):
    assert durations.read(Written(text, language)).text == meant
    assert durations.suggest(Written(text, language)) == Suggestion(meant, certain=True)


@pytest.mark.parametrize(
    "text",
    [
        "20",
        "1:30",
        "10-15 min",
        "PT10-15M",
        "PT1 5M",
        "P1.5M",
        "P1.5Y",
        "1,000 hours",
        "11/2 hours",
        "5 min 1 h",
        "PTM",
    ],
)
def test_what_could_mean_two_things_is_left(text):
    assert durations.read(Written(text)) is durations.suggest(Written(text)) is None


@pytest.mark.parametrize("text", ["30m", "PT30"])
def test_likely_minutes_are_only_suggested(text):
    assert (durations.read(Written(text)), durations.suggest(Written(text))) == (
        None,
        Suggestion("PT30M", certain=False),
    )
