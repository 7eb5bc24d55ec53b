import codecs
import csv
import io

from playwright.sync_api import expect

from tests.site import response
from tests.support import item, meta, script


def product(name, *prices, **more):
    offers = [{"@type": "Offer", "price": price, "priceCurrency": "EUR"} for price in prices]
    return {"@type": "Product", "name": name, "offers": offers, **more}


def saved_rows(bench):
    content = bench.downloaded(bench.button("Download CSV"))[1]
    assert content.startswith(codecs.BOM_UTF8)
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_a_category_page_opens_on_its_products(bench):
    entries = [{"@type": "ListItem", "position": n, "item": product(f"Mug {n}", n)} for n in range(1, 5)]
    bench.paste(script({"@type": "ItemList", "name": "Mugs", "itemListElement": entries}))
    expect(bench.view("table").locator(".chip[aria-pressed=true]")).to_have_text("Product4")


def test_a_product_page_opens_on_its_product_however_many_reviews_it_has(bench):
    reviews = [{"@type": "Review", "name": f"Review {n}", "reviewBody": "Good"} for n in range(20)]
    bench.paste(script(product("Mug", 4, review=reviews)))
    expect(bench.view("table").locator(".chip[aria-pressed=true]")).to_have_text("Product1")


def test_columns_are_chosen_and_ordered_and_the_download_has_the_same(bench, page):
    bench.paste(script(product("Mug", 4, sku="M-1")) + script(product("Jug", 9, sku="J-1")))
    panel = bench.view("table")
    headings = panel.locator("th")
    expect(headings).to_have_text(["name", "price", "currency", "sku"])
    panel.get_by_text("Columns", exact=True).click()
    expect(panel.locator(".column", has_text="offers.priceCurrency")).to_contain_text("same as currency")
    expect(panel.locator(".column", has_text="page")).to_contain_text("empty")

    panel.get_by_role("checkbox", name="currency", exact=True).click()
    panel.get_by_role("checkbox", name="offers.price", exact=True).click()
    bench.button("Move sku up").press("Enter")
    page.keyboard.press("Enter")  # the focus has moved with it
    expect(headings).to_have_text(["sku", "name", "price", "offers.price"])
    expect(panel.locator(".column:has(:checked) label")).to_have_text(["sku", "name", "price", "offers.price"])
    assert saved_rows(bench)[:2] == [["sku", "name", "price", "offers.price"], ["M-1", "Mug", "4", "4"]]

    bench.button("Reset").click()
    expect(headings).to_have_text(["name", "price", "currency", "sku"])


def test_another_page_opens_on_its_own_type_and_columns(bench):
    shop = item("Organization", meta("name", "Shop"))
    bench.paste(shop + script(product("Mug", 4)))
    panel = bench.view("table")
    panel.get_by_text("Columns", exact=True).click()
    panel.get_by_role("checkbox", name="name", exact=True).click()
    panel.get_by_role("button", name="Organization").click()
    expect(panel.locator("td")).to_have_text(["Shop"])
    bench.paste(shop + script(product("Jug", 9)))
    expect(panel.locator("td")).to_have_text(["Jug", "9", "EUR"])


def test_short_values_that_happen_to_be_equal_are_no_repeats(bench):
    bench.paste(item("Rating", meta("ratingValue", 5) + meta("bestRating", 5)))
    expect(bench.view("table").locator("th", has_text="bestRating")).to_be_visible()


def test_of_two_equal_columns_the_things_own_stays(bench):
    bench.paste(script({"@type": "Book", "author": {"@type": "Person", "name": "Ada Oak"}, "creditText": "Ada Oak"}))
    expect(bench.view("table").locator("th")).to_have_text(["creditText"])


def test_a_type_may_be_named_like_a_part_of_javascript(bench):
    bench.paste(item("constructor", meta("name", "Oak")))
    panel = bench.view("table")
    panel.get_by_role("button", name="constructor").click()
    assert saved_rows(bench) == [["name"], ["Oak"]]


