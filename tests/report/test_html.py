from dataclasses import replace
from pathlib import Path

import pytest
import turbohtml

import md2rdf
from md2rdf.audit.entries import Entry
from md2rdf.audit.paths import PagePath
from md2rdf.audit.summary import Summary
from md2rdf.report.formats import REPORT_FORMATS
from tests.audit.commands import command
from tests.audit.shop import shop, write
from tests.support import chromium


def shop_report():
    write("site", shop(60) | {"broken.html": "\0\1\2\3" * 99, "long/" + "x" * 200 + ".html": "<b itemprop=a>"})
    command("validate", "site", "--profile", "rich-results", "-o", "report.html", status=2)
    return Path("report.html")


def test_it_opens_on_causes_then_features_then_what_failed():
    tree = turbohtml.parse(shop_report().read_text("utf-8"))
    assert [each.attr("id") for each in tree.select("section")] == ["causes", "features", "unread", "pages"]
    rows = [[cell.text.strip() for cell in row.select("th, td")] for row in tree.select("#features tbody tr")]
    assert ["Recipe", "13", "2", "image on Recipe on 2 pages"] in rows
    unread = tree.select("#unread")[0].text
    assert ("broken.html: binary data" in unread, "lists" in unread) == (True, True)
    assert tree.select(".cause[open], #pages > [open]") == []


@pytest.mark.parametrize("width", [320, 1200])
def test_nothing_is_loaded_and_nothing_is_wider_than_the_screen(width):
    sync_api = pytest.importorskip("playwright.sync_api")
    report, requests = shop_report().resolve().as_uri(), []
    with sync_api.sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium()).new_page(viewport={"width": width, "height": 700})
        page.on("request", lambda request: requests.append(request.url))
        page.goto(report)
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert (page.evaluate("document.documentElement.scrollWidth"), requests) == (width, [report])


def test_for_ten_thousand_pages_it_stays_small_and_says_what_it_left_out():
    parts, summary = [], Summary()
    writer = REPORT_FORMATS["html"].writer(parts.append)
    for number in range(10_000):
        finding = md2rdf.Finding("unknown-property", "error", "図書館<" * 50, property=f"name{number}")
        findings = [finding if number % 2 else replace(finding, severity="warning")]
        name = f"https://shop.example/{'long/' * 40}{number}"
        entry = Entry(name, PagePath("", name), findings=findings, has_data=number % 3 > 0)
        entry = replace(entry, findings=(), error="HTTP 404") if number % 5 == 0 else entry
        writer.add(entry)
        summary.add(entry)
    writer.finish(summary)
    html = "".join(parts)
    assert len(html.encode()) < 5_000_000
    tree = turbohtml.parse(html)
    assert f"counts {8_000 - len(tree.select('.cause')):,} causes and" in tree.select("footer")[0].text
    assert tree.select(".page .finding.error")
    assert not tree.select(".page .finding.warning")
