"""`Written`, the text and language from which each kind of value is read, and the `Suggestion` offered in its place."""

import re
import unicodedata
from typing import NamedTuple

from md2rdf.core.languages import Inherited
from md2rdf.html.document import Document
from md2rdf.html.split_digits import SplitDigits
from md2rdf.rdf.terms import Literal, Statement

LONGEST = 100
"""No date, duration or number has more characters, so longer text is not even tried."""

_FOREIGN_DIGIT = re.compile(r"(?![0-9])\d")
_DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
# NFKC would do much of this, but it also lowers raised digits, and 34⁹⁵ is not 3495.
_PLAIN_MARKS = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **str.maketrans("\xa0\u2009\u202f\u3000−٬،￠￡￥￦", "    -',¢£¥₩", _DIRECTION_MARKS + "\u200b\u2060\ufeff"),
}


class Written(NamedTuple):
    text: str
    language: str | None = None
    is_prose: bool = False
    """Whether the text is visible in the page, and so follows its language's conventions."""
    shown: str | None = None
    """The text as readers see it, where markup splits its digits."""

    @property
    def figures(self) -> str:
        """The text to read numbers from: as visitors see it, with ASCII digits."""
        return ascii_digits(self.shown or self.text)


class Suggestion(NamedTuple):
    """A legal form of what the author meant."""

    text: str
    certain: bool
    """Whether the meaning is beyond doubt, so that a fix may apply it."""


def written_value(statement: Statement, document: Document) -> Written:
    value, origin = statement.object, statement.origin
    if not isinstance(value, Literal):
        return Written((statement.written or str(value)).strip())
    language = value.language
    if origin.syntax == "json-ld" and (language is None or isinstance(language, Inherited)):
        language = document.languages.of_page
    if value.datatype:
        return Written(value.text, language)
    shown = statement.written.shown if isinstance(statement.written, SplitDigits) else None
    return Written(value.text, language, origin.is_prose, shown)


def ascii_digits(text: str) -> str:
    """The text with the digits of any script, and the marks among them, as ASCII."""
    if text.isascii():
        return text
    return _FOREIGN_DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0])), text.translate(_PLAIN_MARKS)).strip()
