"""What Google asks beyond its tables, each beside the near misses that must stay quiet."""

import pytest

import md2rdf
from tests.support import BASE, codes, item, meta, script
from tests.validation.pages import report


def found(code, html, base=BASE):
    page = md2rdf.extract(html, base)
    assert code not in codes(md2rdf.validate(page))
    return [each for each in md2rdf.validate(page, "rich-results").findings if each.code == code]


def verdicts(html, feature):
    features = report(html, "rich-results").features
    return [verdict.ready for each in features if each.name == feature for verdict in each.verdicts]


def listing(kind, *entries):
    numbered = [{"@type": "ListItem", "position": at, "name": "A", **each} for at, each in enumerate(entries, 1)]
    return script({"@type": kind, "itemListElement": numbered})


@pytest.mark.parametrize("base", [BASE, None])
@pytest.mark.parametrize(
    ("address", "count"),
    [
        ("/docs/", 1),
        ("docs/a.html", 1),
        ("Our docs", 0),
        ({"@id": "/docs/"}, 1),
        ({"@id": "../docs/", "name": "Docs"}, 1),
        ({"@id": "//shop.example/docs/", "name": "Docs"}, 1),
        ("https://shop.example/docs/", 0),
        ({"@id": "https://shop.example/docs/", "name": "Docs"}, 0),
    ],
)
def test_a_relative_breadcrumb(address, count, base):
    html = listing("BreadcrumbList", {"item": address})
    for spelling in (html, html.replace("/docs/", r"\/docs\/")):
        assert [each.fixable for each in found("relative-breadcrumb", spelling, base)] == [False] * count
    assert not found("relative-breadcrumb", listing("ItemList", {"item": address}), base)


def test_a_breadcrumbs_link_may_be_relative():
    entry = item("ListItem", '<a itemprop="item" href="/docs/">Docs</a>', "itemprop=itemListElement")
    assert not found("relative-breadcrumb", item("BreadcrumbList", entry))


@pytest.mark.parametrize(
    ("author", "language", "expected"),
    [
        ("By Writer A", "en", [("Writer A", True)]),
        ({"@type": "Person", "name": "Posted by: Writer A"}, "en", [("Writer A", True)]),
        ({"name": "BY Writer A, Garden Editor"}, "en", [(None, False)]),
        ("By Writer A and Writer B", "en", [(None, False)]),
        ("Von Autorin A", "de", [("Autorin A", False)]),
        ("Von Writer A", "en", []),
        ("Von Autorin", "de", []),
        ("Byron Writer", "en", []),
        ("Baked by Nature", "en", []),
        ({"@type": "Organization", "name": "By Nature"}, "en", []),
    ],
)
def test_a_byline_as_a_name(author, language, expected):
    html = f'<html lang="{language}">' + script({"@type": "Article", "name": "By the sea", "author": author})
    assert [(each.suggestion, each.fixable) for each in found("byline-as-name", html)] == expected


def test_a_byline_that_visitors_read_is_not_fixed():
    [finding] = found("byline-as-name", item("Article", '<p itemprop="author">By Writer A</p>'))
    assert (finding.suggestion, finding.fixable) == ("Writer A", False)


@pytest.mark.parametrize(
    ("url", "wrong_as"),
    [
        ("https://tube.example/watch?list=1&v=abc", ["contentUrl", "embedUrl"]),
        ("https://youtu.be/abc", ["contentUrl", "embedUrl"]),
        ("https://vimeo.com/123", ["contentUrl", "embedUrl"]),
        (BASE, ["contentUrl", "embedUrl"]),
        ("https://tube.example/embed/abc", ["contentUrl"]),
        ("https://player.vimeo.com/video/123", ["contentUrl"]),
        ("https://tube.example/embed/abc.mp4?t=1", []),
        ("https://media.example/stream/123", []),
        (BASE + "?embed=1", ["contentUrl"]),
    ],
)
def test_a_page_as_a_video(url, wrong_as):
    urls = {"contentUrl": url, "embedUrl": url}
    assert [each.property for each in found("page-as-video", script({"@type": "VideoObject", **urls}))] == wrong_as
    assert not found("page-as-video", script({"@type": "AudioObject", **urls}))


def test_several_names_are_one_finding():
    names = "\n".join(meta("name", each) for each in ("Kettle", "Toaster", "Teapot", "Toaster"))
    [finding] = found("several-names", item("Product", names))
    assert (finding.line, finding.value, finding.related[0].span.line) == (2, "Toaster", 1)
    assert "3 names" in finding.message


@pytest.mark.parametrize(
    "html",
    [
        item("Product", meta("name", "Kettle") + meta("name", "Steel kettle, 1 l") + meta("name", "")),
        item("Product", meta("name", "Kettle") + item("Brand", meta("name", "Brewell"), "itemprop=brand")),
        item("Product", meta("name", "Kettle") + '<b itemprop="name" lang="de">Wasserkocher</b>'),
        "".join(script({"@type": "Product", "@id": "#a", "name": name}) for name in ("Kettle", "Toaster")),
    ],
)
def test_one_name_in_several_forms(html):
    assert not found("several-names", html)


@pytest.mark.parametrize(
    ("name", "value", "count"),
    [
        ("creator", {"name": "Writer A"}, 1),
        ("creator", "Writer A", 1),
        ("creator", {"@type": "Person", "name": "Writer A"}, 0),
        ("funder", {"@type": "ResearchOrganization", "name": "Coast Lab"}, 0),
        ("license", "CC-BY-4.0", 1),
        ("license", {"name": "Our own"}, 1),
        ("license", "https://licences.example/by/4.0", 0),
        ("license", {"@type": "CreativeWork", "name": "Our own"}, 0),
    ],
)
def test_a_datasets_creator_and_licence(name, value, count):
    html = script({"@type": "Dataset", "name": "Tides", "description": "Water levels. " * 5, name: value})
    assert [each.property for each in found("unusable-recommended", html)] == [name] * count
    assert verdicts(html, "Dataset") == [True]


def test_an_article_with_nothing_to_show_is_not_ready():
    empty, titled = item("Article", meta("articleBody", "Frost")), item("BlogPosting", meta("headline", "Frost"))
    assert verdicts(item("Article"), "Article") == verdicts(empty, "Article") == [False]
    assert report(empty, "rich-results").conforms
    assert verdicts(titled, "Article") == verdicts(empty + titled, "Article") == [True]


@pytest.mark.parametrize(
    ("urls", "is_carousel"),
    [
        (["#tips", "#storing"], False),
        ([BASE, BASE + "#storing"], False),
        (["https://live.example/a#tips", "https://live.example/a#storing"], False),
        (["https://food.example/a#recipe", "https://food.example/b#recipe"], True),
    ],
)
def test_a_table_of_contents_is_no_carousel(urls, is_carousel):
    assert verdicts(listing("ItemList", *({"url": url} for url in urls)), "Carousel") == [True] * is_carousel


def test_a_carousel_on_one_page_has_anchors_too():
    recipes = [{"@type": "Recipe", "name": each, "image": "/a.jpg", "url": f"{BASE}#{each}"} for each in "ab"]
    assert verdicts(listing("ItemList", *({"item": each} for each in recipes)), "Carousel") == [True]


def test_a_coordinate_out_of_range_is_one_warning():
    geo = {"@type": "GeoCoordinates", "latitude": 103.85211, "longitude": 1.29027}
    findings = report(script({"@type": "Store", "name": "A", "address": "Quay 1", "geo": geo}), "rich-results").findings
    assert [each.code for each in findings if each.property == "latitude"] == ["bad-coordinates"]
