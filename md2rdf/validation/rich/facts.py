"""What SHACL Core cannot work out, such as which entry of a list is the last. These state facts, and judge nothing."""

import re
from decimal import Decimal
from html import unescape

from md2rdf.html.locations import Part
from md2rdf.html.source import SourceText
from md2rdf.rdf.terms import XSD_DECIMAL, Literal, Statement, Term
from md2rdf.validation.rich.names import FACT, PRESENTED
from md2rdf.validation.rich.reading import Reading

_SHARE = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9})?) *(?:%|/ *([0-9]{1,9}(?:\.[0-9]{1,9})?))")
_HOST = re.compile(r"(?:https?:)?//(?:www\.)?([^/?#:]+)(?::[0-9]*)?(.*)", re.IGNORECASE | re.DOTALL)


def add_facts(reading: Reading, source: SourceText | None) -> None:
    for node in reading.links:
        for rating, statement in reading.values(node, "ratingValue").items():
            if share := _SHARE.fullmatch(text_of(rating)):
                whole = Decimal(share[2] or 100)
                part = Literal(format(Decimal(share[1]) / whole, "f"), XSD_DECIMAL) if whole else rating
                _add(reading, node, "share", part, statement)
        if isinstance(node, str):
            _add(reading, node, "id", Literal(node), None)
        if reading.is_kind(node, "ItemList"):
            _add_entries(reading, node, source)
        if reading.is_kind(node, "Organization") and _owns_site(reading, node):
            reading.mark(node, FACT + "ownsSite")
    presented = [node for node, links in reading.links.items() if PRESENTED in links and reading.types[node]]
    if all(reading.is_kind(node, "ImageObject") for node in presented):
        for node in presented:
            reading.mark(node, FACT + "amongImagesAlone")


def text_of(term: Term) -> str:
    return term.text if isinstance(term, Literal) else str(term)


def _add(reading: Reading, node: Term, fact: str, value: Term, statement: Statement | None) -> None:
    reading.links[node][FACT + fact] = {value: statement}


def _add_entries(reading: Reading, node: Term, source: SourceText | None) -> None:
    entries = [entry for entry in reading.values(node, "itemListElement") if entry in reading.links]
    positions = {entry: number for entry in entries if (number := _position(reading, entry)) is not None}
    if len(positions) == len(entries):
        entries.sort(key=positions.__getitem__)
    for entry in entries[:1]:
        reading.mark(entry, FACT + "first")
    for entry in entries[:-1]:
        reading.mark(entry, FACT + "followed")
    seen: set[Decimal | str] = set()
    site = None
    for entry in entries:
        if entry in positions:
            if positions[entry] in seen:
                _add(reading, entry, "repeatedPosition", *next(iter(reading.values(entry, "position").items())))
            seen.add(positions[entry])
        item, link = next(iter(reading.values(entry, "item").items()), (entry, None))
        if link:
            _add(reading, entry, "address", _href(link, source) or _relative_id(reading, item) or item, link)
        if urls := reading.values(entry, "url") or reading.values(item, "url"):
            url, statement = next(iter(urls.items()))
            if text_of(url) in seen:
                _add(reading, entry, "repeatedUrl", url, statement)
            seen.add(text_of(url))
            if found := _HOST.fullmatch(text_of(url)):
                host = "." + found[1].lower()
                site = site or host
                if not _is_same_site(host, site):
                    _add(reading, entry, "urlOnAnotherSite", url, statement)


def _position(reading: Reading, entry: Term) -> Decimal | None:
    value = next(iter(reading.values(entry, "position")), None)
    return Decimal(value.text) if isinstance(value, Literal) and value.datatype == XSD_DECIMAL else None


def _is_same_site(host: str, other: str) -> bool:
    """Without a list of public suffixes, hosts that end in the same two labels pass for one site."""
    return host.split(".")[-2:] == other.split(".")[-2:]


def _href(link: Statement, source: SourceText | None) -> Literal | None:
    """Google takes the href of `<a itemprop="item" itemscope>` for the item's address, though Microdata does not."""
    if not source or not isinstance(link.object, int) or link.origin.syntax != "microdata" or link.address is None:
        return None
    extent = Part("href").extent(link.address, source)
    href = unescape(source.text[extent.start : extent.end]) if extent else ""
    return _as_url(href) if href else None


def _relative_id(reading: Reading, item: Term) -> Literal | None:
    """An id with no known base will be an address once the page is served."""
    written = None if isinstance(item, Literal) else reading.graph.relative_ids.get(item)
    return None if written is None else _as_url(written)


def _as_url(reference: str) -> Literal:
    return Literal(reference if "/" in reference or ":" in reference else "./" + reference)


def _owns_site(reading: Reading, node: Term) -> bool:
    """Whether an organization gives the home page of this very site as its own."""
    page = _HOST.fullmatch(reading.graph.own_iri)
    urls = [_HOST.fullmatch(text_of(url)) for url in reading.values(node, "url")]
    return page is not None and any(url and url[1].lower() == page[1].lower() and url[2] in ("", "/") for url in urls)
