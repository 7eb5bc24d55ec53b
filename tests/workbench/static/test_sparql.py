import pytest
from playwright.sync_api import expect

from tests.support import item, meta


@pytest.mark.parametrize("query", ["SELECT ?name { [] schema:name ?name }", "SELECT (STRUUID() AS ?name) {}"])
def test_download_saves_the_rows_on_screen(bench, query):
    bench.paste(item("Park", meta("name", "Oak")))
    shown = bench.query(query).locator("td").inner_text()
    bench.paste(item("Park", meta("name", "Elm")))
    assert bench.downloaded(bench.button("Download CSV"))[1].decode("utf-8-sig").split() == ["name", shown]


def test_the_linked_graph(bench, page):
    bench.paste(item("Product", meta("name", "Mug") + meta("brand", "Acme")))
    answer = bench.query("SELECT ?name { [] schema:brand/schema:name ?name }")
    expect(answer).to_contain_text("0 rows")
    page.get_by_label("Linked graph").check()
    expect(page.locator("#query-status")).to_have_text("Changed since it ran.")
    bench.button("Run").click()
    expect(answer.locator("td")).to_have_text(["Acme"])

    bench.query("ASK { ?product a schema:Product, schema:Thing }")
    page.select_option("#scope", "store")
    bench.button("Run").click()
    expect(page.locator("#query-status")).to_have_text("")
    expect(answer).to_have_text("true")


@pytest.mark.parametrize("form", ["SELECT *", "ASK", "CONSTRUCT WHERE"])
def test_a_querys_notes_are_shown(bench, form):
    expect(bench.query(form + " { ?offer schema:pirce ?cost }").locator(".callout")).to_contain_text(["schema:price"])
