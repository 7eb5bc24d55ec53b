import csv
import io
import json
import tracemalloc
from itertools import islice
from pathlib import Path

import pytest

import md2rdf
from md2rdf.pages.page import record_of
from md2rdf.validation.validator import Validator
from tests.audit.commands import command
from tests.audit.shop import write
from tests.site import response
from tests.support import item, meta, real_pages, script, warc

OFFER = {"@type": "Offer", "price": 9.5, "priceCurrency": "USD"}
KETTLE = {"@type": "Product", "name": "Kettle", "image": "/k.jpg", "offers": OFFER}


def causes(*arguments, status):
    return json.loads(command("diff", *arguments, "--format", "json", status=status).stdout)["causes"]


def changes(old, new):
    """Between two single pages, given as HTML or as JSON-LD."""
    write(
        ".",
        {name: page if isinstance(page, str) else script(page) for name, page in (("a.html", old), ("b.html", new))},
    )
    found = causes("a.html", "b.html", "--profile", "schemaorg", "--fail-on", "never", status=0)
    return {cause["message"].removesuffix(" on 1 page") for cause in found}


def without(thing, name):
    return {key: value for key, value in thing.items() if key != name}


def graph(*things):
    return {"@graph": list(things)}


def product(name, price, **more):
    return {"@type": "Product", "name": name, "offers": {"@type": "Offer", "price": price}, **more}


def team(**role):
    return {"@type": "SportsTeam", "athlete": {"@type": "Role", "athlete": {"@type": "Person", "name": "A"}, **role}}


def circle(*names):
    people = zip(names, [*names[1:], names[0]], strict=True)
    return [
        {"@type": "Person", "@id": f"#{name}", "name": name, "knows": {"@id": f"#{other}"}} for name, other in people
    ]


MICRODATA = item(
    "Product",
    item("Offer", '<b itemprop="price">9.50</b>' + meta("priceCurrency", "USD"), 'itemprop="offers"')
    + '<h1 itemprop="name">\n Kettle </h1><img itemprop="image" src="k.jpg">',
)
BRAND = {"@type": "Brand", "name": "Acme"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (MICRODATA, KETTLE),
        (KETTLE, MICRODATA.replace("https://schema", "http://schema")),
        (KETTLE, KETTLE | {"offers": OFFER | {"@id": "_:other", "price": "9.500"}}),
        (KETTLE | {"sku": 100}, KETTLE | {"sku": "100"}),
        (KETTLE | {"color": ["red", "blue"]}, KETTLE | {"color": ["blue", "red"]}),
        (KETTLE | {"@id": "#kettle"}, KETTLE | {"@id": "#kettle"}),
        (OFFER | {"validFrom": "2025-01-01T12:00:00+01:00"}, OFFER | {"validFrom": "2025-01-01T11:00:00Z"}),
        ({"@type": "Recipe", "totalTime": "PT90M"}, {"@type": "Recipe", "totalTime": "PT1H30M"}),
        ({"@type": "Recipe", "ingredients": "Tea"}, {"@type": "Recipe", "recipeIngredient": "Tea"}),
        (graph(product("A", 1), product("B", 2)), graph(product("B", 2), product("A", 1))),
        (graph(*circle("a", "b", "c")), graph(*reversed(circle("a", "b", "c")))),
        (
            graph(product("A", 1, brand=BRAND), product("B", 2, brand=BRAND)),
            graph(BRAND | {"@id": "_:b"}, product("A", 1, brand={"@id": "_:b"}), product("B", 2, brand={"@id": "_:b"})),
        ),
    ],
)
def test_the_same_meaning_is_no_change(old, new):
    assert changes(old, new) == set()


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (KETTLE, "<p>Kettle</p>", {"Product lost"}),
        ("<p>Kettle</p>", KETTLE, {"Product gained"}),
        (KETTLE, without(KETTLE, "offers"), {"Product.offers lost"}),
        (MICRODATA, KETTLE | {"offers": OFFER | {"price": 95}}, {"Offer.price changed"}),
        (KETTLE, KETTLE | {"name": "Pot"}, {"Product.name changed"}),
        (KETTLE, KETTLE | {"name": ""}, {"Product.name lost"}),
        (KETTLE | {"sku": "1.10"}, KETTLE | {"sku": "1.1"}, {"Product.sku changed"}),
        (KETTLE | {"sku": "1"}, KETTLE | {"sku": "2", "name": "Pot"}, {"Product lost", "Product gained"}),
        (
            graph(KETTLE | {"gtin12": "036000291452"}, product("B", 2)),
            graph(KETTLE | {"gtin13": "0036000291452", "name": "Pot"}, product("B", 2)),
            {"Product.name changed", "Product.gtin12 lost", "Product.gtin13 gained"},
        ),
        (KETTLE | {"color": ["red", "blue"]}, KETTLE | {"color": "red"}, {"Product.color lost"}),
        (KETTLE | {"url": "https://a.example/"}, KETTLE | {"url": "https://b.example/"}, {"Product.url changed"}),
        (KETTLE, KETTLE | {"@type": "Prodcut"}, {"Product.@type lost"}),
        (KETTLE, KETTLE | {"@type": "Car"}, {"Product.@type changed"}),
        (KETTLE, {"@type": "WebPage", "mainEntity": KETTLE}, {"WebPage gained"}),
        ({"@type": "WebPage", "mainEntity": KETTLE}, without(KETTLE, "image"), {"WebPage lost", "Product.image lost"}),
        (graph(product("A", 1), product("B", 2)), graph(product("A", 2), product("B", 1)), {"Offer.price changed"}),
        (graph(product("A", 1), product("B", 2)), graph(product("B", 2)), {"Product lost"}),
        (graph(*circle("a", "b", "c")), graph(*circle("a", "c", "b")), {"Person.knows changed"}),
        (
            {"@type": "Recipe", "recipeInstructions": ["Boil.", "Pour."]},
            {"@type": "Recipe", "recipeInstructions": ["Pour.", "Boil."]},
            {"Recipe.recipeInstructions changed"},
        ),
        (team(roleName="Keeper"), team(roleName="Captain"), {"Role.roleName changed"}),
        (KETTLE, script(KETTLE) + script('{"@type": ]'), {"Readable JSON-LD lost"}),
    ],
)
def test_what_changed_is_named_and_nothing_else(old, new, expected):
    assert changes(old, new) == expected


