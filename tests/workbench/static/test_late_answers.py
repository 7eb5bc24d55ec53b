import threading

import pytest
from playwright.sync_api import expect

from tests.support import item, meta, triples, wait_until

PARK = item("Park", meta("nmae", "Oak"))
RUNAWAY = "SELECT (COUNT(*) AS ?n) { " + " ".join(f"?s{n} ?p{n} ?o{n} ." for n in range(9)) + " }"


def test_an_old_querys_rows_do_not_replace_a_newer_ones(bench):
    late = bench.delay("/ui/query")
    bench.query('SELECT ("old" AS ?age) {}')
    answer = bench.query('SELECT ("new" AS ?age) {}')
    expect(answer.locator("td")).to_have_text("new")
    late.release()
    expect(answer.locator("td")).to_have_text("new")


@pytest.mark.parametrize("newer", ["edit", "fetch", "file", "stop"])
def test_an_old_fetch_does_not_replace_newer_work(bench, page, site, newer):
    bench.paste(PARK)
    late = bench.delay("/ui/fetch")
    bench.fetch(site.add("/old", item("Zoo")))
    {
        "edit": lambda: bench.append("!"),
        "fetch": lambda: bench.fetch(site.add("/new", PARK + "!")),
        "file": lambda: bench.open("new.html", f"{PARK}!".encode()),
        "stop": bench.button("Stop").click,
    }[newer]()
    wanted = PARK if newer == "stop" else PARK + "!"
    expect(bench.editor).to_have_value(wanted)
    late.release()
    assert bench.editor.input_value() == wanted


def test_a_late_fix_does_not_replace_an_edit(bench):
    bench.paste(PARK)
    late = bench.delay("/ui/fixes")
    bench.button("Fix all (1)").click()
    bench.append("!")
    late.release()
    assert bench.editor.input_value() == PARK + "!"


def test_old_findings_do_not_replace_newer_ones(bench, page):
    late = bench.delay("/ui/inspect")
    bench.put(PARK)
    late.wait()
    bench.paste(item("Zoo", meta("name", "Oak")))
    late.release()
    assert page.locator(".finding").count() == 0


def test_copy_and_download_give_the_rdf_of_this_moment(bench, page):
    expect(bench.view("rdf")).to_contain_text("Oak desk")
    late = bench.delay("/api/convert")
    bench.put(item("Zoo"))
    late.wait()
    bench.button("Copy").click()
    expect(page.locator("#toasts")).to_contain_text("Copied")
    assert "Zoo" in page.evaluate("navigator.clipboard.readText()")
    late = bench.delay("/api/convert")
    page.select_option("#format", "nt")
    late.wait()
    name, content = bench.downloaded(page.locator("#download"))
    assert (name, [each.object.value for each in triples(content)]) == ("page.nt", ["https://schema.org/Zoo"])


def test_a_failed_fetch_stays_told_and_gives_no_base(bench, page, site):
    late = bench.delay("/ui/inspect")
    bench.put(item("Park", '<a itemprop="url" href="gate">'))
    page.clock.install()
    bench.fetch(site.url + "/none")
    expect(page.get_by_role("alert")).to_contain_text("HTTP 404 Not Found")
    late.release()
    bench.append(" ")
    bench.settle()
    page.clock.fast_forward(60_000)
    expect(page.get_by_role("alert")).to_contain_text("HTTP 404 Not Found")
    expect(bench.view("rdf")).to_contain_text("schema:Park")
    assert site.url not in page.locator("#rdf").inner_text()
    bench.fetch(site.add("/dir/", item("Park", '<a itemprop="url" href="gate">')))
    expect(page.locator("#rdf")).to_contain_text(f"{site.url}/dir/gate")


def test_findings_from_before_an_edit_are_dimmed_and_never_select_the_wrong_place(bench, page):
    bench.paste(PARK)
    late = bench.delay("/ui/inspect")
    bench.editor.press("Control+Home")
    page.keyboard.insert_text("<p>A new first line\n")
    late.wait()
    expect(page.locator("#findings .content")).to_have_attribute("aria-busy", "true")
    expect(bench.status).to_have_text("Checking…")
    bench.finding("nmae").click()
    assert bench.selected() == "nmae"
    bench.delay("/ui/inspect")
    page.keyboard.insert_text("ur")
    bench.finding("nmae").click()
    bench.button("Fix").click()
    assert (bench.selected(), bench.editor.input_value()) == ("", "<p>A new first line\n" + PARK.replace("nmae", "ur"))


def test_findings_from_before_the_server_went_away_do_not_look_current(bench, page):
    page.route("**/ui/**", lambda route: route.abort())
    bench.append("!")
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    expect(bench.status).to_have_text("Not checked")
    expect(page.locator("#findings .content")).to_have_attribute("aria-busy", "true")
    assert bench.source().endswith(b"!")
    page.unroute("**/ui/**")
    bench.button("Try again").click()
    bench.settle()
    expect(page.locator("#warnings .toast")).to_have_count(0)


def test_stopping_a_fetch_hangs_up_on_the_site(bench, site):
    hung_up = threading.Event()

    def never_answer(handler):
        handler.rfile.read(1)
        hung_up.set()

    bench.fetch(site.add("/slow", never_answer))
    wait_until(lambda: site.requests_for("/slow"))
    bench.button("Stop").click()
    assert hung_up.wait(15)  # before the fetch's own timeout
    assert len(site.requests_for("/slow")) == 1


def test_stopping_queries_frees_the_servers_workers(bench, page):
    for _ in range(9):  # one more than there are
        with page.expect_request("**/ui/query*"):
            answer = bench.query(RUNAWAY)
        page.request.get(bench.url + "ui/capabilities")  # by its response, the server has taken up the query
        bench.button("Stop").click()
        expect(answer).to_have_text("Stopped.")
    expect(bench.query("ASK {}")).to_have_text("true")
