import re

import pytest
from playwright.sync_api import expect

from tests.support import item, meta, script

OFFER = item("Offer", '<span itemprop="price">$1,299.00</span>' + meta("priceCurrency", "USD"))
TYPOS = item("Park", meta("nmae", "😀 One") + meta("descripton", "Two"))


@pytest.mark.parametrize(
    "before",
    ["", "😀😀\r\n\r\n😀", "\ufeff", f'<a title="{"x" * 5000}">' * 3],
    ids=["plain", "emoji", "bom", "minified"],
)
def test_choosing_a_finding_selects_its_span(bench, page, before):
    bench.paste(before + OFFER.replace("<span", f'<span class="{"wide " * 200}"'))
    bench.finding("bad-price").click()
    assert bench.selected() == "$1,299.00"
    bench.expect_marked("$1,299.00", "error")
    page.keyboard.type("1299.00")
    expect(page.locator("#findings")).to_contain_text("No findings")


def test_a_button_fixes_just_its_finding(bench, page):
    bench.paste(TYPOS)
    bench.finding("descripton").get_by_role("button", name="Fix").click()
    expect(bench.editor).to_have_value(TYPOS.replace("descripton", "description"))
    expect(page.locator(".finding")).to_have_count(1)
    page.keyboard.press("Control+z")
    expect(bench.editor).to_have_value(TYPOS)


def test_fix_all_is_one_step_and_the_download_keeps_the_files_bytes(bench, page):
    html = f"<meta charset=iso-8859-2>\r\n<p>Sałatka\r\n{OFFER}\r\n{TYPOS.replace('😀', '')}"
    bench.open("menu.html", html.encode("iso-8859-2"))
    expect(page.locator("#origin")).to_have_text("menu.html")
    bench.button("Fix all (3)").click()
    expect(page.locator("#findings")).to_contain_text("No findings")
    fixed = html.replace("nmae", "name").replace("descripton", "description")
    fixed = fixed.replace('"price">', '"price" content="1299.00">')
    assert bench.downloaded(page.locator("#save")) == ("menu.html", fixed.encode("iso-8859-2"))
    page.click("#undo")
    assert bench.source() == html.encode("iso-8859-2")
    bench.append("語")
    assert bench.source() == f"{html}語".encode("utf-8-sig")


def test_what_a_rich_result_lacks_is_counted_marked_and_leads_to_its_thing(bench, page):
    crumbs = [{"@type": "ListItem", "name": "Home", "item": "https://example.org/"}]
    course = {"@type": "Recipe", "name": "Flatbread"}
    bench.paste(script({"@type": "BreadcrumbList", "itemListElement": crumbs}) + "\n" + script(course))
    expect(bench.status).to_contain_text("2 errors")
    expect(page.locator("#layer .line.error")).to_have_text([re.compile("ListItem"), re.compile("Recipe")])
    bench.view("features").get_by_role("button", name="Recipe Flatbread").click()
    assert bench.selected() == "Recipe"


@pytest.mark.parametrize("view", ["features", "items"])
def test_sections_and_scrolling_survive_typing(bench, page, view):
    page.set_viewport_size({"width": 1100, "height": 380})
    panel = bench.view(view)
    sections = panel.locator("details")
    expect(sections.first).to_be_visible()
    panel.locator("summary").nth(1).press("Enter")
    panel.evaluate("panel => panel.scrollTop = 90")
    before = sections.evaluate_all("all => all.map(each => each.open)")
    bench.editor.press("Control+Home")
    page.keyboard.type("\n\n")
    expect(panel).to_contain_text("line 7")
    assert sections.evaluate_all("all => all.map(each => each.open)") == before
    assert panel.evaluate("panel => panel.scrollTop") == 90


def test_a_guessed_encoding_is_told_and_can_be_changed(bench, page):
    html = item("Park", meta("name", "Sałatka"))
    bench.open("menu.html", html.encode("iso-8859-2"))
    expect(page.locator("#decoding")).to_contain_text("declares no encoding, and was read as windows-1252")
    page.select_option("#encoding", "utf-8")
    expect(page.locator("#decoding")).to_contain_text("some of its bytes are not")
    page.select_option("#encoding", "iso-8859-2")
    expect(bench.editor).to_have_value(html)


def test_json_ld_alone_is_read_and_fixed(bench, page):
    text = '{"@context": "https://schema.org",\n "@type": "Park", "nmae": "Oak"}'
    bench.paste(text)
    bench.button("Fix").click()
    assert bench.downloaded(page.locator("#save")) == ("page.jsonld", text.replace("nmae", "name").encode())


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [("a.json", '{"@context":\n  }}}', 2), ("a.ttl", "<urn:a> <urn:b> 1 .\n\n<urn:a> <urn:b> oops .", 3)],
)
def test_data_that_cannot_be_read_opens_and_leads_to_its_mistake(bench, page, name, text, line):
    bench.open(name, text.encode())
    expect(bench.status).to_have_text("Cannot be read")
    expect(page.locator(".finding")).to_have_count(0)
    expect(page.locator("#layer .line.error")).to_have_attribute("data-number", str(line))
    page.get_by_role("button", name=f"Go to line {line}").click()
    assert bench.editor.evaluate("area => area.value.slice(0, area.selectionStart).split('\\n').length") == line


def test_a_fix_pressed_while_checking_is_made_or_its_refusal_told(bench, page):
    names = {"nmae": "name", "descripton": "description", "sloagn": "slogan"}
    html = item("Park", "".join(meta(name, "Oak") for name in names))
    bench.paste(html)
    page.route("**/ui/inspect*", lambda route: None)
    for name in ("nmae", "sloagn", "descripton"):
        bench.finding(name).get_by_role("button", name="Fix").click()
        html = html.replace(name, names[name])
        expect(bench.editor).to_have_value(html)
    expect(bench.status).to_have_text("Checking…")
    bench.finding("nmae").get_by_role("button", name="Fix").click()
    expect(page.locator("#toasts")).to_contain_text("Not fixed")
    expect(bench.editor).to_have_value(html)
    page.unroute_all(behavior="ignoreErrors")