def test_changes_are_grouped_as_causes_with_losses_first():
    write("old", {f"p/{number}.html": script(KETTLE) for number in range(4)} | {"gone.html": "<p>"})
    write("new", {f"p/{number}.html": script(without(KETTLE, "offers") | {"sku": "K"}) for number in range(4)})
    text = command("diff", "old", "new", status=1).stdout
    assert [line for line in text.splitlines() if line[:1].strip()] == [
        "Ready feature Merchant listing lost on 4 pages like /p/*.html",
        "Ready feature Product snippet lost on 4 pages like /p/*.html",
        "Product.offers lost on 4 pages like /p/*.html",
        "1 page lost",
        "Product.sku gained on 4 pages like /p/*.html",
        "Changes in 5 of 5 pages",
    ]


@pytest.mark.parametrize(
    ("new", "fail_on", "status"),
    [
        (KETTLE | {"name": "Pot"}, "change", 1),
        (KETTLE | {"name": "Pot", "sku": "K"}, "lost", 0),
        (without(KETTLE, "image"), "lost", 1),
        (without(KETTLE, "image"), "never", 0),
    ],
)
def test_fail_on(new, fail_on, status):
    write(".", {"a.html": script(KETTLE), "b.html": script(new)})
    assert causes("a.html", "b.html", "--fail-on", fail_on, status=status)


def built_for(host):
    home = {"@type": "WebSite", "url": f"{host}/", "image": "logo.png"}
    page = KETTLE | {"@id": "#kettle", "url": f"{host}/p/k/", "logo": f"{host}/logo.png"}
    return {"index.html": script(home), "p/k/index.html": script(page)}


def test_another_folder_or_host_is_no_change():
    write("staging", built_for("http://staging.example:8000"))
    write("some/where/else", built_for("https://shop.example"))
    pages = built_for("https://www.shop.example").items()
    archive = warc((f"https://www.shop.example/{path.removesuffix('index.html')}", html) for path, html in pages)
    Path("live.warc.gz").write_bytes(archive)
    assert causes("staging", "some/where/else", status=0) == []
    assert causes("live.warc.gz", "staging", status=0) == []


