"""What a query gives, as terms and as ordinary Python values."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from md2rdf.rdf.terms import XSD, Literal, Term, Triple

_DECIMAL = re.compile(r"[+-]?[0-9.]+")
_DAY_TIME = re.compile(r"(-?)P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?")


@dataclass
class Result:
    """`truth` for ASK, `triples` for CONSTRUCT and DESCRIBE, else `columns` and `rows`.

    Rows and triples are worked out as they are read, so they can be read only once.
    """

    columns: list[str] = field(default_factory=list)
    rows: Iterable[list[Term | None]] = ()
    truth: bool | None = None
    triples: Iterable[Triple] | None = None
    notes: list[str] = field(default_factory=list)

    def collected(self) -> "Result":
        """The same result with all its rows, or its distinct triples, read into a list."""
        triples = None if self.triples is None else list(dict.fromkeys(self.triples))
        return replace(self, rows=list(self.rows), triples=triples)


def _decimal(text: str) -> Decimal:
    if not _DECIMAL.fullmatch(text):  # Python's would also take NaN and 1_000
        raise ValueError("not a decimal")
    return Decimal(text)


def _timedelta(text: str) -> timedelta:
    found = _DAY_TIME.fullmatch(text)
    if not found:
        raise ValueError("months and years have no fixed length")
    days, hours, minutes, seconds = (float(count or 0) for count in found.groups()[1:])
    return timedelta(days=days, hours=hours, minutes=minutes, seconds=seconds) * (-1 if found[1] else 1)


_CONVERTERS: dict[str | None, Callable[[str], Any]] = {
    XSD + "integer": int,
    XSD + "decimal": _decimal,
    XSD + "double": float,
    XSD + "float": float,
    XSD + "boolean": {"true": True, "false": False}.__getitem__,
    XSD + "date": lambda text: date.fromisoformat(text[:10]),
    XSD + "dateTime": datetime.fromisoformat,
    XSD + "time": time.fromisoformat,
    XSD + "duration": _timedelta,
    XSD + "dayTimeDuration": _timedelta,
}


def python_value(term: Term | None) -> Any:
    """A number, date or the like where Python has a type for the literal, and otherwise text."""
    if not isinstance(term, Literal):
        return None if term is None else plain_text(term)
    try:
        return _CONVERTERS[term.datatype](term.text) if term.datatype else term.text
    except (KeyError, ValueError, ArithmeticError):
        return term.text


def plain_text(term: Term | None) -> str:
    if isinstance(term, Literal):
        return term.text
    return f"_:b{term}" if isinstance(term, int) else term or ""
