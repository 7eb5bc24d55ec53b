"""Where the parts of one start tag are: https://html.spec.whatwg.org/multipage/parsing.html#tag-name-state

The parser can say this too, but only for a whole page, at a quarter more than the cost of a second parse.
"""

import re
from typing import NamedTuple

_NAME = re.compile(r"<([A-Za-z][^\t\n\f />]*)")
_ATTRIBUTE = re.compile(
    r"""[\t\n\f /]*+ (?P<name> [^>][^\t\n\f />=]* )
        (?: [\t\n\f ]* = [\t\n\f ]* (?: "(?P<double>[^"]*)" | '(?P<single>[^']*)' | (?P<bare>[^\t\n\f >]*) ) )?""",
    re.VERBOSE,
)
_END = re.compile(r"[\t\n\f /]*>")
_QUOTES = {"double": '"', "single": "'", "bare": ""}


class Attribute(NamedTuple):
    start: int
    value_start: int
    value_end: int
    quote: str | None
    """Empty for a value without quotes, and None where the name stands alone."""

    @property
    def end(self) -> int:
        return self.value_end + len(self.quote or "")


class StartTag(NamedTuple):
    name: str
    start: int
    end: int
    attributes: dict[str, Attribute]
    """By name in lower case. Of a repeated one, the first counts."""


def start_tag_at(text: str, start: int) -> StartTag | None:
    if not (name := _NAME.match(text, start)):
        return None
    attributes: dict[str, Attribute] = {}
    at = name.end()
    while found := _ATTRIBUTE.match(text, at):
        at, form = found.end(), found.lastgroup or ""
        value_start, value_end = found.span(form) if form in _QUOTES else (at, at)
        attribute = Attribute(found.start("name"), value_start, value_end, _QUOTES.get(form))
        attributes.setdefault(found["name"].lower(), attribute)
    end = _END.match(text, at)
    return StartTag(name[1].lower(), start, end.end(), attributes) if end else None
