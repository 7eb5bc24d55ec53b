"""URLs that are legal and lead nowhere useful."""

import re
from collections.abc import Iterator

from md2rdf.core import iris
from md2rdf.core.findings import Rule
from md2rdf.core.page_urls import site_key
from md2rdf.core.rules.examples import item, json_ld, value_rule
from md2rdf.core.rules.page import BAD_URL
from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.rdf.terms import Literal
from md2rdf.validation.rules.checks import FailedShape, explains, statement_check
from md2rdf.validation.rules.context import StatementContext
from md2rdf.values import urls
from md2rdf.values.ranges import range_of
from md2rdf.values.written import Suggestion
from md2rdf.vocab.near_misses import misspelt_term

PLACEHOLDER_URL = Rule(
    "placeholder-url",
    "warning",
    "The URL stands in for another: true or false, a script, or the blank picture that holds an image's place until "
    "a script loads it. Readers of structured data see only the stand-in.",
    wrong=item("Recipe", '<img itemprop="image" src="/blank.gif" data-src="/soup.jpg">'),
    right=item("Recipe", '<link itemprop="image" href="/soup.jpg">', '<img src="/blank.gif" data-src="/soup.jpg">'),
    spoils_value=True,
)
DOUBLED_URL = value_rule(
    "doubled-url",
    "warning",
    "A site's address was put before what was already a whole URL. Often a setting asks for a user name or a path.",
    "Person.sameAs",
    "https://social.example/https://social.example/kettles",
    "https://social.example/kettles",
    spoils_value=True,
)
HANDLE_AS_URL = value_rule(
    "handle-as-url",
    "warning",
    "sameAs takes the whole URL of a page elsewhere. A user name is read as a path on this site.",
    "Person.sameAs",
    "@kettles",
    "https://social.example/kettles",
)
LINK_AS_TEXT = Rule(
    "link-as-text",
    "warning",
    "The value of a link or an image is its address, not its words, so this name or heading is a URL.",
    wrong=item("Book", '<a itemprop="name" href="/books/7">Tide tables</a>'),
    right=item("Book", '<a itemprop="url" href="/books/7"><span itemprop="name">Tide tables</span></a>'),
    spoils_value=True,
)
TEXT_AS_URL = Rule(
    "text-as-url",
    "warning",
    "The property takes the address of a picture or a page, and has words. Usually it is on an element that gives its "
    "text, and not on the link or the image.",
    wrong=item("Organization", '<a href="/"><span itemprop="logo">Harbour notes</span></a>'),
    right=item("Organization", '<a href="/"><img itemprop="logo" src="/logo.png" alt="Harbour notes"></a>'),
    spoils_value=True,
)
LOCAL_URL = value_rule(
    "local-url",
    "warning",
    "A published page gives an address on localhost or a private network, which nobody else can open. Usually the "
    "site was built with its development settings. A page that is itself at such an address, or at none, passes.",
    "Organization.logo",
    "http://localhost:4000/logo.png",
    "https://shop.example/logo.png",
    spoils_value=True,
)
DANGLING_ID = Rule(
    "dangling-id",
    "warning",
    "A reference names an @id that nothing in its page has, or nothing in its whole site, so the value is a thing "
    "with no properties.",
    wrong=json_ld('"@type": "Article", "author": {"@id": "#desk"}'),
    right=json_ld('"@type": "Article", "author": {"@id": "#desk", "@type": "Organization", "name": "News desk"}'),
    options="An @id of another page is looked for where all of a site is read, as for missing-target.",
)


_DOUBLED = re.compile(r"https?://(?P<outer>[^/\s?#]{0,253}?)(?P<slash>/*@?)(?P<url>https?://[^/\s?#]+\S*)")
_WITHOUT_SCHEME = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}/\S+")
MEDIA_PROPERTIES = ("image", "logo", "photo", "thumbnailUrl", "contentUrl")
_LINKS = (*MEDIA_PROPERTIES, "url", "sameAs", "mainEntityOfPage", "item", "embedUrl", "discussionUrl", "downloadUrl")
_NO_URL = re.compile(r"[Tt]rue|[Ff]alse|#|about:blank|javascript:.*")
# No real picture fits in 300 characters.
_BLANK_PICTURE = re.compile(
    r"""\Adata:image/.{0,300}\Z
    | (?:\A|/) (?:blank|spacer|pixel|1x1|1px|transparent|lazy|lazyload|lazy[_-]placeholder|loading|loader)
      \.(?:gif|png|svg) (?:\?|\Z)""",
    re.VERBOSE,
)
_PART_OF_URL = re.compile(r"://|\A(?:\.{0,2}/|data:)|\.(?:avif|gif|html?|jpe?g|php|png|svg|webp)\b", re.IGNORECASE)
_LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original", "data-lazy", "data-echo")


