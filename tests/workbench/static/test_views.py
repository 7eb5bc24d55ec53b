import codecs
import csv
import io
import re
from itertools import pairwise

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.site import response
from tests.support import item, meta, script, wait_until

VIEWS = ("findings", "features", "items", "table", "graph", "rdf", "sparql")
NOTE = script(" ")
PARKS = "".join(item("Park", meta("name", f"=Park {number}")) for number in range(250))


def test_items_start_with_the_main_thing_and_end_in_circles(bench, page):
    maker = {"@type": "Organization", "@id": "urn:maker", "name": "Maker", "owns": {"@id": "urn:desk"}}
    desk = {"@type": "Product", "@id": "urn:desk", "name": "Desk", "manufacturer": maker, "offers": {"price": "$5"}}
    bench.paste(item("WebSite", meta("name", "Shop")) + script(desk))
    first = bench.view("items").locator(".thing").first
    expect(first.locator("summary").first).to_contain_text(re.compile("Product.*Desk.*main"))
    first.get_by_role("button", name="5", exact=True).click()
    assert bench.selected() == "$5"


@pytest.mark.parametrize("view", ["table", "sparql"])
def test_rows_download_whole_and_guarded(bench, page, view):
    bench.paste(item("Zoo") + PARKS)
    panel = bench.view(view)
    if view == "table":
        panel.get_by_role("button", name="Park").click()
    else:
        bench.query("SELECT ?name { [] schema:name ?name }")
    expect(panel).to_contain_text("The first 200 of 250 rows")
    _, content = bench.downloaded(bench.button("Download CSV"))
    assert content.startswith(codecs.BOM_UTF8)
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert {row["name"] for row in rows} == {f"'=Park {number}" for number in range(250)}
    name, content = bench.downloaded(bench.button("Download Excel"))
    sheet = openpyxl.load_workbook(io.BytesIO(content)).active
    assert (name[-5:], sheet.max_row, sheet.cell(2, sheet.max_column).data_type) == (".xlsx", 251, "s")


def test_rdf_as_a_script(bench, page):
    bench.view("rdf")
    page.select_option("#format", "script")
    expect(page.locator("#rdf-text")).to_contain_text('<script type="application/ld+json">')


def test_queries_over_the_page_and_the_store(bench, page):
    bench.view("sparql")
    bench.button("Run").click()
    expect(page.locator("#answer td")).to_have_text(["Oak desk", "1299", "USD"])
    page.select_option("#scope", "store")
    expect(page.locator("#query-status")).to_have_text("Changed since it ran.")
    bench.button("Run").click()
    expect(page.locator("#answer tbody tr")).to_have_count(2)


def test_a_querys_mistake_is_placed_in_its_own_text(bench, page):
    answer = bench.query("SELECT * {\n  ?a schema:name '😀' . oops }")
    answer.get_by_role("button", name="Go to line 2, column 24").click()
    assert page.locator("#query").evaluate("area => area.value.slice(area.selectionStart, area.selectionEnd)") == "oops"
    assert len(answer.locator("p").inner_text()) < 120


def test_markup_in_values_stays_text(bench, page, site):
    markup = f"<img src='{site.url}/a.png' onerror='document.title=1'>"
    bench.paste(markup + script({"@type": "Event", "name": markup, "startDate": "<b>bold</b>", "<i>": 1}))
    expect(page.locator("#findings")).to_contain_text("<b>bold</b>")
    for view in ("features", "items", "table", "graph", "rdf"):
        expect(bench.view(view)).to_contain_text("<img src=")
    expect(bench.query("SELECT * { ?s ?p ?o }")).to_contain_text(markup)
    assert (page.locator("img, i").count(), page.title(), site.visits) == (0, "md2rdf workbench", [])


def test_no_message_advises_a_flag(bench, page, site):
    def expect_no_flag(place, words):
        expect(page.locator(place)).to_contain_text(words)
        assert not re.search(r"--\w|md2rdf (validate|query|load)", page.locator(place).inner_text())

    for text, words in [
        ("<p>Nothing", "no structured data"),
        ("Only words", "Not an HTML page"),
        (script({"@context": "https://example.org/context", "a": 1}), "is not fetched"),
        (script({"@type": "Recipe"}), "Google"),
        ("<div itemscope>" + "<div itemprop=a itemscope>" * 300, "limit"),
    ]:
        bench.put(text)
        expect_no_flag("#findings", words)
    bench.open("wide.html", "<p>Oak".encode("utf-16le"))
    expect_no_flag("#toasts", "UTF-16")
    site.add("/robots.txt", response("User-agent: *\nDisallow: /"))
    bench.fetch(site.url)
    expect_no_flag("#toasts", "robots.txt disallows")


