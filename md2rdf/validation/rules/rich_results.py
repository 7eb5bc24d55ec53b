"""What Google's rich results require and recommend. `validation/rich/` checks a page for it."""

from collections.abc import Iterable

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import json_ld
from md2rdf.validation.profiles import ONLY_RICH_RESULTS


def _trail(entry: str) -> str:
    return json_ld(f'"@type": "BreadcrumbList", "itemListElement":\n {{"@type": "ListItem", {entry}}}')


def _article(more: str) -> str:
    return json_ld(f'"@type": "Article", "author": "The desk", "headline": "Frost",\n "image": "/frost.jpg", {more}')


_HOME = '"name": "Home", "position": 1'
_DATED = '"datePublished": "2024-04-29", "dateModified": "2024-05-01T09:00:00Z"'

MISSING_REQUIRED = Rule(
    "missing-required",
    "error",
    "Google's documentation requires this for the feature.",
    wrong=_trail('"name": "Home"'),
    right=_trail(_HOME),
    options=ONLY_RICH_RESULTS,
)
UNUSABLE_REQUIRED = Rule(
    "unusable-required",
    "error",
    "Google needs this value for the feature, and cannot use it as it is. It may be "
    "out of range, in the wrong form, of the wrong type or given twice.",
    wrong=_trail('"name": "Home", "position": 0'),
    right=_trail(_HOME),
    options=ONLY_RICH_RESULTS,
)
MISSING_RECOMMENDED = Rule(
    "missing-recommended",
    "warning",
    "Google's documentation recommends this for the feature. Give it if it applies. It is a warning where Search "
    "Console raises it or it changes what a searcher sees, and otherwise a note.",
    wrong=_article('"datePublished": "2024-04-29"'),
    right=_article(_DATED),
    options=f"{ONLY_RICH_RESULTS} --notes lists the notes. To pass over one property, use --ignore "
    "missing-recommended:PROPERTY.",
)
UNUSABLE_RECOMMENDED = Rule(
    "unusable-recommended",
    "warning",
    "The markup may be legal, but Google will leave this value out or misread it, or has nothing to show for it.",
    wrong=_article(_DATED.replace("00Z", "00")),
    right=_article(_DATED),
    options=ONLY_RICH_RESULTS,
)


def recommendation(subject: str, needs: Iterable[str]) -> str:
    return f"{subject} could also give {'; '.join(needs)}"
