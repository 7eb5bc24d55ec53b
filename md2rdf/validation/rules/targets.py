"""Links and references into the site that lead to nothing."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from md2rdf.core.findings import Rule
from md2rdf.core.page_urls import page_key, path_key, site_key
from md2rdf.core.rules.examples import json_ld, site
from md2rdf.core.wording import quote
from md2rdf.linking.mentions import address_key
from md2rdf.rdf.terms import RDF_TYPE, Literal
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.things.names import takes_things
from md2rdf.things.view import is_empty
from md2rdf.validation.rules.checks import site_check
from md2rdf.validation.rules.context import PageContext, StatementContext, message_name
from md2rdf.validation.rules.links import DANGLING_ID, MEDIA_PROPERTIES
from md2rdf.validation.rules.site import Place, PlacedFinding, Site

MISSING_TARGET = Rule(
    "missing-target",
    "warning",
    "A picture, a breadcrumb or a url points into this site, where there is no such file or page. Search engines "
    "drop a picture that they cannot fetch, and with it any rich result that requires one.",
    wrong=site({"kettle.html": json_ld('"@type": "Product", "name": "Kettle", "url": "https://shop.example/ketle"')}),
    right=site({"kettle.html": json_ld('"@type": "Product", "name": "Kettle", "url": "https://shop.example/kettle"')}),
    options="It needs all of a site: a folder with --base, or a --crawl or --sitemap that runs to its end. "
    "Those two learn of pictures only with --check-urls.",
)

_PAGES = ("url", "item", "mainEntityOfPage")
# Text without a slash or a dot is more likely a word than a path, and braces are a template's or an action's.
_PATH = re.compile(r"(?=.*[/.])(?!www\.)[^{}<>\n]+")


class _SiteLink(NamedTuple):
    url: str
    name: str
    is_file: bool
    place: Place


def _links(page: PageContext) -> Iterator[_SiteLink]:
    """Each file or other page of the site that the page's data names, at its first place."""
    if not page.record or not page.record.url:
        return
    stated, own_site = page.record.document.stated, site_key(page.record.url)
    seen = {page_key(page.record.url)}
    for link in page.statements(*MEDIA_PROPERTIES, *_PAGES):
        is_file = link.name in MEDIA_PROPERTIES or (link.name == "url" and _is_a_picture(link))
        url = _url_of(link, is_file)
        if not url or (key := page_key(url)) in seen or not (site := site_key(url)):
            continue
        # A site's key is also its home page's.
        if key != site and (site == own_site or site == site_key(stated.url or "")):
            seen.add(key)
            # A picture's own url is better known by what the picture is for, such as the logo.
            uses = (
                link.item.leading_properties.intersection(MEDIA_PROPERTIES)
                if link.name in ("url", "contentUrl")
                else ()
            )
            yield _SiteLink(url, min(uses, default=link.name), is_file, link.place())


def _is_a_picture(link: StatementContext) -> bool:
    return link.item.is_a("ImageObject") or not link.item.leading_properties.isdisjoint(MEDIA_PROPERTIES)


def _url_of(link: StatementContext, is_file: bool) -> str | None:
    value = link.statement.object
    if isinstance(value, int) or is_empty(link.statement):
        return None
    if isinstance(value, Literal):
        return link.page.resolve(link.text) if _PATH.fullmatch(link.text) else None
    # An id need not be an address, except that a breadcrumb's or a page's is taken for one.
    is_an_id = link.statement.written is None or value in link.data.items
    return None if is_an_id and (is_file or "#" in value) else value


@site_check(MISSING_TARGET, collect=_links, when=lambda run: run.may_see_all)
def missing_target(links: Sequence[_SiteLink], site: Site) -> Iterator[PlacedFinding]:
    for url, name, is_file, place in links:
        presence = site.coverage.presence_of(url, is_file=is_file)
        if presence.exists is None:
            site.undecided.add(MISSING_TARGET.code)
        elif not presence.exists:
            hint = presence.hint(f"correct the address, or publish the {'file' if is_file else 'page'}")
            yield place.finding(MISSING_TARGET, f"{name}: {shown_path(url)} {presence.why_missing}", hint=hint)


def shown_path(url: str) -> str:
    """Without the site, so that the file's name is not what a long URL loses."""
    path = "/" + url.partition("//")[2].partition("/")[2]
    return quote(path if len(path) <= 80 else f"{path[:30]}…{path[-49:]}")


class _Reference(NamedTuple):
    id: str
    name: str
    place: Place


class _Ids(NamedTuple):
    described: tuple[str, ...]
    references: tuple[_Reference, ...]


def _ids(page: PageContext) -> Iterator[_Ids]:
    """References are JSON-LD's `{"@id": …}` alone, since a plain URL may mean an element of a page."""
    references: dict[str, _Reference] = {}
    own_site = site_key(page.record.url or "") if page.record else None
    for item in page.data.items.values():
        for predicate, statements in item.properties.items():
            for statement in statements:
                id = statement.object
                if not isinstance(id, str) or statement.written is not None or predicate == RDF_TYPE:
                    continue
                if id in page.data.items or id in references or not own_site or site_key(id) != own_site:
                    continue
                is_reference = isinstance(statement.origin, Block) and takes_things(message_name(predicate))
                if is_reference and not page.data.local_reference(statement):  # the page's own rule reports those
                    context = StatementContext(page, item, predicate, statement)
                    references[id] = _Reference(id, context.name, context.place())
    yield _Ids(tuple(node for node in page.data.items if isinstance(node, str)), tuple(references.values()))


@site_check(DANGLING_ID, collect=_ids, when=lambda run: run.may_see_all)
def dangling_id_in_site(pages: Sequence[_Ids], site: Site) -> Iterator[PlacedFinding]:
    described = {address_key(id) for page in pages for id in page.described}
    for id, name, place in (reference for page in pages for reference in page.references):
        # Without a fragment, an id may stand for the page or the file at that address.
        if address_key(id) in described or ("#" not in id and _may_be_an_address(id, name, site)):
            continue
        if not site.coverage.has_read_all_at(id):
            site.undecided.add(DANGLING_ID.code)
            continue
        message = f"{name} points at {quote(id)}, and no page of the site describes that @id"
        yield place.finding(DANGLING_ID, message, hint="describe the thing here, or give the @id that it has elsewhere")


def _may_be_an_address(id: str, name: str, site: Site) -> bool:
    if name in _PAGES or not path_key(id):
        return True
    return site.coverage.presence_of(id, is_file=name in MEDIA_PROPERTIES).exists is not False
