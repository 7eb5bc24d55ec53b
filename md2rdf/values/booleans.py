"""True and false."""

from md2rdf.rdf.terms import XSD_BOOLEAN, Literal
from md2rdf.values.ranges import Range
from md2rdf.values.written import Suggestion, Written
from md2rdf.vocab.context import term_name

FORM = "[01]|(https://schema[.]org/)?([Tt]rue|TRUE|[Ff]alse|FALSE)"

_DIGITS = {"1": "true", "0": "false"}
_WORDS = {"true": "true", "yes": "true", "y": "true", "false": "false", "no": "false", "n": "false"}


def read(written: Written, expected: Range) -> Literal | None:
    name = (term_name(written.text) or written.text).lower()
    if name in ("true", "false"):
        return Literal(name, XSD_BOOLEAN)
    return Literal(_DIGITS[name], XSD_BOOLEAN) if name in _DIGITS and expected.kinds == {"Boolean"} else None


def suggest(written: Written) -> Suggestion | None:
    meant = _WORDS.get((term_name(written.text) or written.text).lower())
    return Suggestion(meant, certain=True) if meant else None
