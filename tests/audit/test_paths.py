from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from md2rdf.audit.globs import Globs, shared_pattern
from md2rdf.audit.paths import PagePath, PagePaths
from tests.audit.shop import write


@pytest.mark.parametrize(
    ("pattern", "path", "matches"),
    [
        ("products/**", "products/a/b.html", True),
        ("products/**", "old/products/a.html", False),
        ("products/*", "products/a/b.html", False),
        ("**/draft-?.html", "draft-1.html", True),
        ("**/draft-?.html", "a/b/draft-1.html", True),
        ("/drafts", "drafts/a.html", True),
        ("drafts/", "drafts/a.html", True),
        ("drafts", "drafts-old/a.html", False),
        ("./a+(b).html", "a+(b).html", True),
        ("e\u0301/**", "é/a.html", True),
        ("[id].html", "[id].html", True),
        ("**.html", "a/b.html", True),
        ("products/**", "products", False),
        ("*a" * 30 + "b", "a" * 99, False),
        ("**/a/" * 30 + "b", "a/" * 99, False),
        ("index.html", "", True),
        ("/", "index.html", True),
        ("/", "a.html", False),
        ("products/*/", "products/a/index.html", True),
        ("products/*/index.html", "products/a/", True),
    ],
)
def test_globs(pattern, path, matches):
    assert Globs([pattern]).match(PagePath("", path)) is matches


def test_a_file_and_the_url_that_serves_it_have_one_key():
    write("public", {"é a/index.html": ""})
    paths = PagePaths(["public"])
    names = [
        "public/é a/index.html",
        "public/e\u0301 a/index.html.gz",
        "https://me:secret@shop.example/%C3%A9%20a/#top",
    ]
    assert {paths.of(name).key for name in names} == {"/é a/"}
    assert paths.of(names[2]).site == "shop.example"
    assert paths.of("https://shop.example/item?id=7").key == "/item?id=7"


def test_files_from_elsewhere_keep_what_tells_them_apart(tmp_path):
    names = [str(tmp_path.parent / "other" / folder / "page.html") for folder in "ab"]
    assert [PagePaths(names).of(name).path for name in names] == ["a/page.html", "b/page.html"]


def pattern_of(paths):
    return reduce(shared_pattern, [PagePath("", path) for path in paths], None)


@pytest.mark.parametrize(
    ("paths", "pattern"),
    [
        (["p/1.html", "p/2.html"], "p/*.html"),
        (["p/1/index.html", "p/2/"], "p/*/"),
        (["en/p/1", "de/p/2"], "*/p/*"),
        (["p/1.html", "p/a/2.html", "p/3.html"], "p/**"),
        (["p/1.html", "about.html"], "**"),
    ],
)
def test_the_shared_pattern(paths, pattern):
    assert pattern_of(paths) == pattern


FOLDERS = st.lists(st.sampled_from(["a/", "b/"]), max_size=3).map("".join)
PATHS = st.tuples(FOLDERS, st.sampled_from(["a", "a.html", "b.html", "index.html"])).map("".join)


@given(st.lists(PATHS, min_size=1, max_size=5))
def test_the_shared_pattern_matches_each_of_its_pages(paths):
    assert all(Globs(["/" + pattern_of(paths)]).match(PagePath("", path)) for path in paths)
