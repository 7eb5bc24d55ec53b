"""A page that lacks the type that its template gives to the pages beside it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import JSON_PRODUCT, site
from md2rdf.core.siblings import SiblingKey, Siblings
from md2rdf.rdf.terms import RDF_TYPE
from md2rdf.things.names import with_supertypes
from md2rdf.validation.rules.checks import site_check
from md2rdf.validation.rules.context import PageContext
from md2rdf.validation.rules.eligibility import noindex_of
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
_TELLING = _OTHER_PAGES.union(_SUBJECTS)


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
    if not page.record:
        return
    subjects: dict[str, Place] = {}
    kinds: set[str] = set()
    for item in page.data.items.values():
        above = with_supertypes(item.types_meant)
        if above.isdisjoint(_TELLING) or not _INCIDENTAL.isdisjoint(item.leading_properties):
            continue
        kinds |= above
        if (statements := item.properties.get(RDF_TYPE)) and (new := above.intersection(_SUBJECTS) - subjects.keys()):
            subjects |= dict.fromkeys(new, page.place(statements[0].location()))
    has_subject = bool(subjects.keys() - {"BreadcrumbList"})
    if not has_subject and (noindex_of(page) or _is_redirect(page)):
        return
    yield _PageMarkup(page.name, subjects, _OTHER_PAGES & kinds, _signs_of_template(page))


def _is_redirect(page: PageContext) -> bool:
    return any(tag.get("http-equiv", "").lower() == "refresh" for tag in _tags(page, "meta", "refresh"))


def _signs_of_template(page: PageContext) -> frozenset[str]:
    classes = next(_tags(page, "body", "<body"), {}).get("class", "").split()
    open_graph_type = next((tag for tag in _tags(page, "meta", "og:type") if "og:type" in tag.values()), {})
    signs = {f".{name}" for name in classes if not re.search(r"\d", name)} | {open_graph_type.get("content", "")}
    return frozenset(signs - {""})


def _tags(page: PageContext, name: str, containing: str) -> Iterator[dict[str, str]]:
    return (attributes for *_, attributes in (page.visible.tags(name, containing) if page.visible else ()))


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
