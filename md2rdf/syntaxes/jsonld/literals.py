"""JSON numbers, booleans and whole values as RDF literals."""

import json
import math
from decimal import Decimal
from typing import Any

from md2rdf.rdf.terms import RDF, XSD_BOOLEAN, XSD_DOUBLE, XSD_INTEGER, Literal, typed
from md2rdf.syntaxes.jsonld.json_values import Number

_LARGEST_INTEGER = 1e21


def scalar_literal(value: Number | bool, datatype: str | None, *, strict: bool) -> Literal:
    """The standard rewrites a number in canonical form; otherwise it keeps its digits."""
    if isinstance(value, bool):
        return typed("true" if value else "false", datatype or XSD_BOOLEAN)
    if not strict:
        return typed(value.text, datatype or written_datatype(value))
    if value.is_integer() and abs(value) < _LARGEST_INTEGER and datatype != XSD_DOUBLE:
        return typed(str(int(Decimal(value.text)) if value else 0), datatype or XSD_INTEGER)
    return typed(_canonical_double(value), datatype or XSD_DOUBLE)


def written_datatype(number: Number) -> str:
    return XSD_INTEGER if number.text.lstrip("-").isdigit() else XSD_DOUBLE


def _canonical_double(value: float) -> str:
    if math.isinf(value):
        return "INF" if value > 0 else "-INF"
    mantissa, exponent = f"{value:.15E}".split("E")
    whole, fraction = mantissa.split(".")
    return f"{whole}.{fraction.rstrip('0') or '0'}E{int(exponent)}"


def ordinary(value: Any) -> Any:
    """A parsed value with ordinary ints and floats."""
    if isinstance(value, dict):
        return {key: ordinary(each) for key, each in value.items()}
    if isinstance(value, list):
        return [ordinary(each) for each in value]
    if isinstance(value, Number):
        return json.loads(value.text) if math.isfinite(value) else value.text
    return value


def json_literal(value: Any) -> Literal:
    text = json.dumps(ordinary(value), ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    return Literal(text, RDF + "JSON")


def written_text(value: Any) -> str | None:
    """What the page gave for a string or a number, alone or in a value object."""
    if isinstance(value, dict):
        value = value.get("@value")
    return value.text if isinstance(value, Number) else value if isinstance(value, str) else None
