"""Digits that only markup keeps apart. Visitors read `34<sup>95</sup>` as 34.95, but its text is 3495."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from md2rdf.html.text import NOT_PROSE, collapse
from md2rdf.html.tree import Element, Tree

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_LONGEST = 60
_NEIGHBOURS = re.compile(r"\d\s*\d")
_RAISING_TAGS = frozenset({"sup", "small"})
_RAISING_CLASS = re.compile(
    r"(?:(?<![A-Za-z])|(?=[A-Z]))(?i:cent(?:s|imes|avos)?|decimals?|fraction|pence|penny|minor|sup(?:er|erscript)?)(?![a-z])"
)


class SplitDigits(str):
    """An element's text as written. `shown` marks each split: `34⁹⁵` where digits are raised, and else `34|95`."""

    shown: str


class _Run(NamedTuple):
    text: str
    holder: Element
    is_raised: bool


def marking_split_digits(tree: Tree, element: Element, written: str, prose: str) -> str:
    """`written`, as `SplitDigits` if it is short enough for a number and markup splits its digits."""
    if len(prose) > _LONGEST or not _NEIGHBOURS.search(prose):
        return written
    pieces: list[str] = []
    is_split = False
    last: _Run | None = None
    for run in _runs(tree, element):
        text, start = run.text, run.text.lstrip()[:1]
        if last and last.holder != run.holder and last.text.rstrip()[-1].isdecimal() and start.isdecimal():
            is_split = True
            text = _raised(text) if run.is_raised and not last.is_raised else "|" + text
        pieces.append(text)
        last = run if start else last
    if not is_split:
        return written
    split = SplitDigits(written)
    split.shown = collapse("".join(pieces))
    return split


def _runs(tree: Tree, element: Element) -> Iterator[_Run]:
    pending: list[tuple[Element | str, Element, bool]] = [(node, element, False) for node in tree.content(element)]
    pending.reverse()
    while pending:
        node, holder, is_raised = pending.pop()
        if isinstance(node, str):
            yield _Run(node, holder, is_raised)
        elif node.tag not in NOT_PROSE:
            raises = node.tag in _RAISING_TAGS or _RAISING_CLASS.search(node.attr("class") or "") is not None
            pending += [(child, node, is_raised or raises) for child in reversed(tree.content(node))]


def _raised(text: str) -> str:
    return re.sub(r"\d", lambda digit: RAISED_DIGITS[int(digit[0])], text)
