"""Valid markup that earns no rich result, because its date has passed or its page is not in the search index."""

import re
from collections.abc import Container, Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

from md2rdf.core import iris
from md2rdf.core.findings import Rule
from md2rdf.core.page_urls import is_same_page, path_key
from md2rdf.core.rules.examples import json_ld
from md2rdf.core.wording import counted, quote
from md2rdf.html.diagnostics import Diagnostic, Related
from md2rdf.html.locations import Location
from md2rdf.html.stated import robots_directives
from md2rdf.rdf.terms import RDF_TYPE, Node
from md2rdf.things.main_entity_evidence import likeness_of, words_of
from md2rdf.things.names import with_supertypes
from md2rdf.validation.profiles import ONLY_RICH_RESULTS, RICH_RESULTS
from md2rdf.validation.rules.checks import page_check, site_check, statement_check
from md2rdf.validation.rules.context import PageContext, StatementContext, value_text
from md2rdf.validation.rules.site import Place, PlacedFinding, Site
from md2rdf.validation.schemaorg.items import DataItem
from md2rdf.values import dates
from md2rdf.vocab.context import SCHEMA


def _kettle(more: str) -> str:
    offer = f'"offers": {{"@type": "Offer", "price": "39.90", "priceCurrency": "USD"{more}}}'
    return json_ld(f'"@type": "Product", "name": "Kettle", "image": "/kettle.jpg",\n {offer}')


EXPIRED = Rule(
    "expired",
    "warning",
    "The last day of a price, an offer or a job has passed, so Google may no longer show it.",
    wrong=_kettle(', "priceValidUntil": "2020-12-31"'),
    right=_kettle(""),
    options=f"{ONLY_RICH_RESULTS} Today is --today, else the day on which an archive captured the "
    "page, else the clock's.",
)
NOT_INDEXABLE = Rule(
    "not-indexable",
    "warning",
    "A product, recipe, article or the like is on a page that stays out of the search index, so it gets no rich "
    "result. The page is noindex, by a meta tag or an X-Robots-Tag header, or its canonical link names an unrelated "
    "page. A site that is noindex throughout gets one finding.",
    wrong='<meta name="robots" content="noindex">\n' + _kettle(""),
    right=_kettle(""),
    options=ONLY_RICH_RESULTS,
)

# The first of these that a page has is what it would be found for.
_SOUGHT_TYPES = ("Recipe", "JobPosting", "Event", "Product", "Course", "SoftwareApplication", "Dataset", "Article")
_LISTING = ("itemListElement", "item", "blogPost")
_SUFFIX = re.compile(r"\.[a-z]{3,4}\Z")
_OTHER_VIEW = re.compile(r"/(?:amp|print|(?:comment-)?page[-/][0-9]+|reviews)\Z")
# Plug-ins call every page an Article, even those that nobody should find.
_PRIVATE_PAGE = re.compile(
    r"(?:^|/)(?:cart|basket|checkout|(?:my-)?account|log-?in|search|thank-?you|wishlist)(?:[/.]|$)"
)
_NOINDEX_HINT = "remove noindex if people should find the page"
_UNIX_EPOCH = 1970
_ALIKE = 0.5
_SHORTEST_ID = 4


@statement_check("priceValidUntil", "validThrough", "availabilityEnds")
def expired(end: StatementContext) -> Iterator[Diagnostic]:
    period = dates.period(end.text, timedelta()) if end.page.profile == RICH_RESULTS else None
    # A date that was never set is printed as 1970, and has its own finding.
    if not period or period[1].year <= _UNIX_EPOCH or period[1].date() >= end.page.today:
        return
    is_offer = end.item.is_a("Offer")
    if end.item.is_a("JobPosting"):
        what, hint = "job", "give the new closing date, or remove the markup of a job that is filled"
    elif (is_offer and not _is_for_an_event(end)) or (end.item.is_a("PriceSpecification") and _is_only_price(end)):
        what = "offer" if is_offer and end.name != "priceValidUntil" else "price"
        hint = f"give a later date, or leave it out if the {what} has no end"
    else:
        return
    yield end.about_value(EXPIRED, f"is before today, {end.page.today}, so Google may not show the {what}", hint=hint)


