from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
import turbohtml

import md2rdf
from md2rdf.audit.entries import Entry
from md2rdf.audit.paths import PagePath
from md2rdf.audit.summary import Summary
from md2rdf.core.spans import Span
from md2rdf.html.excerpts import Excerpt
from md2rdf.report.formats import REPORT_FORMATS
from tests.audit import sites
from tests.audit.commands import BAD_PRICE, command
from tests.audit.shop import shop, write
from tests.support import chromium

SPAN = Span(1, 1, 1, 2)


def shop_report():
    write("site", shop(60) | {"broken.html": "\0\1\2\3" * 99, "long/" + "x" * 200 + ".html": "<b itemprop=a>"})
    command("validate", "site", "--profile", "rich-results", "-o", "report.html", status=2)
    return Path("report.html")


def test_it_opens_on_causes_then_features_then_what_failed():
    tree = turbohtml.parse(shop_report().read_text("utf-8"))
    assert [each.attr("id") for each in tree.select("section")] == ["causes", "features", "unread", "pages", "rules"]
    rows = [[cell.text.strip() for cell in row.select("th, td")] for row in tree.select("#features tbody tr")]
    assert ["Recipe", "13", "2", "image on Recipe on 2 pages"] in rows
    unread = tree.select("#unread")[0].text
    assert ("broken.html: binary data" in unread, "lists" in unread) == (True, True)
    assert tree.select(".cause[open], #pages > [open]") == []


def small_report(*options):
    """Cause 1 is the error on p/a.html and p/b.html. Cause 2 is the warning on p/b.html and odd.html."""
    usual, odd = sites.page(sites.shop()), sites.page(sites.shop("<i>Store"))
    pages = dict.fromkeys(["index.html", "x.html", "y.html"], usual) | {"odd.html": odd}
    write("site", pages | {"p/a.html": BAD_PRICE, "p/b.html": odd + BAD_PRICE})
    command("validate", "site", "--base", sites.SHOP, "--fail-on", "never", "-o", "report.html", *options)
    return turbohtml.parse(Path("report.html").read_text("utf-8"))


def texts(tree, selector):
    return [" ".join(each.text.split()) for each in tree.select(selector)]


def test_it_has_a_title_the_site_and_the_day():
    tree = small_report("--title", "<b>Audit</b>", "--today", "2020-02-03")
    assert texts(tree, "title, h1") == ["<b>Audit</b>"] * 2
    assert texts(tree, ".about") == [f"shop.example · {date.today()} · expiry checked as of 2020-02-03"]
    assert "<h1>Audit</h1>" in md2rdf.validate_site("site").serialize("html", title="Audit")
    assert "--title" in command("validate", "site", "--title", "Audit", status=2).stderr


def test_a_cause_names_its_template():
    write("layouts", {"offer.html": BAD_PRICE})
    assert texts(small_report("--templates", "layouts"), ".origin")[0] == "from layouts/offer.html:1"
    markdown = command("validate", "site", "--templates", "layouts", "--format", "markdown", status=1).stdout
    assert ", from `layouts/offer.html:1`" in markdown


def test_causes_and_pages_link_to_each_other_by_url():
    tree = small_report()
    assert all(len(tree.select(link.attr("href"))) == 1 for link in tree.select("a"))
    links = tree.select("#c2 .more a")
    assert sorted(link.text for link in links) == [sites.SHOP + "odd.html", sites.SHOP + "p/b.html"]
    back = {link.text: texts(tree, f"{link.attr('href')} .finding a") for link in links}
    assert back[sites.SHOP + "p/b.html"] == ["cause 1", "cause 2"]


def test_files_that_state_one_url_are_told_apart():
    write("site", dict.fromkeys(["a.html", "b.html"], f'<link rel="canonical" href="{sites.SHOP}">{BAD_PRICE}'))
    tree = turbohtml.parse(md2rdf.validate_site("site", base="canonical").serialize("html"))
    assert texts(tree, ".page .name") == [f"{sites.SHOP} (site/{name}.html)" for name in "ab"]


def test_it_shows_who_recurs_and_the_conflicts_that_are_not_ignored():
    _, pages, conflict = texts(small_report(), "#entities tbody :is(th, td)")
    assert pages == "5"
    assert conflict.startswith('name is "<i>Store" on 2 pages; elsewhere, name is "')
    assert texts(small_report("--ignore", "conflicting-values"), "#entities tbody td") == ["5", ""]


