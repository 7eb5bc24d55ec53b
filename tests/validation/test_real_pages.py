"""What the validator says of the real pages."""

import csv
from collections import Counter
from pathlib import Path

from md2rdf.core.findings import with_hint
from md2rdf.vocab.schemaorg import vocabulary
from tests.support import script
from tests.validation.pages import real_reports, report

ABOUT_NAMES = {"unknown-property", "superseded-term", "unexpected-property"}


def rows_of(name):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return list(csv.reader([line for line in lines if line[0] != "#"], delimiter="\t", quoting=csv.QUOTE_NONE))


def real_findings():
    return [(url, each) for url, _, found in real_reports() for each in found.findings if each.severity != "info"]


def test_every_finding_has_a_line_and_the_commonest_have_been_read():
    assert all(finding.line for _, finding in real_findings())
    pages = Counter(code for _, code in {(url, finding.code) for url, finding in real_findings()})
    read = {code: typical for code, typical, _ in rows_of("real_page_findings.tsv")}
    assert {code for code, count in pages.items() if count >= 10} <= set(read)
    for code, typical in read.items():
        assert any(
            each.code == code and typical in with_hint(each.message, each.hint) for _, each in real_findings()
        ), code


def test_the_warnings_about_legal_markup_are_as_many_as_have_been_read():
    """If a count changes, read the findings against their pages, and bring the file up to date."""
    read = {code: int(found) for code, found, _, _ in rows_of("plausibility_tally.tsv")}
    counts = Counter(finding.code for _, finding in real_findings())
    assert {code: counts[code] for code in read} == read


def test_every_suggestion_passes_its_rule_and_fits_its_type():
    tried = Counter()
    for url, finding in real_findings():
        if not finding.suggestion or not (data := with_suggestion(finding)):
            continue
        left = {each.code for each in report(script(data)).findings}
        if finding.code in ABOUT_NAMES and finding.property:
            assert not left & ABOUT_NAMES, (url, finding)
        else:
            assert not left - {"superseded-term"}, (url, finding)
        tried[finding.code] += 1
    assert tried.total() > 300
    assert len(tried) > 10


def with_suggestion(finding):
    """The smallest item that takes the suggestion. None where it is no name and no value."""
    kind = vocabulary().type_named(finding.type or "")
    typed = {"@type": kind} if kind else {}
    if finding.code == "unexpected-type":
        return {finding.property: {"@type": finding.suggestion}}
    if finding.code in ("unknown-type", "retired-vocabulary", "superseded-term") and not finding.property:
        return {"@type": finding.suggestion}
    if finding.code in ABOUT_NAMES:
        return typed | {finding.suggestion: finding.value or "a"}
    return {finding.property: finding.suggestion} if finding.property and finding.value is not None else None