def test_in_an_archive_of_several_hosts_pages_pair_by_host_too():
    pages = [("https://a.example/", script(KETTLE)), ("https://b.example/", script(OFFER))]
    Path("old.warc.gz").write_bytes(warc(pages))
    Path("new.warc.gz").write_bytes(warc([pages[1], ("https://a.example/", "<p>")]))
    [cause] = causes("old.warc.gz", "new.warc.gz", "--profile", "none", status=1)
    assert cause["examples"] == [{"input": "https://a.example/", "old": 'Product "Kettle"', "new": None}]


def test_a_file_against_its_live_page(site):
    write(".", {"a.html": MICRODATA})
    assert causes("a.html", site.add("/shop/kettle", MICRODATA), status=0) == []


def test_long_texts_are_shown_where_they_differ():
    write(".", {f"{end}.html": script(KETTLE | {"description": "word " * 99 + end}) for end in "ab"})
    [cause] = causes("a.html", "b.html", status=1)
    assert [cause["examples"][0][side][-7:] for side in ("old", "new")] == ['word a"', 'word b"']


def test_the_settings_exclude_pages():
    write("old", {"a.html": script(KETTLE), "drafts/a.html": script(KETTLE)})
    write("new", {"a.html": script(KETTLE)})
    Path("md2rdf.toml").write_text('exclude = ["drafts/**"]\nfail-on = "never"')
    command("diff", "old", "new")
    command("diff", "old", "new", "--no-config", status=1)


@pytest.mark.parametrize("broken", [["old"], ["new"], ["old", "new"]])
def test_a_page_that_cannot_be_read_is_neither_a_pass_nor_a_loss(broken):
    for folder in ("old", "new"):
        write(folder, {"a.html": script(KETTLE), "b.html": "\0\1\2\3" * 99 if folder in broken else script(KETTLE)})
    assert causes("old", "new", "--fail-on", "never", status=2) == []


@pytest.mark.parametrize("name", ["nowhere", "broken.ttl", "broken.jsonld", "empty.warc.gz"])
def test_a_release_that_cannot_be_read_is_an_error(name):
    write(".", {"broken.ttl": "<a> <b> .", "broken.jsonld": '{"a": '})
    Path("empty.warc.gz").write_bytes(warc([("https://shop.example/", "gone", {}, "404 Not Found")]))
    assert "nothing is compared" in command("diff", name, name, status=2).stderr


def test_a_comparison_that_would_grow_with_the_square_is_refused():
    shared = BRAND | {"@id": "_:b", "slogan": [str(number) for number in range(2_000)]}
    old = graph(shared, *(product(str(number), 1, brand={"@id": "_:b"}) for number in range(500)))
    new = graph(*(product(str(number), 1, brand=BRAND) for number in range(500)))
    write(".", {"a.html": script(old), "b.html": script(new)})
    assert "cannot be compared" in command("diff", "a.html", "b.html", "--profile", "none", status=2).stderr


def test_the_report_replaces_no_input():
    write(".", {"a.json": "{}", "b.html": script(KETTLE)})
    assert "will not write" in command("diff", "a.json", "b.html", "-o", "a.json", status=2).stderr


def test_page_text_stays_text():
    write(".", {"a.html": script(KETTLE), "b.html": script(KETTLE | {"name": "\x1b[2J\u202e", "\x9b": "x"})})
    for format in ("text", "json"):
        assert not {"\x1b", "\x9b", "\u202e"} & set(
            command("diff", "a.html", "b.html", "--format", format, status=1).stdout
        )


def test_memory_does_not_grow_with_the_pages_text():
    def peak(pages):
        write("site", {f"{n}.html": script(KETTLE | {"description": f"{n} " + "x" * 100_000}) for n in range(pages)})
        tracemalloc.start()
        command("diff", "site", "site", "--profile", "none")
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    peak(1)
    more_text = 2 * 90 * 100_000
    few = peak(10)
    assert peak(100) - few < more_text / 10


def test_real_pages_equal_their_own_json_ld():
    for url, html in real_pages(every=40):
        Path("page.html").write_bytes(html)
        Path("script.html").write_bytes(
            command("convert", "page.html", "--base", url, "--mode", "clean", "--to", "script").stdout_bytes
        )
        assert causes("page.html", "script.html", "--base", url, "--profile", "none", status=0) == [], url