def test_a_row_for_each_offer(bench):
    bench.paste(script(product("Mug", 4, 6)) + item("Park", meta("name", "Oak")))
    panel = bench.view("table")
    panel.get_by_role("button", name="Product").click()
    panel.get_by_label("One row for each offer").click()
    expect(panel.locator("tbody tr")).to_have_count(2)
    headings, *rows = saved_rows(bench)
    assert [(row[headings.index("name")], row[headings.index("price")]) for row in rows] == [("Mug", "4"), ("Mug", "6")]
    panel.get_by_role("button", name="Park").click()
    expect(panel.locator("td")).to_have_text(["Oak"])
    expect(panel.get_by_label("One row for each offer")).to_have_count(0)


def test_a_long_table_leaves_the_type_buttons_free(bench):
    kinds = "Zoo Museum Beach Bridge Cemetery Aquarium Airport Church Mosque Volcano Mountain Waterfall Pond".split()
    bench.paste("".join(item(kind, meta("name", n)) for n, kind in enumerate(["Park"] * 150 + kinds)))
    panel = bench.view("table")
    panel.get_by_role("button", name="Park").click()
    expect(panel.locator("tbody tr")).to_have_count(150)
    last, grid = panel.locator(".chip").last.bounding_box(), panel.locator(".grid").bounding_box()
    assert last["y"] + last["height"] <= grid["y"]


def test_a_cut_cell_says_so_and_opens(bench):
    steps = [f"Step {n}" for n in range(1, 10)]
    bench.paste(script({"@type": "Recipe", "name": "Tea", "recipeIngredient": steps, "description": "Hot " * 200}))
    panel = bench.view("table")
    cell = panel.locator("td", has_text="Step 1")
    expect(cell).not_to_contain_text("Step 9")
    cell.get_by_role("button", name="more").click()
    expect(cell).to_contain_text("Step 9")
    expect(panel).to_contain_text("Only a download has the whole of a very long cell")


def test_fetched_quads_keep_their_graph_names(bench, page, site):
    quads = "".join(
        f"<urn:{name}> <{key}> {value} <https://{name}.example/> .\n"
        for name in ("oak", "elm")
        for key, value in [
            ("http://www.w3.org/1999/02/22-rdf-syntax-ns#type", "<https://schema.org/Park>"),
            ("https://schema.org/name", f'"{name}"'),
        ]
    )
    bench.fetch(site.add("/parks.nq", response(quads, Content_Type="application/n-quads")))
    expect(bench.editor).to_have_value(quads)
    bench.view("rdf")
    page.select_option("#format", "nq")
    expect(page.locator("#rdf-text")).to_contain_text('"elm" <https://elm.example/> .')
    expect(bench.query("SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } } ORDER BY ?g").locator("td")).to_have_text(
        ["https://elm.example/", "https://oak.example/"]
    )
    expect(bench.view("table").locator("td")).to_have_text(
        ["https://oak.example/", "oak", "https://elm.example/", "elm"]
    )


def test_many_types_leave_room_for_the_rows_on_a_phone(bench, page):
    page.set_viewport_size({"width": 375, "height": 700})
    others = "".join(script({"@type": f"https://example.org/AnotherKindOfThing{number}"}) for number in range(20))
    bench.paste("".join(script(product(f"Mug {number}", number)) for number in range(30)) + others)
    grid = bench.view("table").locator(".grid")
    expect(grid).to_contain_text("Mug 29")
    assert grid.bounding_box()["height"] > 250
    assert page.locator("#table .chip").evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")


def test_the_columns_of_the_page_around_a_thing_are_off_at_first(bench):
    around = {
        "isPartOf": {"@type": "Article", "wordCount": 900},
        "mainEntityOfPage": {"@type": "WebPage", "inLanguage": "en"},
    }
    bench.paste(script({"@type": "Recipe", "name": "Soup", **around}))
    panel = bench.view("table")
    panel.get_by_role("button", name="Recipe").click()
    expect(panel.locator("th")).to_have_text(["name"])
    panel.get_by_text("Columns", exact=True).click()
    expect(panel.locator(".column", has_text="isPartOf.wordCount")).to_contain_text("about its surroundings")
