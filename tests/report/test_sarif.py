import json
from dataclasses import replace
from pathlib import Path

import md2rdf
from md2rdf.audit.entries import Entry
from md2rdf.audit.paths import PagePath
from md2rdf.audit.summary import Summary
from md2rdf.report.formats import REPORT_FORMATS
from tests.audit.commands import BAD_DATE, BAD_PRICE, command
from tests.support import item, script, warc


def results(html, name="a.html"):
    Path(name).write_bytes(html if isinstance(html, bytes) else html.encode())
    return json.loads(command("validate", name, "--format", "sarif", "--fail-on", "never").stdout)["runs"][0]["results"]


def fingerprints(html):
    return [each["partialFingerprints"]["primaryLocationLineHash"] for each in results(html)]


def test_fingerprints_differ_and_survive_moved_lines_and_changed_values():
    before = fingerprints(BAD_PRICE + BAD_PRICE + BAD_DATE)
    assert len(set(before)) == 3
    assert fingerprints(f"<p>New</p>\n\n{BAD_DATE}\n{BAD_PRICE}\n{BAD_PRICE.replace('9', '7')}") == [
        before[2],
        *before[:2],
    ]


def test_its_fixes_give_what_fix_gives():
    visible = item("Offer", '😀 <b itemprop="price">$1,299.00</b>')
    html = f"<meta charset=utf-8>\r\n{visible}\r\n" + script(
        '{"@context": "https://schema.org",\r\n"@type": "product",}'
    )
    edits = [edit for each in results(html) for edit in each["fixes"][0]["artifactChanges"][0]["replacements"]]
    assert len(edits) == 3
    lines = html.splitlines(keepends=True)
    for edit in sorted(edits, key=lambda edit: list(edit["deletedRegion"].values()), reverse=True):
        line, column, end_line, end_column = edit["deletedRegion"].values()
        text = lines[line - 1][: column - 1] + edit["insertedContent"]["text"] + lines[end_line - 1][end_column - 1 :]
        lines[line - 1 : end_line] = [text]
    assert "".join(lines) == md2rdf.fix(html)


def test_a_fetched_page_has_a_relative_location_and_no_fix():
    [result] = results(warc([("https://shop.example:8443/caf%C3%A9?id=1", BAD_PRICE)]), "site.warc.gz")
    assert (
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        == "shop.example%3A8443/caf%C3%A9%3Fid%3D1"
    )
    assert "https://shop.example:8443/caf%C3%A9?id=1" in result["message"]["text"]
    assert "fixes" not in result


def test_a_finding_about_the_whole_page_has_a_region():
    [result] = results("<p>Tea</p>")
    assert result["locations"][0]["physicalLocation"]["region"]["startLine"] == 1


def test_past_the_limit_the_most_severe_are_kept_and_that_is_said():
    warning = md2rdf.Finding("empty-value", "warning", "name is empty")
    error = replace(warning, code="bad-price", severity="error")
    parts, summary = [], Summary()
    writer = REPORT_FORMATS["sarif"].writer(parts.append)
    for findings in ([warning] * 6_000, [error] * 10):
        entry = Entry("a.html", PagePath("", "a.html"), findings=findings)
        writer.add(entry)
        summary.add(entry)
    writer.finish(summary)
    [run] = json.loads("".join(parts))["runs"]
    assert [each["level"] for each in run["results"]] == ["error"] * 10 + ["warning"] * 4_990
    assert "1,010 results left out" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]