def every_change(*arguments, status):
    return json.loads(command("diff", *arguments, "--format", "json", status=status).stdout)["changes"]


def test_json_and_csv_have_every_change_and_text_shows_the_largest_first():
    prices = [11] * 7 + [1000, 5]
    write("old", {f"{n}.html": script(product(f"Pot {n}", 10)) for n in range(len(prices))})
    write("new", {f"{n}.html": script(product(f"Pot {n}", price)) for n, price in enumerate(prices)})
    listed = every_change("old", "new", status=1)
    assert [change["new"] for change in listed] == [str(price) for price in prices]
    assert listed[7] == {
        "input": str(Path("new/7.html")),
        "page": "/7.html",
        "kind": "changed",
        "what": "value",
        "type": "Offer",
        "property": "price",
        "thing": 'Product "Pot 7"',
        "old": "10",
        "new": "1000",
    }
    assert (
        list(csv.DictReader(io.StringIO(command("diff", "old", "new", "--format", "csv", status=1).stdout))) == listed
    )
    lines = command("diff", "old", "new", status=1).stdout.splitlines()
    assert [line.split('"')[3] for line in lines[1:4]] == ["1000", "5", "11"]
    assert "and 4 more" in lines[6]


@pytest.mark.parametrize(
    ("name", "old", "small", "large"),
    [
        ("price", 10, 9, "Call us"),
        ("price", 10, 20, 0),
        ("validFrom", "2025-01-31", "2025-02-01", "2015-01-31"),
        ("name", "A red steel kettle", "A red iron kettle", "Lorem ipsum"),
    ],
)
def test_the_largest_change_of_each_kind_of_value_comes_first(name, old, small, large):
    def offers(*values):
        return script(graph(*({"@type": "Offer", "sku": str(n), name: value} for n, value in enumerate(values))))

    write(".", {"a.html": offers(old, old), "b.html": offers(small, large)})
    [cause] = causes("a.html", "b.html", status=1)
    assert [example["new"] for example in cause["examples"]] == [f'"{large}"', f'"{small}"']


def test_listed_values_are_whole_and_stay_text_in_a_spreadsheet():
    text = "=1+1 " + "word " * 999 + "end"
    write(".", {"a.html": script(KETTLE), "b.html": script(KETTLE | {"description": text})})
    assert [change["new"] for change in every_change("a.html", "b.html", status=1)] == [text]
    command("diff", "a.html", "b.html", "-o", "changes.csv", status=1)
    assert [row["new"] for row in csv.DictReader(io.StringIO(Path("changes.csv").read_text("utf-8")))] == ["'" + text]


NOINDEX = '<meta name="ROBOTS" content="NoIndex, follow">'


def canonical(path, host="https://shop.example"):
    return f'<link rel="canonical" href="{host}{path}">'


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", NOINDEX, [("lost", "noindex")]),
        (NOINDEX, "", [("gained", "noindex")]),
        (NOINDEX, '<meta name="googlebot" content="none">', []),
        ("", '<meta name="robots" content="max-image-preview:none">', []),
        ("", canonical("/"), [("lost", "canonical")]),
        (canonical("/p/k/"), canonical("/", host=""), [("lost", "canonical")]),
        (canonical("/p/k/"), canonical("/p/other/"), [("lost", "canonical")]),
        (canonical("/p/other/"), canonical("/"), [("lost", "canonical")]),
        (canonical("/p/other/"), canonical("/p/third/"), [("changed", "canonical")]),
        (canonical("/"), canonical("/p/k/"), [("gained", "canonical")]),
        ("", canonical("/shop/p/k"), []),
        (canonical("/p/k/index.html"), "", []),
        (canonical("/p/k/"), canonical("/p/k", host="http://staging.example"), []),
    ],
)
def test_a_page_that_leaves_the_index_is_a_loss(old, new, expected):
    for folder, head in (("old", old), ("new", new)):
        write(folder, {"p/k/index.html": script(KETTLE) + "<p>Tea</p>" * 999 + head})
    status = 1 if expected and expected[0][0] == "lost" else 0
    listed = every_change("old", "new", "--fail-on", "lost", status=status)
    assert [(change["kind"], change["property"]) for change in listed] == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", canonical("/kettle"), set()),
        (canonical("/kettle"), canonical("/pot"), {"Indexing (canonical link) changed"}),
        (canonical("/kettle"), canonical("/"), {"Indexing (canonical link) lost"}),
    ],
)
def test_canonical_links_of_single_files_whose_address_is_unknown(old, new, expected):
    assert changes(old, new) == expected


