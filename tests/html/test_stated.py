"""What a page states about itself."""

import pytest

from md2rdf.core.options import PARSERS
from md2rdf.pages.options import checked_options
from md2rdf.pages.record import parse


def stated(html, url=None, parser="turbohtml"):
    return parse(html, url, checked_options(parser=parser)).stated


@pytest.mark.parametrize("parser", PARSERS)
def test_the_canonical_link_outranks_open_graph(parser):
    open_graph = '<meta property="og:url" content="https://a.example/og">'
    both = stated(open_graph + '<LINK REL="Canonical" href=" /k#top ">', "https://a.example/x", parser)
    assert (both.canonical, both.url) == ("https://a.example/k", "https://a.example/k")
    alone = stated(open_graph, None, parser)
    assert (alone.canonical, alone.url) == (None, "https://a.example/og")


def test_a_relative_link_without_a_base_gives_no_url():
    page = stated('<link rel="canonical" href="/">')
    assert (page.canonical, page.url) == (None, None)


@pytest.mark.parametrize(
    ("tags", "directives"),
    [
        ('<meta name="ROBOTS" content="NoIndex , follow">', {"noindex", "follow"}),
        ('<meta name="googlebot" content="none">', {"noindex", "nofollow"}),
        ('<meta name="robots" content="max-image-preview: none">', {"max-image-preview:none"}),
        ('<meta name="googlebot-news" content="noindex">', set()),
    ],
)
def test_robots_directives(tags, directives):
    assert stated(tags).robots == directives
