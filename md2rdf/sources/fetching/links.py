"""Where a page leads."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

from md2rdf.core import iris
from md2rdf.core.credentials import without_credentials
from md2rdf.core.errors import LimitError, MarkupError, SourceError
from md2rdf.core.options import Options
from md2rdf.html.document import Document
from md2rdf.html.stated import REFRESH_TAG, refresh_reference
from md2rdf.html.tree import Element, Match
from md2rdf.pages.record import parse
from md2rdf.sources.fetching import addresses
from md2rdf.sources.source import Source

_LINKS = (
    Match("href", tag="a"),
    Match("href", tag="area"),
    Match("src", tag="frame"),
    Match("rel", "next", tag="link"),
    REFRESH_TAG,
)
# Not .js, .md or .json: /wiki/Node.js and /docs/package.json are often pages. Their Content-Type decides.
_FILE_SUFFIXES = tuple(
    """.7z .apk .atom .avi .avif .bmp .bz2 .css .csv .deb .dmg .doc .docx .epub .exe .flac .gif .gz .ico .ics .iso .jpeg
    .jpg .m4a .m4v .mkv .mov .mp3 .mp4 .mpeg .msi .odp .ods .odt .ogg .otf .pdf .png .ppt .pptx .rar .rpm .rss .svg .tar
    .tgz .tif .tiff .ttf .vcf .wasm .wav .webm .webp .whl .woff .woff2 .xls .xlsx .xz .zip .zst""".split()
)
_LONGEST_CACHED = 500


class Link(NamedTuple):
    url: str
    """Absolute, without fragment or credentials."""
    is_file: bool
    """Whether it plainly leads to something other than a page."""
    is_nofollow: bool


def document_of(source: Source, options: Options) -> Document | None:
    """The page's tree, without its data. None where it cannot be parsed, which reading the page reports."""
    try:
        return parse(source.html, source.url, replace(source.effective_options(options), canonical=False))
    except (SourceError, LimitError, MarkupError):
        return None


def links_in(document: Document) -> Iterator[Link]:
    """The http and https links, in page order."""
    base = document.urls.base
    root = iris.resolve("/", base)
    for element in document.tree.select(_LINKS):
        if not (reference := _reference(element)):
            continue
        reference = document.urls.with_encoded_query(reference)
        is_site_wide = reference.startswith(("/", "http://", "https://")) and len(reference) <= _LONGEST_CACHED
        if link := _cached_link(reference, root) if is_site_wide else _link(reference, base):
            is_nofollow = "nofollow" in (element.attr("rel") or "").lower().replace(",", " ").split()
            yield Link(link.url, link.is_file or element.attr("download") is not None, is_nofollow)


def _link(reference: str, base: str | None) -> Link | None:
    try:
        url = without_credentials(addresses.request_url(reference, base))
    except SourceError:  # mailto:, javascript: and what no browser could follow
        return None
    return Link(url, urlsplit(url).path.lower().endswith(_FILE_SUFFIXES), is_nofollow=False)


# Resolving a page's links costs more than parsing it, and a site's menus repeat most of them on every page.
_cached_link = lru_cache(maxsize=4096)(_link)


def _reference(element: Element) -> str | None:
    if element.tag == "meta":
        return refresh_reference(element.attr("content"))
    return element.attr("src" if element.tag == "frame" else "href")
