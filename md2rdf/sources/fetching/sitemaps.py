"""The pages that a sitemap lists: https://www.sitemaps.org/protocol.html"""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple, NoReturn
from urllib.parse import urljoin
from xml.parsers import expat

from md2rdf.core.encodings import decoded
from md2rdf.core.errors import Error, SourceError
from md2rdf.core.limits import Limits
from md2rdf.sources import bodies
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import Target
from md2rdf.sources.fetching.fetcher import Fetcher, check_status
from md2rdf.sources.fetching.local_builds import BuildFinder
from md2rdf.sources.fetching.messages import Request
from md2rdf.sources.source import Failure

_LIMITS = Limits(input_size=52_428_800)  # the limit that the sitemap protocol sets
_DEEPEST_INDEX = 3
_ATOM_PAGES = "feed/entry/link"
_PAGES = ("urlset/url/loc", "rss/channel/item/link", "RDF/item/link", _ATOM_PAGES)
_SITEMAPS = "sitemapindex/sitemap/loc"
_ROOTS = {path.partition("/")[0] for path in (*_PAGES, _SITEMAPS)}


class SitemapEntries(NamedTuple):
    pages: list[str]
    sitemaps: list[str]


class _Element(NamedTuple):
    name: str
    attributes: dict[str, str]


def parse_sitemap(data: bytes) -> SitemapEntries:
    """XML, an RSS or Atom feed, or one URL a line; any may be gzipped."""
    data = bodies.gunzipped(data, _LIMITS)
    text = decoded(data, "utf-8").lstrip()
    if text[:4].lower() == "http":
        return SitemapEntries(text.split(), [])
    # A byte-order mark outranks the XML declaration. Without one, the parser reads the declared encoding itself.
    return _parse_xml(data.lstrip() if data.lstrip().startswith(b"<") else text)


def _parse_xml(data: bytes | str) -> SitemapEntries:
    found = SitemapEntries([], [])
    open_elements: list[_Element] = []
    text: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        open_elements.append(_Element(tag.rpartition(":")[2], attributes))
        text.clear()
        if open_elements[0].name not in _ROOTS:
            refuse()

    def end(tag: str) -> None:
        path = "/".join(each.name for each in open_elements[:5])
        url = _feed_link(open_elements) if path == _ATOM_PAGES else "".join(text).strip()
        if url and path in _PAGES:
            found.pages.append(url)
        elif url and path == _SITEMAPS:
            found.sitemaps.append(url)
        open_elements.pop()

    def refuse(*details: object) -> NoReturn:
        raise SourceError(
            "not a sitemap: expected <urlset>, <sitemapindex>, an RSS or Atom feed or a list of URLs, with no entities"
        )

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text.append
    parser.EntityDeclHandler = refuse
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise SourceError(f"not a well-formed sitemap: {error}") from error
    return found


def _feed_link(path: list[_Element]) -> str | None:
    """An Atom entry's own page, and not its comments, its attachments or another format of it."""
    link = path[-1].attributes
    if link.get("rel", "alternate") != "alternate" or "html" not in link.get("type", "text/html"):
        return None
    references = [each.attributes.get("xml:base", "").strip() for each in path]
    return reduce(urljoin, [*references, link["href"].strip()]) if "href" in link else None


def sitemap_targets(
    url: str, fetcher: Fetcher, builds: BuildFinder, *, routes: bool = False
) -> Iterator[Target | Failure]:
    """With `routes`, entries that differ only in a `#/route` are different pages."""
    seen: set[str] = set()

    def entries(sitemap: Target, depth: int) -> Iterator[Target | Failure]:
        try:
            if depth > _DEEPEST_INDEX:
                raise SourceError(f"sitemap indexes are nested more than {_DEEPEST_INDEX} deep")
            response = fetcher.get_interruptibly(sitemap, Request(_LIMITS))
            check_status(response)
            found = parse_sitemap(response.body(_LIMITS))
            if not any(found) and not depth:
                raise SourceError("the sitemap lists nothing")
        except Error as error:
            yield Failure(sitemap.url, error)
            return
        listed, build = [*found.pages, *found.sitemaps], sitemap.build
        if not depth:  # --base is applied again, since the sitemap may have redirected
            build = builds.with_base(response.target).build
        build = build or builds.listed_by(response, listed)
        for written in listed:
            try:
                url, fragment = addresses.request_url(written, response.url), addresses.fragment(written)
                target = Target(url, response.from_public, sitemap.trusted_origin, fragment, build).on_local_build()
            except Error as error:
                yield Failure(sitemap.url, error)
                continue
            identity = target.url + target.route if routes else target.url
            if identity not in seen:
                seen.add(identity)
                yield from entries(target, depth + 1) if found.sitemaps else [target]

    try:
        first = addresses.typed_by_user(url)
    except Error as error:
        yield Failure(url, error)
        return
    seen.add(first.url)
    yield from entries(builds.with_base(first), 0)