def test_minor_recommendations_are_folded_unless_asked_for():
    def report(*options):
        return command("validate", "site", "--profile", "rich-results", "--fail-on", "never", *options).stdout

    write("site", {"a.html": sites.page(sites.shop())})
    folded, listed = (turbohtml.parse(report("--format", "html", *more)) for more in ([], ["--notes"]))
    assert (folded.select(".cause.info, .finding.info"), listed.select("#notes")) == ([], [])
    assert all("could also give" in texts(tree, at)[0] for tree, at in [(folded, "#notes"), (listed, ".finding.info")])
    assert ["Note: missing" in report("--format", "markdown", *more) for more in ([], ["--notes"])] == [False, True]


@pytest.fixture(scope="module")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium())


def opened(browser, **options):
    page = browser.new_page(offline=True, **options)
    page.goto(Path("report.html").resolve().as_uri())
    return page


def test_nothing_is_loaded_and_nothing_is_wider_than_the_screen(browser):
    report, requests = shop_report().resolve().as_uri(), []
    page = browser.new_page(offline=True)
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    for width in (320, 1200):
        page.set_viewport_size({"width": width, "height": 700})
        assert (page.evaluate("document.documentElement.scrollWidth"), requests) == (width, [report])


def test_it_filters_by_severity_cause_and_path(browser):
    def shown():
        names = page.locator(":is(.cause, .page):visible .name").all_inner_texts()
        return [name.removeprefix(sites.SHOP).partition(".")[0] for name in names]

    small_report()
    page = opened(browser)
    page.select_option("#severity", "warning")
    assert shown() == ["2", "p/b", "odd"]
    page.fill("#path", "/P/*.html")
    assert shown() == ["2", "p/b"]
    page.select_option("#severity", "")
    page.select_option("#cause", "c1")
    assert shown() == ["1", "p/a", "p/b"]
    page.click(".page:has-text('p/b.html') > summary")
    assert page.locator(".finding:visible").count() == 1
    page.click(".causes a[href='#c2']:visible")  # a link to what is filtered out clears the filters
    assert (page.is_visible("#c2"), page.input_value("#path")) == (True, "")


def test_without_scripts_links_work_and_it_prints_whole(browser):
    small_report()
    page = opened(browser, java_script_enabled=False)
    assert not page.is_visible("#filters")
    page.click(".cause > summary")
    page.click("#c1 h3 a")
    assert page.locator(".page .finding:visible").count() == 1
    page.emulate_media(media="print")
    assert page.locator("pre:visible, .finding:visible").count() == page.locator("pre, .finding").count()


def synthetic_report(pages, findings_on):
    parts, summary = [], Summary()
    writer = REPORT_FORMATS["html"].writer(parts.append)
    excerpts = {SPAN: Excerpt("<" * 40, "x" * 20, ">" * 40)}
    for number in range(pages):
        url = f"https://shop.example/products/a-product-with-a-long-name-{number}"
        entry = Entry(url, PagePath("", url), url, findings_on(number), excerpts=excerpts, has_data=number % 3 > 0)
        entry = replace(entry, findings=(), error="HTTP 404") if number % 5 == 0 else entry
        writer.add(entry)
        summary.add(entry)
    writer.finish(summary)
    html = "".join(parts)
    assert len(html.encode()) < 5_000_000
    tree = turbohtml.parse(html)
    assert texts(tree, "#left-out") == [f"{writer.left_out}."]
    assert {link.attr("href")[1:] for link in tree.select("a")} <= {each.attr("id") for each in tree.select("[id]")}
    return tree, writer.left_out


def finding(name, severity="error", message="a message of a usual length, about a usual value"):
    return md2rdf.Finding("unknown-property", severity, message, 1, 1, span=SPAN, property=name)


def test_excerpts_are_left_out_first():
    tree, left_out = synthetic_report(1_500, lambda number: [finding(name) for name in "abcdef"])
    assert (len(tree.select(".finding")), len(tree.select(".cause pre"))) == (1_200 * 6, 6 * 3)
    assert f"leaves out the excerpts on {1_200 - len(tree.select('.page:has(pre)')):,} pages. It" in left_out


def test_for_ten_thousand_pages_it_stays_small_keeps_every_cause_and_says_what_it_left_out():
    tree, left_out = synthetic_report(
        10_000, lambda number: [finding(f"name{number}", "error" if number % 2 else "warning", "図書館<" * 50)]
    )
    assert len(tree.select(".cause")) == 8_000
    assert f"the messages and examples of {len(tree.select('.cause.line')):,} causes" in left_out
    assert f"the findings and verdicts of {8_000 - len(tree.select('.finding')):,} pages" in left_out
    assert tree.select(".page .finding.error")
    assert not tree.select(".page .finding.warning")
