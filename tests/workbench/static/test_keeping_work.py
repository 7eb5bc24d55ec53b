import pytest
from playwright.sync_api import expect

from tests.support import item, meta
from tests.workbench.static.browsers import ChromiumTab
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


def test_a_text_that_only_this_tab_has_room_for_outlasts_a_reload(bench, page):
    page.evaluate("localStorage.setItem('filling', 'a'.repeat(5_200_000))")
    bench.put("<p>" + "a " * 50_000)
    expect(page.locator("#warnings")).to_contain_text("cannot keep this text")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    assert len(bench.editor.input_value()) == 100_003


@pytest.mark.parametrize("way", ["drop", "open", "fetch", "example"])
def test_undo_brings_back_what_a_load_replaced(bench, page, site, way):
    bench.paste(MINE)
    bench.append(" edit")
    new = item("Zoo")
    {
        "drop": lambda: ChromiumTab(page).open("zoo.html", new.encode()),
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


def leave(bench):
    """Leaving a page saves its work at once."""
    bench.page.goto(bench.url + "static/icon.svg")


def new_tab(bench):
    return Workbench(bench.page.context.new_page(), bench.url)


def test_a_tab_that_started_with_the_latest_work_keeps_it_when_reloaded(bench, page):
    bench.paste(MINE)
    page.reload()
    restored = new_tab(bench)
    bench.paste(item("Zoo"))
    leave(bench)
    restored.page.reload()
    expect(restored.editor).to_have_value(MINE)


@pytest.mark.parametrize("action", ["view", "mode", "base", "too much text"])
def test_an_older_tab_does_not_outdate_newer_work(bench, page, action):
    bench.paste(item("Zoo"))
    page.reload()
    newer = new_tab(bench)
    newer.paste(MINE)
    newer.query("ASK {}")
    leave(newer)
    page.click("#options summary")
    if action == "too much text":
        page.evaluate("localStorage.setItem('filling', 'a'.repeat(5_200_000))")
        bench.put("<p>" + "a " * 50_000)
        expect(page.locator("#warnings")).to_contain_text("cannot keep this text")
    else:
        {
            "view": lambda: bench.view("items"),
            "mode": lambda: page.select_option("#mode", "clean"),
            "base": lambda: page.fill("#base", "https://example.org/zoo"),
        }[action]()
        leave(bench)
    latest = new_tab(bench).page
    assert [latest.input_value(f"#{name}") for name in ("html", "query", "base")] == [MINE, "ASK {}", ""]


@pytest.mark.parametrize("way", ["paste", "delete first", "all but the last line end"])
def test_a_page_pasted_over_a_fetched_one_loses_its_base(bench, page, site, way):
    url = site.add("/zoo", item("Zoo") + "\n")
    bench.fetch(url)
    expect(page.locator("#base")).to_have_value(url)
    page.evaluate("text => navigator.clipboard.writeText(text)", MINE)
    keys = {"paste": [], "delete first": ["Delete"], "all but the last line end": ["Shift+ArrowLeft"]}[way]
    for key in ["Control+Home", "Control+Shift+End", *keys, "Control+v"]:
        bench.editor.press(key)
    expect(page.locator("#base")).to_have_value("")
    expect(bench.view("table")).to_contain_text("Mine")
    assert url not in page.locator("main").inner_text()
    for _ in range(2 if way == "delete first" else 1):
        page.click("#undo")
    expect(page.locator("#base")).to_have_value(url)


def test_a_base_that_the_user_typed_outlasts_a_paste(bench, page):
    page.click("#options summary")
    page.fill("#base", "https://example.org/mine")
    bench.paste(MINE)
    expect(page.locator("#base")).to_have_value("https://example.org/mine")


def test_copy_with_no_triples_leaves_the_clipboard(bench, page):
    bench.paste("<p>Nothing")
    bench.view("rdf")
    page.select_option("#format", "nt")
    bench.button("Copy").click()
    expect(page.locator("#toasts")).to_contain_text("nothing to copy")
    assert page.evaluate("navigator.clipboard.readText()") == "<p>Nothing"


def test_an_address_on_this_machine_means_http(bench, site):
    for host in ("localhost", "127.0.0.1"):
        url = site.add(f"/{host}", item("Park", meta("name", host)))
        bench.fetch(url.replace("http://127.0.0.1", host))
        expect(bench.editor).to_have_value(item("Park", meta("name", host)))


@pytest.mark.parametrize(
    ("typed", "scheme"),
    [("shop.localhost/a", "http"), ("[::1]:8000", "http"), ("localhost:443", "https"), ("localhost.example", "https")],
)
def test_the_scheme_of_an_address_without_one(bench, page, typed, scheme):
    page.route("**/ui/fetch*", lambda route: route.abort())
    bench.fetch(typed)
    expect(page.locator("#toasts")).to_contain_text(f"Could not fetch {scheme}://{typed}")