@pytest.mark.parametrize(
    ("header", "is_lost"),
    [("noindex", True), ("googlebot: nofollow, NONE", True), ("otherbot: noindex", False), ("max-snippet: 9", False)],
)
def test_noindex_in_a_header(header, is_lost):
    write("old", {"index.html": script(KETTLE)})
    Path("new.warc.gz").write_bytes(warc([("https://shop.example/", script(KETTLE), {"X-Robots-Tag": header})]))
    assert len(every_change("old", "new.warc.gz", status=int(is_lost))) == is_lost
    assert every_change("new.warc.gz", "old", status=0) == []  # a folder has no headers to compare


def chain_of(size):
    pages = {f"{n}.html": script(KETTLE) + f'<a href="/{n + 1}.html">Next</a>' for n in range(size - 1)}
    return {"index.html": '<a href="/0.html">First</a>', **pages, f"{size - 1}.html": script(KETTLE)}


def crawl_of(site, pages):
    for path, html in pages.items():
        site.add("/" + path.removesuffix("index.html"), html)
    return "--crawl", site.url, "--no-cache"


def test_pages_past_the_limit_of_a_crawl_are_not_compared(site):
    crawl = crawl_of(site, chain_of(5))
    write("old", chain_of(5))
    assert every_change("old", *crawl, status=0) == []
    result = command("diff", "old", *crawl, "--max-pages", "2", "--fail-on", "never", "-q", status=2)
    assert "lost" not in result.stdout
    assert "4 pages" in result.stdout
    assert "--max-pages" in result.stderr


@pytest.mark.parametrize(("answer", "lost", "status"), [(404, ["/1.html", "/2.html"], 1), (403, [], 2)])
def test_a_page_that_the_server_says_is_missing_is_lost_but_one_that_it_refuses_is_not(site, answer, lost, status):
    crawl = crawl_of(site, chain_of(3) | {"1.html": response("No", status=answer)})
    write("old", chain_of(3))
    assert [change["page"] for change in every_change("old", *crawl, status=status)] == lost


def test_a_server_error_in_an_archive_is_no_loss():
    write("old", {"index.html": "<p>", "a.html": script(KETTLE)})
    pages = [("https://shop.example/", "<p>"), ("https://shop.example/a.html", "Later", {}, "503 Busy")]
    Path("new.warc.gz").write_bytes(warc(pages))
    assert every_change("old", "new.warc.gz", status=2) == []


def test_pages_pair_across_the_spellings_of_their_urls():
    write("new", {"a/index.html": script(OFFER), "b.html": script(OFFER | {"price": 1})})
    Path("old.warc.gz").write_bytes(warc((f"https://shop.example/{path}", script(OFFER)) for path in ("a", "a/", "b")))
    assert [(each["page"], each["kind"]) for each in every_change("old.warc.gz", "new", status=1)] == [
        ("/b.html", "changed")
    ]


def test_an_archive_remembers_that_its_crawl_was_cut_short(site):
    command("validate", *crawl_of(site, chain_of(5)), "--max-pages", "2", "--keep-html", "cut.warc.gz")
    write("whole", chain_of(5))
    assert every_change("whole", "cut.warc.gz", status=2) == every_change("cut.warc.gz", "whole", status=2) == []


def test_a_local_build_is_crawled_by_the_links_to_its_base(site):
    pages = {path: html.replace('href="/', 'href="https://shop.example/') for path, html in chain_of(3).items()}
    write("old", pages)
    assert every_change("old", *crawl_of(site, pages), "--base", "https://shop.example/", status=0) == []


def stub(target):
    return f'<meta name=robots content=noindex><META HTTP-EQUIV="Refresh" content="0; URL={target}">'


def messages(*arguments, status):
    found = causes(*arguments, "--profile", "schemaorg", "--fail-on", "lost", status=status)
    return {cause["message"].removesuffix(" on 1 page") for cause in found}


