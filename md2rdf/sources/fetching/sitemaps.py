"""The pages that a sitemap lists: https://www.sitemaps.org/protocol.html"""

from collections.abc import Iterator
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from md2rdf.core.errors import Error, SourceError
from md2rdf.core.limits import Limits
from md2rdf.sources import bodies
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import Target
from md2rdf.sources.fetching.client import Request
from md2rdf.sources.fetching.fetcher import Fetcher, check_status
from md2rdf.sources.files import GZIP_MAGIC
from md2rdf.sources.source import Failure

_LIMITS = Limits(input_size=52_428_800)  # the protocol's own
_DEEPEST_INDEX = 3


class Listing(NamedTuple):
    pages: list[str]
    sitemaps: list[str]


def parse_sitemap(data: bytes) -> Listing:
    """XML, or one URL a line; either may be gzipped."""
    if data.startswith(GZIP_MAGIC):
        data = bodies.decoded(data, "gzip", _LIMITS)
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if data.startswith(b"http"):
        return Listing(data.decode("utf-8", "replace").split(), [])
    listing = Listing([], [])
    open_tags: list[str] = []
    text: list[str] = []

    def start(tag: str, attributes: object) -> None:
        open_tags.append(tag.rpartition(":")[2])
        text.clear()
        if open_tags[0] not in ("urlset", "sitemapindex"):
            refuse()

    def end(tag: str) -> None:
        if len(open_tags) == 3 and open_tags[2] == "loc" and (url := "".join(text).strip()):
            (listing.pages if open_tags[0] == "urlset" else listing.sitemaps).append(url)
        open_tags.pop()

    def refuse(*details: object) -> NoReturn:
        raise SourceError("not a sitemap: expected <urlset>, <sitemapindex> or a list of URLs, with no entities")

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text.append
    parser.EntityDeclHandler = refuse
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise SourceError(f"not a well-formed sitemap: {error}") from error
    return listing


def sitemap_targets(url: str, fetcher: Fetcher) -> Iterator[Target | Failure]:
    seen: set[str] = set()

    def entries(sitemap: Target, depth: int) -> Iterator[Target | Failure]:
        try:
            if depth > _DEEPEST_INDEX:
                raise SourceError(f"sitemap indexes are nested more than {_DEEPEST_INDEX} deep")
            response = fetcher.get(sitemap, Request(_LIMITS))
            check_status(response)
            listing = parse_sitemap(response.body(_LIMITS))
            if not any(listing) and not depth:
                raise SourceError("the sitemap lists nothing")
        except Error as error:
            yield Failure(sitemap.url, error)
            return
        for written in (*listing.pages, *listing.sitemaps):
            try:
                target = Target(
                    addresses.canonical(written, response.url), response.from_public, sitemap.trusted_origin
                )
            except Error as error:
                yield Failure(sitemap.url, error)
                continue
            if target.url not in seen:
                seen.add(target.url)
                yield from entries(target, depth + 1) if listing.sitemaps else [target]

    try:
        first = addresses.typed_by_user(url)
    except Error as error:
        yield Failure(url, error)
        return
    seen.add(first.url)
    yield from entries(first, 0)
