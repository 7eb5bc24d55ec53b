"""A page that lacks the type that its template gives to the pages beside it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import JSON_PRODUCT, site
from md2rdf.core.siblings import SiblingKey, Siblings
from md2rdf.html.source import start_tag_at
from md2rdf.rdf.terms import RDF_TYPE
from md2rdf.things.names import with_supertypes
from md2rdf.validation.rules.checks import site_check
from md2rdf.validation.rules.context import PageContext
from md2rdf.validation.rules.site import Place, PlacedFinding, Site

MISSING_MARKUP = Rule(
    "missing-markup",
    "warning",
    "Nearly all of ten or more pages in one folder describe a product, an article or the like, and this one does not. "
    "Its template probably met a case that it does not handle, so the page gets no rich result.",
    wrong=site({"products/1.html to products/11.html": JSON_PRODUCT, "products/12.html": "<h1>Teapot</h1>"}),
    right=site({"products/1.html to products/12.html": JSON_PRODUCT}),
)

_FEWEST_SIBLINGS = 10
# What a page can be about. A subtype counts, so that a NewsArticle among BlogPostings lacks nothing.
_SUBJECTS = """Product Recipe JobPosting Event Course SoftwareApplication Book Movie Dataset RealEstateListing
    Accommodation QAPage ProfilePage Article Service LocalBusiness VideoObject BreadcrumbList""".split()
# A recipe need not have a video because most do, nor a category products.
_INCIDENTAL = frozenset(
    """video associatedMedia subjectOf location publisher author seller provider organizer itemListElement item
    isRelatedTo isSimilarTo""".split()
)
_OTHER_PAGES = frozenset({"CollectionPage", "SearchResultsPage", "AboutPage", "ContactPage", "CheckoutPage", "FAQPage"})
_BODY = re.compile(r"<body\s", re.IGNORECASE)
_REFRESH = re.compile(r"""<meta\s[^<>]{0,500}?http-equiv\s*=\s*["']?refresh""", re.IGNORECASE)
_OPEN_GRAPH_TYPE = re.compile(r"""<meta\s(?=[^<>]{0,200}?["'=]og:type["'\s])""", re.IGNORECASE)


class _PageMarkup(NamedTuple):
    name: str
    subjects: dict[str, Place]
    """Where it first has each of the `_SUBJECTS`."""
    other_kinds: frozenset[str]
    """Its types that are among `_OTHER_PAGES`."""
    signs: frozenset[str]
    """Signs of its template: the body's classes, and its Open Graph type."""


def _markup_of(page: PageContext) -> Iterator[_PageMarkup]:
    """Nothing for a page that is not meant to be found: a redirect, or one with `noindex`."""
    if not page.record or not page.source:
        return
    subjects: dict[str, Place] = {}
    kinds: set[str] = set()
    for item in page.data.items.values():
        if not _INCIDENTAL.isdisjoint(item.leading_properties):
            continue
        kinds |= (above := with_supertypes(item.types_meant))
        if (statements := item.properties.get(RDF_TYPE)) and (new := above.intersection(_SUBJECTS) - subjects.keys()):
            subjects |= dict.fromkeys(new, page.place(statements[0].location()))
    text = page.source.text
    has_subject = bool(subjects.keys() - {"BreadcrumbList"})
    if not has_subject and ("noindex" in page.record.document.stated.robots or _REFRESH.search(text)):
        return
    signs = {f".{name}" for name in _attribute(_BODY, "class", text).split() if not re.search(r"\d", name)}
    signs.add(_attribute(_OPEN_GRAPH_TYPE, "content", text))
    yield _PageMarkup(page.name, subjects, _OTHER_PAGES & kinds, frozenset(signs - {""}))


def _attribute(tag_start: re.Pattern[str], name: str, text: str) -> str:
    found = tag_start.search(text)
    tag = found and start_tag_at(text, found.start())
    attribute = tag and tag.attributes.get(name)
    return text[attribute.value_start : attribute.value_end] if attribute else ""


@site_check(MISSING_MARKUP, collect=_markup_of)
def missing_markup(pages: Sequence[_PageMarkup], site: Site) -> Iterator[PlacedFinding]:
    keys = {page.name: page.siblings for page in site.pages}
    subjects, signs = Siblings(), Siblings()
    examples: dict[tuple[SiblingKey, str], Place] = {}
    for page in pages:
        subjects.add(keys[page.name], page.other_kinds | page.subjects.keys())
        if page.subjects:
            signs.add(keys[page.name], page.signs)
        for subject, place in page.subjects.items():
            examples.setdefault((keys[page.name], subject), place)
    usual_signs = cache(lambda key: signs.group_of(key).shared_traits(1))
    for page in pages:
        key = keys[page.name]
        group = subjects.group_of(key)
        usual = group.shared_traits(_FEWEST_SIBLINGS)
        lacking = next((each for each in _SUBJECTS if each in usual and each not in page.subjects), None)
        if not lacking or not usual.issuperset(page.other_kinds | page.subjects.keys() - {"BreadcrumbList"}):
            continue  # it is about something else
        if not page.signs.issuperset(usual_signs(key)):
            continue  # another template made it, as with a contact page among posts
        having = group.traits[lacking]
        yield Place.at(page.name, type=lacking).finding(
            MISSING_MARKUP,
            f"this page has no {lacking}, which {having:,} of the {group.pages:,} pages in its folder have",
            hint="find out why its template leaves the markup out",
            related=[examples[key, lacking].related(f"the {lacking} of one of them")],
        )
