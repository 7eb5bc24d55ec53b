"""What Google's documentation and Search Console ask of a value beyond its type. The markup itself is legal."""

import re
from collections.abc import Iterator

from md2rdf.core import iris
from md2rdf.core.findings import Rule
from md2rdf.core.page_urls import is_same_page
from md2rdf.core.rules.examples import item, json_ld, value_rule
from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.rdf.terms import Literal, Statement
from md2rdf.validation.profiles import ONLY_RICH_RESULTS, RICH_RESULTS
from md2rdf.validation.rules.checks import page_check, statement_check
from md2rdf.validation.rules.context import PageContext, StatementContext, value_text
from md2rdf.validation.schemaorg.data import written_id
from md2rdf.validation.schemaorg.items import DataItem
from md2rdf.values import locales
from md2rdf.values.written import Suggestion


def _trail(address: str) -> str:
    entry = f'{{"@type": "ListItem", "position": 1, "item": {{"@id": "{address}", "name": "Docs"}}}}'
    return json_ld(f'"@type": "BreadcrumbList", "itemListElement":\n {entry}')


def _video(address: str) -> str:
    known = '"name": "Kneading", "thumbnailUrl": "/kneading.jpg", "uploadDate": "2024-04-29T09:00:00Z"'
    return json_ld(f'"@type": "VideoObject",\n {known},\n "contentUrl": "{address}"')


def _kettle(also_bought: str) -> str:
    offer = '<p itemprop="offers" itemscope itemtype="https://schema.org/Offer">'
    price = '  <span itemprop="price">20</span> <span itemprop="priceCurrency">EUR</span></p>'
    title = '<h1 itemprop="name">Kettle</h1> <img itemprop="image" src="/kettle.jpg">'
    return item("Product", title, offer, price, f"Also bought: {also_bought}")


RELATIVE_BREADCRUMB = Rule(
    "relative-breadcrumb",
    "warning",
    "In JSON-LD, Google wants each breadcrumb's whole address. For a path alone, Search Console reports "
    '"Invalid URL in field id".',
    wrong=_trail("/docs/"),
    right=_trail("https://shop.example/docs/"),
    options=ONLY_RICH_RESULTS,
)
BYLINE_AS_NAME = value_rule(
    "byline-as-name",
    "warning",
    'Google asks for nothing but the name in an author\'s name. It takes words such as "By" for a part of it.',
    "Article.author",
    "Posted by Writer A",
    "Writer A",
    options=ONLY_RICH_RESULTS,
)
PAGE_AS_VIDEO = Rule(
    "page-as-video",
    "warning",
    "A video's contentUrl is the video file itself, and its embedUrl is the player. Google cannot fetch the video "
    "from the page on which people watch it.",
    wrong=_video("https://tube.example/watch?v=abc123"),
    right=_video("https://media.example/kneading.mp4"),
    options=ONLY_RICH_RESULTS,
)
SEVERAL_NAMES = Rule(
    "several-names",
    "warning",
    "A product has several names, and Google may show any of them. Usually the names of other products stand inside "
    "its element, without an itemscope of their own.",
    wrong=_kettle('<b itemprop="name">Toaster</b>'),
    right=_kettle("<b>Toaster</b>"),
    options=ONLY_RICH_RESULTS,
)

_BYLINE = re.compile(
    r"(?:(?:(?:posted|written|published|submitted|created|reviewed|reported|recipe|words|story) )?by:?|author:) ",
    re.IGNORECASE,
)
# These are names in other languages, as in Von Miller, so they count only on a page in their own.
_LOCAL_BYLINE = {"de": "von", "fr": "par", "es": "por", "pt": "por", "nl": "door", "sv": "av", "nb": "av", "da": "af"}
_ONE_NAME = re.compile(r"(?!.* (?:and|on|for|at|in|with) )(?:[^\W\d_]|[.'’ -]){2,60}", re.IGNORECASE)

_VIDEO_FILE = re.compile(r"\.(?:3gp|avi|flv|m3u8|m4v|mkv|mov|mp4|mpd|mpe?g|og[gv]|webm|wmv)\b", re.IGNORECASE)
_WATCH_PAGE = re.compile(
    r"""/watch/?\?(?:[^#]{0,200}&)?v= | //youtu\.be/ | youtube\.com/(?:shorts|live)/ | //(?:www\.)?vimeo\.com/[0-9]+
      | //(?:www\.)?dailymotion\.com/video/ | //(?:www\.)?tiktok\.com/@ | //(?:www\.)?facebook\.com/[^/]+/videos/""",
    re.VERBOSE,
)
_PLAYER_PAGE = re.compile(r"/(?:embed|iframe)/|//player\.vimeo\.com/video/|\.html?(?:[?#]|\Z)")


