import re

import pytest

from md2rdf.validation.rich.feature_shapes import feature_names
from tests.support import ROOT, index, script, shared
from tests.validation.pages import FEATURE_CODES
from tests.validation.rich.things import DOUBTFUL, NOT_READY, READY, STILL_READY, edited, validated


def outcome(name, edits):
    report = validated(edited(READY[name], edits))
    (feature,) = (each for each in report.features if each.name == name)
    return feature, [each for each in report.findings if each.code != "missing-recommended"]


def test_every_feature_has_an_example():
    assert sorted(READY) == feature_names()


@pytest.mark.parametrize(("name", "edits"), [(name, {}) for name in READY] + STILL_READY)
def test_ready(name, edits):
    feature, findings = outcome(name, edits)
    assert feature.missing_required == ()
    assert [each.message for each in findings if each.code in FEATURE_CODES or each.severity == "error"] == []


@pytest.mark.parametrize(("name", "edits", "lacking"), NOT_READY)
def test_not_ready(name, edits, lacking):
    feature, findings = outcome(name, edits)
    (reason,) = feature.missing_required
    assert lacking in reason
    assert not any(verdict.ready for verdict in feature.verdicts)
    assert any(each.span for each in findings)


@pytest.mark.parametrize(("name", "edits", "doubted"), DOUBTFUL)
def test_a_recommended_value_that_google_cannot_use_is_one_warning(name, edits, doubted):
    feature, findings = outcome(name, edits)
    assert feature.ready
    ours = [(each.code, each.property) for each in findings if each.code in FEATURE_CODES]
    assert ours == [("unusable-recommended", doubted)]


def test_the_docs_list_every_feature():
    rows = re.findall(r"(?m)^\| `.*\.ttl` \| (.*) \|$", (ROOT / "docs/reference/rich-results.md").read_text("utf-8"))
    assert sorted(", ".join(rows).split(", ")) == feature_names()


def test_jolicodes_cases():
    for row in index("suites/rich-results"):
        report = validated(script(shared(f"suites/rich-results/{row['input']}").read_text("utf-8")))
        assert report.conforms == row["conforms"], row["input"]
        assert not report.conforms or any(feature.ready for feature in report.features), row["input"]
