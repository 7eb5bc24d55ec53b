"""One value, typed by what its property expects."""

import re
from collections.abc import Callable

from md2rdf.clean import numbers, times
from md2rdf.clean.ranges import Range, squashed
from md2rdf.core import iris
from md2rdf.rdf.terms import XSD, XSD_BOOLEAN, XSD_DECIMAL, XSD_INTEGER, Literal, Statement, Term
from md2rdf.vocab.context import SCHEMA, term_name, unified

# Types that a reader or a context put on a value by its looks alone.
_REPLACEABLE = (XSD, SCHEMA)
_BARE_PATH = re.compile(r"(?!(?:null|undefined|none|true|false)\Z)[\w-]+/?(?:[?#][^\s{}]*)?", re.IGNORECASE)
_LEADING_ZERO = re.compile("0[0-9]")


def typed_value(
    statement: Statement, expected: Range, language: str | None, resolve: Callable[[str], str | None]
) -> Term:
    value, kinds = statement.object, expected.kinds
    if isinstance(value, int):
        return value
    if isinstance(value, str):
        return _named(term_name(value) or statement.written or "", expected, is_url=True) or value
    text, datatype, _ = value
    if datatype and not datatype.startswith(_REPLACEABLE):
        return value
    found: Term | None = None
    if expected.members or "Boolean" in kinds:
        name = term_name(text)
        found = _named(name or text, expected, is_url=bool(name))
    if not found and "Price" in kinds:
        found = _price(statement, value, language)
    if not found and ("Number" in kinds or "Integer" in kinds):
        found = _number(value, expected, language)
    if not found and "Moment" in kinds:
        found = times.moment(text, language)
    if not found and "Duration" in kinds:
        found = times.duration(text)
    if not found and ("URL" in kinds or "Item" in kinds) and _is_url(text, kinds):
        found = (url := resolve(text)) and unified(url)
    if found:
        return found
    if datatype and (datatype.startswith(SCHEMA) or (kinds <= {"Text", "URL", "Item"} and "Text" in kinds)):
        return Literal(text)  # a SKU is text, even as a JSON number
    return value


def _named(name: str, expected: Range, *, is_url: bool) -> Term | None:
    """A boolean or an enumeration member. Where free text is allowed too, a bare word may be just that."""
    if "Boolean" in expected.kinds and name.lower() in ("true", "false"):
        return Literal(name.lower(), XSD_BOOLEAN)
    if expected.kinds == {"Boolean"} and name in ("0", "1"):
        return Literal("true" if name == "1" else "false", XSD_BOOLEAN)
    member = expected.members.get(squashed(name)) if expected.members else None
    return SCHEMA + member if member and (is_url or "Text" not in expected.kinds) else None


def _price(statement: Statement, value: Literal, language: str | None) -> Literal | None:
    """Markup meant for machines takes a decimal point. In the text of a German page, 1.299 is over a thousand."""
    follows_language = statement.origin.is_prose and not value.datatype and numbers.decimal_mark(language) == ","
    number = None if follows_language else numbers.plain_number(value.text)
    number = number or numbers.amount(value.text, language)
    return Literal(number, XSD_DECIMAL) if number else None


def _number(value: Literal, expected: Range, language: str | None) -> Literal | None:
    text = value.text
    if "Text" in expected.kinds and _LEADING_ZERO.match(text):
        return None  # the zeros may matter
    number = numbers.plain_number(text)
    whole_only = "Number" not in expected.kinds
    if number is None or (whole_only and "." in number and not value.datatype):
        number = numbers.local_number(text, language)
    if number is None:
        return None
    whole, _, fraction = number.partition(".")
    if not fraction or (whole_only and not fraction.strip("0")):
        return Literal(whole, XSD_INTEGER)
    return None if whole_only else Literal(number, XSD_DECIMAL)


def _is_url(text: str, kinds: frozenset[str]) -> bool:
    if "Text" in kinds:
        return (
            "URL" in kinds
            and text.startswith(("http://", "https://"))
            and " " not in text
            and iris.looks_like_url(text)
        )
    if "URL" in kinds:
        return iris.looks_like_url(text) or (kinds == {"URL"} and _BARE_PATH.fullmatch(text) is not None)
    return text.startswith(("http://", "https://", "/")) and " " not in text and iris.looks_like_url(text)