@page_check()
def guidelines(page: PageContext) -> Iterator[Diagnostic]:
    if page.profile != RICH_RESULTS:
        return
    yield from _bylines(page)
    for each in page.data.items.values():
        if "BreadcrumbList" in each.types:
            yield from _relative_breadcrumbs(page, each)
        if "Product" in each.types:
            yield from _several_names(page, each)


def _relative_breadcrumbs(page: PageContext, trail: DataItem) -> Iterator[Diagnostic]:
    for link in page.values(page.parts([trail], "itemListElement"), "item"):
        statement = link.statement
        written = link.text if statement.written is not None else written_id(statement)
        if statement.origin.syntax != "json-ld" or iris.has_scheme(written) or written.startswith("#"):
            continue
        if not iris.looks_like_url(written):  # the feature's shapes report what is no address at all
            continue
        whole = iris.resolve(written, page.graph.own_iri) if iris.is_web_url(page.graph.own_iri) else None
        message = f"this breadcrumb's address, {quote(written)}, is not a whole URL, so Google reports it as invalid"
        # The page may have been read from a test server, whose address must not be written into it.
        suggestion = Suggestion(whole, certain=False) if whole and statement.written is not None else None
        hint = "start it with https:// and the site's name"
        yield link.diagnostic(RELATIVE_BREADCRUMB, message, suggestion, hint=hint)._replace(value=written)


def _several_names(page: PageContext, product: DataItem) -> Iterator[Diagnostic]:
    if len(product.texts("name")) < 2:
        return
    first, *later = (each for each in page.values([product], "name") if each.text)
    others = [each for each in later if _is_another_name(each.statement, first.statement)]
    if not others:
        return
    second, count = others[0], len({each.text for each in others}) + 1
    message = f"this product has {count} names, so Google may show {quote(second.text)} for {quote(first.text)}"
    if second.statement.origin.syntax == "json-ld":
        hint = "keep one as name, and give the others as alternateName"
    else:
        hint = "keep name on the product's own title, and make each other product or brand an item of its own"
    yield second.diagnostic(SEVERAL_NAMES, message, hint=hint, related=second.related("name"))


def _is_another_name(name: Statement, first: Statement) -> bool:
    """Not a translation, a longer or shorter form, or what a second description of the product calls it."""
    if not isinstance(name.object, Literal) or not isinstance(first.object, Literal):
        return False
    syntax = first.origin.syntax
    is_one_description = name.origin is first.origin if syntax == "json-ld" else name.origin.syntax == syntax
    shorter, longer = sorted(("".join(value_text(each).casefold().split()) for each in (name, first)), key=len)
    return is_one_description and name.object.language == first.object.language and shorter not in longer


def _bylines(page: PageContext) -> Iterator[Diagnostic]:
    authors = page.statements("author", "creator")
    described = dict.fromkeys(each.value_item for each in authors)
    people = (each for each in described if each and "Organization" not in each.types)  # a firm may be By Nature
    for name in [*authors, *page.values(people, "name")]:
        if isinstance(name.statement.object, Literal):
            yield from _byline(name)


def _byline(context: StatementContext) -> Iterator[Diagnostic]:
    text = " ".join(context.text.split())
    if found := _BYLINE.match(text):
        words, name = found[0].strip(), text[found.end() :]
    else:
        words, _, name = text.partition(" ")
        if " " not in name or words.lower() != _LOCAL_BYLINE.get(locales.primary(context.page.language)):
            return
    is_only_name = _ONE_NAME.fullmatch(name) is not None
    message = f"{quote(text)} starts with {quote(words)}, which Google takes for a part of the author's name"
    hint = "give only the name" if is_only_name else "give only the name, and any role as jobTitle"
    suggestion = Suggestion(name, certain=bool(found)) if is_only_name else None
    yield context.about_text(BYLINE_AS_NAME, message, suggestion, hint=hint)


@statement_check("contentUrl", "embedUrl")
def page_as_video(context: StatementContext) -> Iterator[Diagnostic]:
    url, page = context.text, context.page
    if page.profile != RICH_RESULTS or "VideoObject" not in context.item.types or _VIDEO_FILE.search(url):
        return
    is_this_page = "#" not in url and is_same_page(url, page.graph.own_iri)
    is_watch_page = is_this_page or _WATCH_PAGE.search(url)
    if context.name == "embedUrl" and is_watch_page:
        clause = "is the page on which people watch the video, and not its player, so Google may not find the video"
        yield context.about_value(PAGE_AS_VIDEO, clause, hint="give the address that the player's <iframe> has in src")
    elif context.name == "contentUrl" and (is_watch_page or _PLAYER_PAGE.search(url)):
        clause = "is a web page and not the video file, so Google cannot fetch the video from it"
        hint = "give the file's address, or leave contentUrl out and give the player's as embedUrl"
        yield context.about_value(PAGE_AS_VIDEO, clause, hint=hint)
