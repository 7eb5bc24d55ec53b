import pytest
from playwright.sync_api import expect

from tests.support import item, meta
from tests.workbench.static.driving import Workbench

MINE = item("Park", meta("name", "Mine"))


@pytest.mark.parametrize("way", ["reload", "away and back", "another tab"])
def test_work_outlasts_the_visit(bench, page, way):
    bench.paste(MINE)
    page.fill("#url", "https://user:password@example.org/next")
    page.click("#options summary")
    page.fill("#base", "https://example.org/base")
    page.select_option("#mode", "clean")
    page.get_by_label("Open Graph").check()
    bench.view("sparql")
    page.fill("#query", "ASK {}")
    if way == "reload":
        page.reload()
    else:
        page.goto(bench.url + "static/icon.svg")
        if way == "another tab":
            page = Workbench(page.context.new_page(), bench.url).page
        else:
            page.go_back()
    kept = {"html": MINE, "url": "https://example.org/next", "base": "https://example.org/base", "mode": "clean"}
    for name, value in (kept | {"query": "ASK {}"}).items():
        expect(page.locator(f"#{name}")).to_have_value(value)
    expect(page.get_by_label("Open Graph")).to_be_checked()


def test_each_tab_keeps_its_own(bench, page):
    bench.paste(MINE)
    page.reload()
    other = Workbench(page.context.new_page(), bench.url)
    other.paste(item("Zoo"))
    other.page.reload()
    page.reload()
    expect(bench.editor).to_have_value(MINE)


def test_clear_leaves_nothing_in_the_browser_and_can_be_undone(bench, page):
    bench.paste(MINE)
    page.fill("#url", "https://example.org/")
    page.reload()
    bench.button("Clear").click()
    expect(page.locator("#findings")).to_contain_text("Nothing to read yet")
    page.keyboard.press("Control+z")
    expect(bench.editor).to_have_value(MINE)
    expect(page.locator("#url")).to_have_value("https://example.org/")
    bench.button("Clear").click()
    page.goto(bench.url + "static/icon.svg")
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_it_says_when_the_browser_cannot_keep_the_text(bench, page):
    page.evaluate("localStorage.setItem('filling', 'a'.repeat(5_200_000))")
    bench.put("<p>" + "a " * 50_000)
    expect(page.locator("#warnings")).to_contain_text("cannot keep this text")
    bench.put(MINE)
    expect(page.locator("#warnings")).to_be_empty()


def drop(page, html):
    page.evaluate(
        """html => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([html], "dropped.html"));
          document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
        }""",
        html,
    )


@pytest.mark.parametrize("way", ["drop", "open", "fetch", "example"])
def test_undo_brings_back_what_a_load_replaced(bench, page, site, way):
    bench.paste(MINE)
    bench.append(" edit")
    new = item("Zoo")
    {
        "drop": lambda: drop(page, new),
        "open": lambda: bench.open("zoo.html", new.encode()),
        "fetch": lambda: bench.fetch(site.add("/", new)),
        "example": bench.button("Example").click,
    }[way]()
    expect(bench.editor).not_to_have_value(MINE + " edit")
    loaded = bench.editor.input_value()
    page.keyboard.press("Control+z")
    expect(bench.editor).to_have_value(MINE + " edit")
    expect(page.locator("#base")).to_have_value("")
    page.keyboard.press("Control+Shift+z")
    expect(bench.editor).to_have_value(loaded)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b" \r\n", "empty"), (bytes(range(256)), "binary data")],
    ids=["empty", "blank", "binary"],
)
def test_a_file_that_is_no_page_leaves_the_text_alone(bench, page, content, cause):
    bench.paste(MINE)
    bench.open("odd.html", content)
    expect(page.get_by_role("alert")).to_contain_text(cause)
    expect(bench.editor).to_have_value(MINE)


def test_a_file_beyond_the_limit_is_not_sent(page, tmp_path):
    (tmp_path / "huge.html").write_bytes(b"a" * 16_000_001)
    page.set_input_files("#file", tmp_path / "huge.html")
    expect(page.get_by_role("alert")).to_contain_text("it is larger than 16,000,000 bytes")


def test_an_example_query_can_be_undone(bench, page):
    bench.query("ASK {}")
    bench.button("Breadcrumbs").click()
    expect(page.locator("#answer td")).to_have_text(["1", "Furniture", "2", "Desks"])
    page.keyboard.press("Control+z")
    expect(page.locator("#query")).to_have_value("ASK {}")