def _holders(item: DataItem, page: PageContext) -> list[DataItem]:
    return [holder for each in page.view.referrers.get(item.node, ()) if (holder := page.data.item(each.subject))]


def _is_for_an_event(end: StatementContext) -> bool:
    """An event's page stays up after its early tickets, or all of them, have ceased to be on sale."""
    return any(holder.is_a("Event") for holder in _holders(end.item, end.page))


def _is_only_price(end: StatementContext) -> bool:
    """A sale price that has ended does no harm beside the usual one."""
    return any(
        len(offer.properties.get(SCHEMA + "priceSpecification", ())) == 1
        and not (offer.texts("price") or offer.texts("priceValidUntil"))
        for offer in _holders(end.item, end.page)
    )


class _Noindex(NamedTuple):
    """A page that is noindex, and has a thing that people search for."""

    place: Place
    thing: Place
    kind: str
    source: str


class _PageIndexing(NamedTuple):
    """Whether a page that has data is noindex."""

    is_noindex: bool
    with_thing: _Noindex | None = None


@page_check()
def not_indexable(page: PageContext) -> Iterator[Diagnostic]:
    if page.profile != RICH_RESULTS or not (thing := _sought_thing(page)):
        return
    if noindex := noindex_of(page):
        if page.site_run and page.site_run.has_several_pages:
            return  # `not_indexable_site` reports it, once it knows whether the whole site is noindex
        source, location = noindex
        message, hint = _noindex_message(source, thing.type or ""), _NOINDEX_HINT
    elif canonical := _unrelated_canonical(page, thing.item):
        url, location = canonical
        message = f"the canonical link names another page, {quote(url)}, so this {thing.type} gets no rich result"
        hint = "give the page's own URL"
    else:
        return
    at_thing = thing.statement.location()
    related = (Related(at_thing, f"the {thing.type} is here"),) if location else ()
    yield Diagnostic(
        NOT_INDEXABLE, location or at_thing, message, type=thing.type, hint=hint, related=related, node=thing.item.node
    )


def _indexing_of(page: PageContext) -> Iterator[_PageIndexing]:
    if page.profile != RICH_RESULTS or not page.data.items:
        return
    noindex = noindex_of(page)
    if noindex and (thing := _sought_thing(page)):
        source, location = noindex
        at_thing = thing.statement.location()
        place = page.place(location or at_thing, thing.type)
        yield _PageIndexing(True, _Noindex(place, page.place(at_thing, thing.type), thing.type or "", source))
    else:
        yield _PageIndexing(bool(noindex))


@site_check(NOT_INDEXABLE, collect=_indexing_of)
def not_indexable_site(facts: Sequence[_PageIndexing], site: Site) -> Iterator[PlacedFinding]:
    pages = [fact.with_thing for fact in facts if fact.with_thing]
    if len(pages) > 1 and all(fact.is_noindex for fact in facts):
        count = counted(len(facts), "page")
        message = f"the whole site is noindex ({count} with data), so nothing on it gets a rich result"
        hint = "that is right for a staging site; make sure that the published one is indexed"
        related = [pages[1].place.related("this page is noindex too")]
        yield pages[0].place.finding(NOT_INDEXABLE, message, hint=hint, related=related)
        return
    for place, thing, kind, source in pages:
        related = [thing.related(f"the {kind} is here")] if thing != place else []
        yield place.finding(NOT_INDEXABLE, _noindex_message(source, kind), hint=_NOINDEX_HINT, related=related)


def _noindex_message(source: str, kind: str) -> str:
    return f"{source} says noindex, so this {kind} gets no rich result"


