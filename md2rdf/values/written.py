"""What every kind of value starts from, and what it offers in its place."""

from typing import NamedTuple

from md2rdf.core.languages import Inherited
from md2rdf.html.document import Document
from md2rdf.html.split_digits import SplitDigits
from md2rdf.rdf.terms import Literal, Statement
from md2rdf.values import digits

LONGEST = 100
"""No date, duration or number is longer, so longer text is not even tried."""


class Written(NamedTuple):
    text: str
    language: str | None = None
    is_prose: bool = False
    """People read it in the page, so it follows the habits of its language."""
    shown: str | None = None
    """The text as readers see it, where markup splits its digits."""

    @property
    def figures(self) -> str:
        """The text to read numbers from."""
        return digits.plain(self.shown or self.text)


class Suggestion(NamedTuple):
    """A legal form of what the author meant."""

    text: str
    certain: bool
    """The meaning is settled, so a fix may apply it. Otherwise it is only a suggestion."""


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
