"""Rules that look at a whole page, or at all the pages of a run."""

import json
import pickle
from dataclasses import replace
from functools import partial

import pytest
from click.testing import CliRunner

from md2rdf.audit.checks import Checks
from md2rdf.audit.ignores import Ignores
from md2rdf.cli.main import main
from md2rdf.pages.options import checked_options
from md2rdf.pages.record import read_page
from md2rdf.validation.rules.site import SiteRun
from md2rdf.validation.validator import Validator
from tests.support import BASE, script

with_sample_rules = partial(Validator, rule_modules=["tests.validation.rules.sample_rules"])


def product(name, sku="K-1", shown="<h1>Kettle</h1>"):
    data = script(f'{{"@context": "https://schema.org", "@type": "Product", "name": "{name}",\n"sku": "{sku}"}}')
    filler = "<div>Boils a litre in three minutes.</div>" * 2000
    return f'<meta charset="utf-8"><title>Teapot</title><body>{data}{filler}{shown}<script>"Teapot"</script>'.encode()


@pytest.fixture
def validate(tmp_path, monkeypatch):
    """The command, with the sample rules, on a folder of three pages."""
    monkeypatch.setattr("md2rdf.audit.run.Validator", with_sample_rules)
    monkeypatch.chdir(tmp_path)
    for name, sku in (("a", "K-1"), ("b", "K-2"), ("c", "K-1")):
        (tmp_path / f"{name}.html").write_bytes(product("Kettle", sku))
    return lambda *options: CliRunner().invoke(main, ["validate", "a.html", "b.html", "c.html", *options])


@pytest.mark.parametrize(("name", "codes"), [("Kettle", []), ("KETTLE", ["shouted-name"])])
def test_a_page_rule_sees_the_page(name, codes):
    findings = Checks(with_sample_rules("schemaorg")).check(read_page(product(name), BASE, checked_options())).findings
    assert [finding.code for finding in findings] == codes


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_site_rule_reports_on_one_page_and_points_at_another(validate, jobs):
    done = validate("--jobs", jobs, "--format", "json", "--fail-on", "warning")
    report = json.loads(done.stdout)
    [finding] = report["site"]
    assert (finding["input"], finding["code"], finding["property"], finding["line"]) == (
        "c.html",
        "shared-sku",
        "sku",
        2,
    )
    assert finding["related"] == [{"input": "a.html", "span": finding["span"], "message": "it is here too"}]
    assert [page["findings"] for page in report["pages"]] == [[], [], []]
    assert (report["summary"]["pages"], report["summary"]["warning"], done.exit_code) == (3, 1, 1)
    assert [cause["code"] for cause in report["causes"]] == ["shared-sku"]


def test_the_text_report_shows_both_sides(validate):
    shown = validate("--jobs", "1").stdout
    assert 'c.html:2:8: warning[shared-sku]: another page has the SKU "K-1"' in shown
    assert "= see a.html:2:9: it is here too" in shown
    assert "= hint: give each its own" in shown


def test_the_text_report_quotes_the_line(validate):
    assert '   2 | "sku": "K-1"}' in validate("--jobs", "1").stdout


def test_facts_are_small_and_collected_only_for_rules_that_will_run():
    checks = Checks(with_sample_rules("schemaorg"), site_run=SiteRun())
    record = read_page(product("Kettle"), BASE, checked_options())
    assert len(pickle.dumps(checks.check(record).facts)) < 2500
    assert Checks(checks.validator).check(record).facts is None
    assert replace(checks, site_run=SiteRun(has_several_pages=False)).check(record).facts is None
    assert replace(checks, ignores=Ignores(frozenset(checks.validator.catalogue.rules))).check(record).facts is None