def page_of(thing):
    return script(thing | {"@id": "#it", "url": "?"})


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ({"a.html": stub("/b/"), "b/index.html": page_of(KETTLE)}, set()),
        ({"a.html": stub("c"), "c.html": stub("b.html"), "b.html": page_of(KETTLE)}, {"1 page gained"}),
        ({"a.html": stub("b.html"), "b.html": page_of(KETTLE | {"name": "Pot"})}, {"Product.name changed"}),
        ({"a.html": stub("b.html"), "b.html": page_of(without(KETTLE, "offers"))}, {"Product.offers lost"}),
        ({"a.html": stub("other.html")}, {"Product lost"}),
    ],
)
def test_a_page_is_compared_with_where_its_refresh_stub_leads(new, expected):
    other = {"other.html": page_of(KETTLE | {"name": "Mug"})}
    write("old", other | {"a.html": page_of(KETTLE)})
    write("new", other | new)
    status = int(any("lost" in each for each in expected))
    assert messages("old", "new", status=status) == {"1 page moved", *expected}
    assert messages("new", "new", status=0) == set()


@pytest.mark.parametrize("target", ["/nowhere", "https://elsewhere.example/b.html", "circle.html"])
def test_a_stub_that_leads_to_no_page_of_the_site_is_a_loss(target):
    write("old", {"a.html": script(KETTLE)})
    write("new", {"a.html": stub(target), "b.html": script(KETTLE), "circle.html": stub("a.html")})
    assert "Product lost" in messages("old", "new", status=1)


@pytest.mark.parametrize(
    ("answer", "expected", "status"),
    [("200 OK", {"1 page moved"}, 0), ("404 No", {"1 page lost"}, 1), ("503 Busy", set(), 2)],
)
def test_a_redirect_in_an_archive(answer, expected, status):
    write("old", {"index.html": "<p>", "a.html": script(KETTLE)})
    home = "https://shop.example/"
    moved = [(home + "a.html", "", {"Location": "/b"}, "301 Moved"), (home + "b", script(KETTLE), {}, answer)]
    Path("new.warc.gz").write_bytes(warc([(home, "<p>"), *moved]))
    assert messages("old", "new.warc.gz", status=status) == expected


@pytest.mark.parametrize("links", [["a.html"], ["b.html", "a.html"]])
def test_a_redirect_in_a_crawl_and_in_its_archive(site, links):
    home = "".join(f'<a href="/{link}">Go</a>' for link in links)
    write("old", {"index.html": home, "a.html": script(KETTLE)})
    pages = {"index.html": home, "a.html": response(status=301, Location="/b.html"), "b.html": script(KETTLE)}
    assert messages("old", *crawl_of(site, pages), "--keep-html", "new.warc.gz", status=0) == {"1 page moved"}
    [change] = every_change("old", "new.warc.gz", status=1)
    assert (change["kind"], change["old"], change["new"]) == ("moved", "/a.html", "/b.html")


def test_an_archived_server_error_is_named(site):
    write("old", {"index.html": "<p>", "a.html": script(KETTLE)})
    crawl_of(site, {"index.html": "<p>", "a.html": response("Later", status=503)})
    Path("urls.txt").write_text(f"{site.url}\n{site.url.rstrip('/')}/a.html\n")
    command("validate", "--urls", "urls.txt", "--no-cache", "--keep-html", "new.warc.gz", status=2)
    assert "the server gave an error" in command("diff", "old", "new.warc.gz", status=2).stderr


