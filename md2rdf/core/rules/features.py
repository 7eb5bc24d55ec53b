"""What Google's rich results require and recommend."""

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import json_ld


def _trail(entry: str) -> str:
    return json_ld(f'"@type": "BreadcrumbList", "itemListElement":\n {{"@type": "ListItem", {entry}}}')


def _article(more: str) -> str:
    return json_ld(f'"@type": "Article", "author": "The desk", "headline": "Frost",\n "image": "/frost.jpg", {more}')


_HOME = '"name": "Home", "position": 1'
_DATED = '"datePublished": "2024-04-29", "dateModified": "2024-05-01T09:00:00Z"'

MISSING_REQUIRED = Rule(
    "missing-required",
    "error",
    "Under --profile rich-results: Google's documentation requires this for the feature.",
    wrong=_trail('"name": "Home"'),
    right=_trail(_HOME),
)
UNUSABLE_REQUIRED = Rule(
    "unusable-required",
    "error",
    "Under --profile rich-results: Google needs this value for the feature, and cannot use it as it is. It may be "
    "out of range, in the wrong form, of the wrong type or given twice.",
    wrong=_trail('"name": "Home", "position": 0'),
    right=_trail(_HOME),
)
MISSING_RECOMMENDED = Rule(
    "missing-recommended",
    "warning",
    "Under --profile rich-results: Google's documentation recommends this for the feature. Give it if it applies, "
    "or pass it over with --ignore missing-recommended:PROPERTY.",
    wrong=_article('"datePublished": "2024-04-29"'),
    right=_article(_DATED),
)
UNUSABLE_RECOMMENDED = Rule(
    "unusable-recommended",
    "warning",
    "Under --profile rich-results: the markup may be legal, but Google will leave this value out or misread it, "
    "or has nothing to show for it.",
    wrong=_article(_DATED.replace("00Z", "00")),
    right=_article(_DATED),
)

FEATURE_CODES = frozenset(
    rule.code for rule in (MISSING_REQUIRED, UNUSABLE_REQUIRED, MISSING_RECOMMENDED, UNUSABLE_RECOMMENDED)
)
