"""The page, in real Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from md2rdf.sources.browser import ARGUMENTS
from tests.support import EXAMPLES, chromium, item, meta, run, script, serving, triples

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    path, store = chromium(), tmp_path_factory.mktemp("store")
    run("load", EXAMPLES, "--store", store)
    arguments = [each + ", EXCLUDE 127.0.0.1" * ("resolver" in each) for each in ARGUMENTS]
    with serving("--store", store) as (url, _), sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=arguments), url


@pytest.fixture
def page(browser):
    page, problems = browser[0].new_page(), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: request.url.startswith((browser[1], "blob:")) or problems.append(request.url))
    page.goto(browser[1])
    expect(page.locator(".finding")).to_have_count(3)
    yield page
    page.close()
    assert problems == []


def selection(page):
    return page.locator("#html").evaluate("area => area.value.slice(area.selectionStart, area.selectionEnd)")


def test_paste_mend_query_and_download(page):
    page.fill("#html", (EXAMPLES / "mistakes.html").read_text("utf-8").replace("<p item", "😀<p item"))
    expect(page.locator(".finding")).to_have_count(2)
    expect(page.locator("#lines .error")).to_have_text(["7", "9"])
    page.get_by_role("button", name="colour").click()
    assert selection(page) == '<p itemprop="colour">'
    page.keyboard.type('<p itemprop="color">')
    expect(page.locator(".finding")).to_have_count(1)

    page.get_by_role("tab", name="SPARQL").click()
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#answer td")).to_have_text(["Oak desk", "1299", "USD"])
    page.select_option("#scope", "store")
    page.press("#query", "Control+Enter")
    expect(page.locator("#answer tr")).to_have_count(3)

    page.get_by_role("tab", name="RDF").click()
    page.select_option("#mode", "clean")
    expect(page.locator("#rdf-text")).to_contain_text("1299.00")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "page.ttl"
    assert len(triples(download.value.path().read_bytes(), "turtle")) == 8


def test_markup_in_values_stays_text(page, site):
    markup = f"<img src='{site.url}/a.png' onerror='document.title=1'>"
    page.fill("#html", markup + script({"@type": "Event", "name": markup, "startDate": "<b>bold</b>", "<i>": 1}))
    expect(page.locator("#findings")).to_contain_text("<b>bold</b>")
    for view in ("items", "graph", "rdf"):
        page.click(f"#tab-{view}")
        expect(page.locator(f"#{view}")).to_contain_text("<img src=")
    page.click("#tab-sparql")
    page.select_option("#examples", "All triples")
    expect(page.locator("#answer")).to_contain_text(markup)
    assert (page.locator("img, i").count(), page.title(), site.visits) == (0, "md2rdf workbench", [])


def test_views_link_to_the_source_from_the_keyboard(page):
    page.focus("#tab-findings")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#features")).to_contain_text("Product needs image")
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="ratingValue").press("Enter")
    assert selection(page) == '<span itemprop="ratingValue">'
    page.click("#tab-graph")
    page.locator(".box", has_text="BreadcrumbList").press("Enter")
    assert selection(page) == '"BreadcrumbList"'


def test_a_file_and_a_url(page, site):
    html = "<meta charset=iso-8859-2>" + item("Thing", meta("name", "Sałatka"))
    page.set_input_files("#file", {"name": "a.html", "mimeType": "text/html", "buffer": html.encode("iso-8859-2")})
    expect(page.locator("#html")).to_have_value(html)
    page.fill("#url", site.add("/", item("Park")))
    page.press("#url", "Enter")
    expect(page.locator("#html")).to_have_value(item("Park"))
    page.fill("#url", site.url + "/none")
    page.press("#url", "Enter")
    expect(page.get_by_role("alert")).to_have_text("HTTP 404 Not Found")


def test_a_narrow_screen_does_not_scroll_sideways(page):
    page.set_viewport_size({"width": 360, "height": 700})
    for tab in page.get_by_role("tab").all():
        tab.click()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
