"""What SHACL Core cannot work out, such as which entry of a list is the last. The shapes hold the rules."""

from decimal import Decimal
from html import unescape

from md2rdf.core.page_urls import page_key, site_key
from md2rdf.html.locations import Part
from md2rdf.html.source import SourceText
from md2rdf.rdf.terms import Literal, Statement, Term, term_text
from md2rdf.things.view import PageView
from md2rdf.validation.names import FACT, PRESENTED
from md2rdf.validation.rich.data import FeatureGraph
from md2rdf.validation.rich.presented import mark_presented, unmark_empty_articles
from md2rdf.values import numbers
from md2rdf.values.python import python_value


def data_graph(view: PageView, source: SourceText | None) -> FeatureGraph:
    """The graph that the rich-results shapes are run on."""
    data = FeatureGraph(view)
    mark_presented(data)
    unmark_empty_articles(data)
    _add_facts(data, source)
    return data


def _add_facts(data: FeatureGraph, source: SourceText | None) -> None:
    for node in data.links:
        for rating, statement in data.values(node, "ratingValue").items():
            if share := numbers.share(term_text(rating)):
                _add(data, node, "share", share, statement)
        if isinstance(node, str):
            _add(data, node, "id", Literal(node), None)
        if data.is_kind(node, "ItemList"):
            _add_entries(data, node, source)
            if _is_table_of_contents(data, node):
                data.mark(node, FACT + "tableOfContents")
        if data.is_kind(node, "Organization") and _owns_site(data, node):
            data.mark(node, FACT + "ownsSite")
    presented = [node for node, links in data.links.items() if PRESENTED in links and data.types[node]]
    if all(data.is_kind(node, "ImageObject") for node in presented):
        for node in presented:
            data.mark(node, FACT + "amongImagesAlone")


def _add(data: FeatureGraph, node: Term, fact: str, value: Term, statement: Statement | None) -> None:
    data.links[node][FACT + fact] = {value: statement}


def _add_entries(data: FeatureGraph, node: Term, source: SourceText | None) -> None:
    entries = [entry for entry in data.values(node, "itemListElement") if entry in data.links]
    positions = {entry: number for entry in entries if (number := _position(data, entry)) is not None}
    if len(positions) == len(entries):
        entries.sort(key=positions.__getitem__)
    for entry in entries[:1]:
        data.mark(entry, FACT + "first")
    for entry in entries[:-1]:
        data.mark(entry, FACT + "followed")
    seen: set[Decimal | str] = set()
    site = None
    for entry in entries:
        if entry in positions:
            if positions[entry] in seen:
                _add(data, entry, "repeatedPosition", *next(iter(data.values(entry, "position").items())))
            seen.add(positions[entry])
        item, link = next(iter(data.values(entry, "item").items()), (entry, None))
        if link:
            _add(data, entry, "address", _href(link, source) or _relative_id(data, item) or item, link)
        if urls := data.values(entry, "url") or data.values(item, "url"):
            url, statement = next(iter(urls.items()))
            if term_text(url) in seen:
                _add(data, entry, "repeatedUrl", url, statement)
            seen.add(term_text(url))
            if host := site_key(term_text(url)):
                site = site or host
                if not _is_same_site(host, site):
                    _add(data, entry, "urlOnAnotherSite", url, statement)


def _is_table_of_contents(data: FeatureGraph, node: Term) -> bool:
    """A carousel on one page has anchors too, but each of its entries holds an item."""
    entries = data.values(node, "itemListElement")
    if any(data.values(entry, "item") for entry in entries):
        return False
    urls = [term_text(url) for entry in entries for url in data.values(entry, "url")]
    own = data.view.graph.own_iri
    pages = {page_key(own if url.startswith("#") else url) for url in urls}
    return len(pages) == 1 and any("#" in url for url in urls) and (len(urls) > 1 or pages == {page_key(own)})


def _position(data: FeatureGraph, entry: Term) -> Decimal | None:
    value = next(iter(data.values(entry, "position")), None)
    number = python_value(value) if isinstance(value, Literal) else None
    return number if isinstance(number, Decimal) else None


def _is_same_site(host: str, other: str) -> bool:
    """Without a list of public suffixes, hosts that end in the same two labels pass for one site."""
    return host.partition(":")[0].split(".")[-2:] == other.partition(":")[0].split(".")[-2:]


def _href(link: Statement, source: SourceText | None) -> Literal | None:
    """Google takes the href of `<a itemprop="item" itemscope>` for the item's address, though Microdata does not."""
    if not source or not isinstance(link.object, int) or link.origin.syntax != "microdata" or link.address is None:
        return None
    extent = Part("href").extent(link.address, source)
    href = unescape(source.text[extent.start : extent.end]) if extent else ""
    return _as_url(href) if href else None


def _relative_id(data: FeatureGraph, item: Term) -> Literal | None:
    """An id with no known base will be an address once the page is served."""
    written = None if isinstance(item, Literal) else data.view.graph.relative_ids.get(item)
    return None if written is None else _as_url(written)


def _as_url(reference: str) -> Literal:
    return Literal(reference if "/" in reference or ":" in reference else "./" + reference)


def _owns_site(data: FeatureGraph, node: Term) -> bool:
    """Whether an organization gives the home page of this very site as its own."""
    site = site_key(data.view.graph.own_iri)
    return site is not None and any(page_key(term_text(url)) == site for url in data.values(node, "url"))