def _sought_thing(page: PageContext) -> StatementContext | None:
    """The type of the thing that people search for. None for a listing or a basket, which is noindex on purpose."""
    if page.record and _PRIVATE_PAGE.search(_path_of(page.record.url or "")):
        return None
    kinds = {kind for item in page.data.items.values() for kind in with_supertypes(item.types)}
    for kind in filter(kinds.__contains__, _SOUGHT_TYPES):
        items = {node: item for node, item in page.data.items.items() if item.is_a(kind)}
        if own := [item for item in items.values() if RDF_TYPE in item.properties and not _is_part(item, items, page)]:
            names = {words_of(name) for item in own for name in (item.texts("name") or item.texts("headline"))[:1]}
            return StatementContext(page, own[0], RDF_TYPE, own[0].properties[RDF_TYPE][0]) if len(names) == 1 else None
    return None


def _is_part(item: DataItem, of_its_kind: Container[Node], page: PageContext) -> bool:
    """Whether it is an entry in a list, or a variant or a related product."""
    for each in page.view.referrers.get(item.node, ()):
        name = iris.local_name(each.predicate)
        if name in _LISTING or (each.subject in of_its_kind and each.subject != item.node and name != "isVariantOf"):
            return True
    return False


def noindex_of(page: PageContext) -> tuple[str, Location | None] | None:
    """What marks the page as noindex, in words, and the place of its meta tag."""
    if not page.record or not (visible := page.visible):
        return None
    for name in ("robots", "googlebot"):
        for start, end, attributes in visible.tags("meta", name):
            if "noindex" in robots_directives(attributes.get("name"), attributes.get("content")):
                return "a robots meta tag", visible.location(start, end)
    return ("the X-Robots-Tag header", None) if page.record.facts.has_noindex_header else None


def _unrelated_canonical(page: PageContext, thing: DataItem) -> tuple[str, Location] | None:
    """Only where the page's own URL is known, and is no home page: a single file may have been given its site's."""
    url = page.record and page.record.document.url
    if not url or not page.visible or not _path_of(url):
        return None
    for start, end, attributes in page.visible.tags("link", "canonical"):
        if "canonical" in attributes.get("rel", "").lower().split() and attributes.get("href"):
            base = next((each["href"] for *_, each in page.visible.tags("base", "<base") if "href" in each), "")
            canonical = iris.resolve(attributes["href"], iris.resolve(base, url))
            is_unrelated = canonical and iris.is_web_url(canonical) and not _may_be_copy(url, canonical, thing)
            return (canonical, page.visible.location(start, end)) if canonical and is_unrelated else None
    return None


def _may_be_copy(url: str, canonical: str, thing: DataItem) -> bool:
    """Whether the two URLs may show one thing: as a variant, in another category or language, or on another host."""
    own, other = _path_of(url), _path_of(canonical)
    if own == other or _OTHER_VIEW.sub("", own) == other:
        return True
    if not other:
        return bool(path_key(canonical))  # a home page, unless a query chooses another
    stated = (
        value_text(each) for name in ("url", "mainEntityOfPage") for each in thing.properties.get(SCHEMA + name, ())
    )
    if any(is_same_page(each, canonical) for each in (*stated, str(thing.node))):
        return True
    own_slug, other_slug = (words_of(_SUFFIX.sub("", path.rpartition("/")[2])) for path in (own, other))
    names = [own_slug, *map(words_of, thing.texts("name") or thing.texts("headline"))]
    ids = {word for word in words_of(own) & words_of(other) if len(word) > _SHORTEST_ID and not word.isalpha()}
    is_only_an_id = not any(word.isalpha() for word in own_slug) and len(other_slug) > 1
    is_alike = any(likeness_of(name, other_slug) > _ALIKE for name in names if name)
    return bool(ids) or is_only_an_id or is_alike or own_slug <= words_of(other)


def _path_of(url: str) -> str:
    return path_key(url).partition("?")[0].lower()