PLAIN = without(KETTLE, "offers")
STEP = {"@type": "HowToStep", "text": "Stir"}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (KETTLE | {"colour": "red"}, KETTLE | {"color": "red"}, {"Product.color changed"}),
        (KETTLE | {"color": "red"}, KETTLE | {"colour": "red"}, {"Product.color lost", "Product.colour gained"}),
        (
            KETTLE | {"http://xmlns.com/foaf/0.1/name": "Kettle"},
            KETTLE,
            {"Product.http://xmlns.com/foaf/0.1/name lost"},
        ),
        (KETTLE | {"colour": "red"}, KETTLE, {"Product.colour lost"}),
        (KETTLE | {"@type": "Prodcut"}, KETTLE, {"Prodcut.@type changed"}),
        (
            PLAIN | {"offer": OFFER},
            PLAIN | {"offers": without(OFFER, "price")},
            {"Product.offers changed", "Offer.price lost"},
        ),
        (PLAIN | {"@type": "Zzqx", "colour": "red"}, PLAIN | {"@type": "Zzqx"}, {"Zzqx.colour lost"}),
        (KETTLE | {"color": ["Crème", "CrÃ¨me"]}, KETTLE | {"color": "Crème"}, set()),
        (graph(product("CrÃ¨me", 1), KETTLE), graph(product("Crème", 1), KETTLE), {"Product.name changed"}),
        (graph(product("A &amp;amp; B", 1), KETTLE), graph(product("A & B", 1), KETTLE), {"Product.name changed"}),
        (graph(KETTLE, KETTLE), KETTLE, set()),
        (graph(KETTLE, PLAIN), KETTLE, set()),
        (KETTLE | {"offers": [OFFER, OFFER]}, KETTLE, set()),
        (graph(KETTLE, PLAIN), PLAIN, {"Product lost"}),
        (graph(product("A", 1), product("A", 2)), product("A", 1), {"Product lost"}),
        ({"@type": "HowTo", "step": [STEP, STEP]}, {"@type": "HowTo", "step": STEP}, {"HowTo.step lost"}),
    ],
)
def test_a_corrected_name_or_a_dropped_copy_is_no_loss_and_hides_none(old, new, expected):
    assert changes(old, new) == expected


def test_two_copies_that_our_fix_makes_one_are_no_loss():
    page = script({"@type": "Recipe", "name": "Cake &#8211; easy"}) + item(
        "Recipe", meta("name", "Cake &amp;#8211; easy")
    )
    write(".", {"a.html": page, "b.html": page})
    command("validate", "b.html", "--fix")
    assert Path("b.html").read_text() != page
    assert messages("a.html", "b.html", status=0) == set()


@pytest.mark.parametrize(
    ("ignore", "left"),
    [
        ("price", {"Product.image lost", "1 page lost"}),
        ("Offer,/gone/**", {"Product.image lost"}),
        ("Product.image, Offer.price, /gone", set()),
        ("Product.price,/a.html", {"Product.image lost", "Offer.price lost", "1 page lost"}),
    ],
)
def test_ignore_accepts_only_what_it_names(ignore, left):
    write("old", {"a.html": script(KETTLE), "gone/b.html": script(KETTLE)})
    write("new", {"a.html": script(without(KETTLE, "image") | {"offers": without(OFFER, "price")})})
    assert messages("old", "new", "--ignore", ignore, status=int(bool(left))) == left


def test_ignored_changes_are_counted_and_a_name_that_matches_none_is_told():
    write(".", {"a.html": script(KETTLE | {"color": "red"}), "b.html": script(KETTLE)})
    result = command("diff", "a.html", "b.html", "--ignore", "color", "--ignore", "colr", status=0)
    assert "1 change ignored" in result.stdout
    assert "--ignore colr matches no change" in result.stderr


def test_a_feature_is_lost_where_only_the_json_broke():
    write(".", {"a.html": script(KETTLE), "b.html": script(KETTLE).replace('"USD"', '"USD",')})
    assert "feature" in {change["what"] for change in every_change("a.html", "b.html", status=1)}


def test_a_feature_is_lost_where_only_an_attribute_without_a_statement_went():
    def crumb(position):
        link = (
            f'<a itemprop="item" itemscope itemtype="https://schema.org/Thing" href="https://shop.example/{position}">'
        )
        inside = f"{link}{meta('name', 'Pots')}</a>{meta('position', str(position))}"
        return item("ListItem", inside, 'itemprop="itemListElement"')

    page = item("BreadcrumbList", crumb(1) + crumb(2))
    write(".", {"a.html": page, "b.html": page.replace("href=", "data-href=")})
    assert [change["what"] for change in every_change("a.html", "b.html", status=1)] == ["feature"]


def test_diff_finds_the_same_features_ready_as_validate():
    validator, seen = Validator("rich-results"), set()
    for url, html in islice(real_pages(), 0, None, 20):
        record = record_of(md2rdf.extract(html, base=url))
        features = validator.validate(record).features
        assert validator.ready_features(record) == {feature.name for feature in features if feature.ready}
        seen |= {feature.ready for feature in features}
    assert seen == {True, False}
