import pytest

from md2rdf.core.page_urls import is_same_page, page_key, path_key, site_key

PAGE = "https://shop.example/tea/café"


@pytest.mark.parametrize(
    "url",
    [
        "https://shop.example/tea/café/",
        "https://shop.example/tea/café/index.html",
        "https://shop.example/tea/café/index.php#top",
        "http://www.SHOP.example:80/tea/caf%C3%A9",
        "https://me:secret@shop.example.:443/tea/cafe\u0301?",
        "//shop.example/tea/café/?utm_source=feed&gclid=1",
    ],
)
def test_spellings_of_one_page(url):
    assert is_same_page(url, PAGE)


@pytest.mark.parametrize(
    "url",
    [
        "https://shop.example/tea/Café",
        "https://shop.example/tea/café?page=2",
        "https://shop.example/tea/café?gclid_like=2",
        "https://shop.example/tea/café/reindex.html",
        "https://shop.example:8080/tea/café",
        "https://de.shop.example/tea/café",
        "/tea/café",
    ],
)
def test_other_pages(url):
    assert not is_same_page(url, PAGE)


def test_escapes_in_another_encoding_stay_distinct():
    assert not is_same_page("https://shop.example/?q=%E0", "https://shop.example/?q=%E1")


def test_the_parts_of_a_key():
    url = "https://www.shop.example/a/index.html?utm_medium=x&size=m#top"
    assert (site_key(url), path_key(url), page_key(url)) == ("shop.example", "/a?size=m", "shop.example/a?size=m")
    assert (site_key("/a/"), path_key("/a/"), path_key("https://shop.example/")) == (None, "/a", "")
    assert page_key("urn:isbn:1") != page_key("urn:isbn:2")
