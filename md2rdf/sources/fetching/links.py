"""Where a page leads."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import urlsplit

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


class Link(NamedTuple):
    url: str
    """Absolute, without fragment or credentials."""
    is_file: bool
    """Whether it plainly leads to something other than a page."""
    is_nofollow: bool


def document_of(source: Source, options: Options) -> Document | None:
    """The page's tree, without its data. None where it cannot be parsed, which reading the page reports."""
    try:
        return parse(source.html, source.url, replace(source.reading(options), places=False, canonical=False))
    except (SourceError, LimitError, MarkupError):
        return None


def links_in(document: Document) -> Iterator[Link]:
    """The http and https links, in page order."""
    for element in document.tree.select(_LINKS):
        if reference := _reference(element):
            with suppress(SourceError):  # mailto:, javascript: and what no browser could follow
                reference = document.urls.with_encoded_query(reference)
                url = without_credentials(addresses.canonical(reference, document.urls.base))
                is_file = urlsplit(url).path.lower().endswith(_FILE_SUFFIXES) or element.attr("download") is not None
                yield Link(url, is_file, "nofollow" in (element.attr("rel") or "").lower().replace(",", " ").split())


def _reference(element: Element) -> str | None:
    if element.tag == "meta":
        return refresh_reference(element.attr("content"))
    return element.attr("src" if element.tag == "frame" else "href")