@statement_check(when=lambda text: text.startswith("http") and text.count("://") > 1)
def doubled_url(context: StatementContext) -> Iterator[Diagnostic]:
    if not (found := _DOUBLED.fullmatch(context.text)):
        return
    # Image proxies and archives take a whole URL as their path on purpose, but never their own, and no profile does.
    is_same_site = site_key("//" + found["outer"]) == site_key(found["url"])
    if is_same_site or not found["slash"] or context.name == "sameAs":
        is_certain = (is_same_site or not found["outer"]) and not _DOUBLED.fullmatch(found["url"])
        suggestion = Suggestion(_innermost(found["url"]), is_certain)
        yield context.about_value(DOUBLED_URL, "is a whole URL with a site's address put before it", suggestion)


def _innermost(url: str) -> str:
    return re.sub(r"\A(?:https?://[^/\s?#]{0,253}?/*@?(?=https?://))+", "", url)


@statement_check(when=re.compile("https?:///").match)
def url_without_host(context: StatementContext) -> Iterator[Diagnostic]:
    """Browsers take the first folder of the path for the host, so the URL resolves and the shapes pass it."""
    if not misspelt_term(context.text):
        yield context.about_value(BAD_URL, "has no host between its slashes")


@statement_check(*_LINKS)
def placeholder_url(context: StatementContext) -> Iterator[Diagnostic]:
    name = context.name
    if _NO_URL.fullmatch(context.text):
        yield context.about_value(PLACEHOLDER_URL, "stands where a URL belongs, and leads nowhere")
    elif name in MEDIA_PROPERTIES and _BLANK_PICTURE.search(context.text):
        real = lazy_source(context.attributes())
        suggestion = Suggestion(real, certain=False) if real else None
        hint = "a script loads the real one, so give that in a <link>" if real else None
        yield context.about_value(PLACEHOLDER_URL, "is a blank that holds a picture's place", suggestion, hint=hint)


@statement_check("image", "logo", "photo", "mainEntityOfPage")
def text_as_url(context: StatementContext) -> Iterator[Diagnostic]:
    """The shapes cannot check these properties, which also take an item, for which any text may stand in."""
    text = context.text
    if not isinstance(context.statement.object, Literal) or " " not in text or _PART_OF_URL.search(text):
        return
    if context.name == "mainEntityOfPage":
        clause, hint = "is text and not an address, so it names no page", "give the page's own URL"
    else:
        clause, hint = "is text and not an address, so search engines get no picture", "give the picture's URL"
    if context.statement.origin.is_prose:
        hint += ", by moving the property to an <img>, an <a> or a <link>"
    yield context.about_value(TEXT_AS_URL, clause, hint=hint)


@statement_check(when=urls.is_local)
def local_url(context: StatementContext) -> Iterator[Diagnostic]:
    expected = range_of(context.predicate)
    if not expected or expected.kinds == {"Text"} or not context.record:
        return
    document = context.record.document
    own = document.url if iris.is_web_url(document.url) else document.stated.url
    if own and not urls.is_local(own):
        clause = "is an address on the developer's own computer or network, so nobody else can open it"
        yield context.about_value(LOCAL_URL, clause, hint="build the site with its public address as the base URL")


def is_blank_picture(source: str) -> bool:
    return not source or bool(_BLANK_PICTURE.search(source))


def lazy_source(attributes: dict[str, str]) -> str | None:
    """The picture that a script would load into an <img>."""
    sources = (attributes.get(each, "") for each in _LAZY_SOURCES)
    return next((each for each in sources if " " not in each and not is_blank_picture(each)), None)


@explains(HANDLE_AS_URL)
def handle_as_url(context: StatementContext, shape: FailedShape) -> Diagnostic:
    if _WITHOUT_SCHEME.fullmatch(text := context.text):
        return context.about_value(
            shape.rule, "lacks https://, so it leads into this site", Suggestion(f"https://{text}", False)
        )
    return context.about_value(shape.rule, "is a user name or a word, where the whole URL of a page belongs")


@explains(LINK_AS_TEXT)
def link_as_text(context: StatementContext, shape: FailedShape) -> Diagnostic:
    message = f"{context.name} is the address {quote(context.text)}, because that is the value of a link or an image"
    hint = "put the property on an element around the words"
    return context.diagnostic(shape.rule, message, location=context.statement.location(of_name=True), hint=hint)


@explains(DANGLING_ID)
def dangling_id(context: StatementContext, shape: FailedShape) -> Diagnostic:
    reference = context.data.local_reference(context.statement) or ""
    message = f"{context.name} points at {quote(reference)}, and nothing in the page has that @id"
    return context.diagnostic(shape.rule, message, hint="describe that thing in the page, or correct the @id")