def test_by_keyboard_from_the_list_to_the_editor_and_back(bench, page):
    page.focus("#tab-findings")
    for key in ("Tab", "Tab"):
        page.keyboard.press(key)
    card = bench.finding("colour")
    expect(card).to_have_css("outline-style", "solid")
    page.keyboard.press("Enter")
    expect(bench.editor).to_be_focused()
    page.keyboard.press("Escape")
    expect(card.locator(".message")).to_be_focused()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(card).to_have_count(0)
    expect(bench.finding("bad-price").get_by_role("button", name="Fix")).to_be_focused()

    page.focus("#tab-findings")
    for view in (*VIEWS[1:], "findings"):
        page.keyboard.press("ArrowRight")
        expect(page.locator(f"#{view}")).to_be_visible()
    bench.view("graph").locator(".box", has_text="BreadcrumbList").press("Enter")
    assert bench.selected() == "BreadcrumbList"


def test_a_phone_does_not_scroll_sideways_and_is_led_to_the_source(bench, page):
    page.set_viewport_size({"width": 340, "height": 640})
    page.click("#options summary")
    for view in VIEWS:
        expect(bench.view(view).locator("[aria-busy=true]")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
    bench.view("findings")
    bench.finding("sku").click()
    expect(page.locator("#frame")).to_be_in_viewport(ratio=0.9)
    bench.expect_marked(bench.selected(), "chosen")
    page.click("#back")
    expect(bench.finding("sku")).to_be_in_viewport()


def test_a_finding_shows_its_hint_and_leads_to_its_related_place(bench, page):
    bench.paste(item("Rating", meta("ratingValue", "87") + meta("worstRating", "2")))
    expect(page.locator(".finding .hint")).to_have_text("Hint: worstRating and bestRating give another scale")
    bench.button('worstRating is "2"').click()
    assert bench.selected() == "2"


def test_notes_are_folded_away(bench, page):
    bench.paste(item("Offer", meta("nmae", "Oak") + meta("availability", "InStock")) + NOTE)
    expect(page.locator(".finding.error, .finding.warning").first).to_be_visible()
    expect(page.locator(".finding.info")).to_have_count(0)
    page.locator("#findings summary", has_text="note").click()
    expect(page.locator(".finding.info").first).to_be_visible()


def test_a_repeated_mistake_does_not_bury_the_others(bench):
    bench.paste(item("Park", meta("nmae", "Oak")) * 30 + item("Zoo", meta("adress", "Elm Road")))
    expect(bench.finding("adress")).to_be_in_viewport()
    bench.button("Show 27 more like this").click()
    expect(bench.finding("nmae")).to_have_count(30)


@pytest.mark.parametrize(
    ("view", "term", "words"),
    [
        ("items", "priceCurrency", "an ISO 4217 code"),
        ("items", "AggregateRating", "A kind of: Rating"),
        ("findings", "price", "no currency sign"),
        ("features", "Merchant listing", "An example that has what is required"),
    ],
)
def test_choosing_a_term_explains_it(bench, page, view, term, words):
    chosen = bench.view(view).get_by_role("button", name=term, exact=True).first
    chosen.click()
    expect(page.get_by_role("dialog")).to_contain_text(words)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(chosen).to_be_focused()


def test_another_vocabularys_term_is_not_explained_as_schema_orgs(bench):
    bench.paste(script({"@type": "Park", "name": "Oak", "https://other.example/price": "free"}))
    panel = bench.view("items")
    expect(panel.locator(".property", has_text="free")).to_contain_text("price")
    expect(panel.locator(".term")).to_have_text(["Park", "name"])


def test_the_graph_leads_to_the_nodes_past_its_first_400(bench):
    bench.paste("".join(item("Park", meta("name", f"Park {number}")) for number in range(450)))
    panel = bench.view("graph")
    expect(panel.locator(".box")).to_have_count(400)
    bench.button("Show 50 more").click()
    panel.locator(".box", has_text="Park 449").click()
    expect(panel.locator(".box")).to_have_count(450)


def test_the_graph_fits_the_width_of_a_phone(bench, page):
    panel = bench.view("graph")
    expect(panel.locator(".box").first).to_be_visible()
    page.set_viewport_size({"width": 375, "height": 700})
    wait_until(lambda: page.locator("#picture").evaluate("box => box.scrollWidth <= box.clientWidth"), 10)
    boxes = panel.locator(".box").evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")
    assert len(boxes) > 2
    assert all(upper["bottom"] < lower["top"] and lower["width"] > 200 for upper, lower in pairwise(boxes))


def test_the_filters_of_a_report_from_the_api_work(bench, page):
    url = bench.url + "api/validate?format=html"
    report = page.request.post(url, data=item("Offer", meta("nmae", "Oak") + meta("price", "$5")))
    page.route(url, lambda route: route.fulfill(response=report))
    page.goto(url)
    page.select_option("#cause", index=1)
    expect(page.locator("#matches")).to_contain_text("causes 1 of 2")
