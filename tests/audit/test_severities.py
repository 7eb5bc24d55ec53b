import json
import re
from pathlib import Path

import pytest

import md2rdf
from tests.audit.commands import BAD_DATE, BAD_PRICE, command, report
from tests.audit.shop import write
from tests.support import script

POT = script({"@type": "Product", "name": "Pot", "image": "/p.jpg", "offers": {"price": 5, "priceCurrency": "EUR"}})


def settings(*lines):
    Path("md2rdf.toml").write_text("\n".join(["[severity]", *lines]))


def test_a_lowered_error_no_longer_fails_and_the_narrowest_name_wins():
    write("site", {"a.html": BAD_PRICE, "b.html": BAD_DATE})
    settings('bad-price = "error"', '"bad-price:Offer" = "error"', '"bad-price:price" = "note"', 'bad-date = "warning"')
    causes = report("site")["causes"]
    assert [(each["code"], each["severity"]) for each in causes] == [("bad-date", "warning"), ("bad-price", "info")]


def test_python_sets_severities_as_the_settings_do():
    write("site", {"a.html": BAD_PRICE})
    for validate, page in ((md2rdf.validate, md2rdf.extract(BAD_PRICE)), (md2rdf.validate_site, "site")):
        lowered = validate(page, severity={"bad-price": "error", "bad-price:price": "note"})
        assert [each.severity for each in lowered.findings] == ["info"]
        assert lowered.conforms
        with pytest.raises(md2rdf.UsageError, match="unknown severity 'eror'"):
            validate(page, severity={"bad-price": "eror"})


def test_a_baseline_that_names_no_severity_takes_a_recommendation_for_a_warning():
    """As the release that first wrote baselines did."""
    write("site", {"a.html": POT})
    pages = {"/a.html": {"missing-recommended Article.author in JSON-LD": 1}}
    stored = {"format": "md2rdf-baseline", "version": 1, "profile": "schemaorg", "pages": pages}
    Path("known.json").write_text(json.dumps(stored))
    assert [each["severity"] for each in report("site", "--baseline", "known.json")["stale"]] == ["warning"]


def test_a_raised_note_fails_and_is_shown():
    write("site", {"a.html": POT})
    settings('"missing-recommended:Product.sku" = "error"')
    text = command("validate", "site", "--profile", "rich-results", status=1).stdout
    assert re.search(r"error\[missing-recommended\]: .*Product could also give sku\n", text)


def test_a_baseline_still_knows_a_finding_whose_severity_changed():
    write("site", {"a.html": BAD_PRICE})
    command("validate", "site", "--write-baseline", "known.json")
    settings('bad-price = "warning"')
    assert report("site", "--baseline", "known.json", "--fail-on", "warning")["causes"] == []
    write("site", {"a.html": POT})
    assert [each["severity"] for each in report("site", "--baseline", "known.json")["stale"]] == ["warning"]


@pytest.mark.parametrize(
    ("line", "words"),
    [('bad-prise = "note"', "bad-price"), ('bad-price = "warn"', "warning"), ("bad-price = 1", "unknown severity")],
)
def test_a_wrong_entry_is_refused(line, words):
    settings(line)
    assert words in command("validate", write("site", {"a.html": POT}), status=2).stderr
