"""URLs that are legal and lead nowhere useful."""

import re
from collections.abc import Iterator

from md2rdf.core.findings import quote
from md2rdf.core.rules.page import BAD_URL
from md2rdf.core.rules.plausibility import DANGLING_ID, DOUBLED_URL, HANDLE_AS_URL, LINK_AS_TEXT, PLACEHOLDER_URL
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.validation.schemaorg import reach
from md2rdf.validation.schemaorg.occurrences import Occurrence
from md2rdf.validation.schemaorg.registry import check, clause_of, explains
from md2rdf.validation.schemaorg.shapes import Shape
from md2rdf.values.written import Mend
from md2rdf.vocab.near_misses import misspelt_term

_DOUBLED = re.compile(r"https?://(?P<outer>[^/\s?#]{0,253}?)(?P<slash>/*@?)(?P<url>https?://(?P<inner>[^/\s?#]+)\S*)")
_WITHOUT_SCHEME = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}/\S+")
_PICTURES = frozenset({"image", "logo", "photo", "thumbnailUrl", "contentUrl"})
_LINKS = _PICTURES | {"url", "sameAs", "mainEntityOfPage", "item", "embedUrl", "discussionUrl", "downloadUrl"}
_NO_URL = re.compile(r"[Tt]rue|[Ff]alse|#|about:blank|javascript:.*")
# No real picture fits in 300 characters.
_BLANK_PICTURE = re.compile(
    r"""\Adata:image/.{0,300}\Z
    | (?:\A|/) (?:blank|spacer|pixel|1x1|1px|transparent|lazy|lazyload|lazy[_-]placeholder|loading|loader)
      \.(?:gif|png|svg) (?:\?|\Z)""",
    re.VERBOSE,
)
_LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original", "data-lazy", "data-echo")


@check(when=lambda text: text.startswith("http") and text.count("://") > 1)
def doubled_url(occurrence: Occurrence) -> Iterator[Diagnostic]:
    if not (found := _DOUBLED.fullmatch(occurrence.text)):
        return
    # Image proxies and archives take a whole URL as their path on purpose, but never their own, and no profile does.
    is_same_site = found["outer"].removeprefix("www.") == found["inner"].removeprefix("www.")
    if is_same_site or not found["slash"] or occurrence.name == "sameAs":
        is_certain = (is_same_site or not found["outer"]) and not _DOUBLED.fullmatch(found["url"])
        mend = Mend(_innermost(found["url"]), is_certain)
        yield occurrence.about_value(DOUBLED_URL, "is a whole URL with a site's address put before it", mend)


def _innermost(url: str) -> str:
    return re.sub(r"\A(?:https?://[^/\s?#]{0,253}?/*@?(?=https?://))+", "", url)


@check(when=re.compile("https?:///").match)
def url_without_host(occurrence: Occurrence) -> Iterator[Diagnostic]:
    """Browsers take the first folder of the path for the host, so the URL resolves and the shapes pass it."""
    if not misspelt_term(occurrence.text):
        yield occurrence.about_value(BAD_URL, "has no host between its slashes")


@check(*_LINKS)
def placeholder_url(occurrence: Occurrence) -> Iterator[Diagnostic]:
    name = occurrence.name
    if _NO_URL.fullmatch(occurrence.text):
        yield occurrence.about_value(PLACEHOLDER_URL, "stands where a URL belongs, and leads nowhere")
    elif name in _PICTURES and _BLANK_PICTURE.search(occurrence.text):
        attributes = reach.own_attributes(occurrence)
        sources = (attributes.get(each, "") for each in _LAZY_SOURCES)
        real = next((each for each in sources if each and " " not in each and not _BLANK_PICTURE.search(each)), None)
        clause = "is a blank that holds a picture's place"
        if real:
            clause += "; a script loads the real one, so give that in a <link>"
        yield occurrence.about_value(PLACEHOLDER_URL, clause, Mend(real, False) if real else None)


@explains(HANDLE_AS_URL)
def handle_as_url(occurrence: Occurrence, shape: Shape) -> Diagnostic:
    if _WITHOUT_SCHEME.fullmatch(text := occurrence.text):
        return occurrence.about_value(
            shape.rule, "lacks https://, so it leads into this site", Mend(f"https://{text}", False)
        )
    return occurrence.about_value(shape.rule, clause_of(shape))


@explains(LINK_AS_TEXT)
def link_as_text(occurrence: Occurrence, shape: Shape) -> Diagnostic:
    message = (
        f"{occurrence.name} is the address {quote(occurrence.text)}, because that is the value of a link or an image; "
        "put the property on an element around the words"
    )
    location = occurrence.statement.location(of_name=True)
    return occurrence.diagnostic(shape.rule, message, location=location)


@explains(DANGLING_ID)
def dangling_id(occurrence: Occurrence, shape: Shape) -> Diagnostic:
    reference = occurrence.data.local_reference(occurrence.statement) or ""
    message = f"{occurrence.name} points at {quote(reference)}, and nothing in the page has that @id"
    return occurrence.diagnostic(shape.rule, message)
