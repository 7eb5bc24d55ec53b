"""Strict JSON, with each number's digits kept."""

import json
import math
import re
from typing import Any, NoReturn, Self

_SURROGATE_START = re.compile(r"\\u[dD]")
# An escaped backslash is matched too, so that the "u" after one is not taken for an escape.
_HIGH, _LOW = "u[dD][89abAB][0-9a-fA-F]{2}", "u[dD][c-fC-F][0-9a-fA-F]{2}"
_SURROGATE_ESCAPES = re.compile(rf"\\(?:\\|{_HIGH}(?:\\{_LOW})?|{_LOW})")


class Number(float):
    """A JSON number that remembers how it was written."""

    __slots__ = ("text",)
    text: str

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, text)
        number.text = text
        return number

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _refuse(what: str) -> NoReturn:
    raise ValueError(f"{what} is not JSON")


def _with_distinct_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) != len(pairs):
        raise ValueError("a key is repeated")
    return members


_STANDARD = json.JSONDecoder(parse_float=Number, parse_int=Number, parse_constant=_refuse)
_FLAWLESS = json.JSONDecoder(
    parse_float=Number, parse_int=Number, parse_constant=_refuse, object_pairs_hook=_with_distinct_keys
)


def parse_standard(text: str) -> Any:
    """Parses JSON as the standard does: of a repeated key, the last value counts."""
    return _STANDARD.decode(_SURROGATE_ESCAPES.sub(lambda found: found[0] if _is_whole(found[0]) else "\ufffd", text))


def parse_flawless(text: str) -> Any:
    """Parses JSON that has nothing to report. Raises ValueError otherwise, even for a repeated key."""
    if "\\" in text and _SURROGATE_START.search(text) and not all(map(_is_whole, _SURROGATE_ESCAPES.findall(text))):
        raise ValueError("half of a surrogate pair")
    return _FLAWLESS.decode(text)


def with_python_numbers(value: Any) -> Any:
    """A parsed value with each `Number` as an int or a float."""
    if isinstance(value, dict):
        return {key: with_python_numbers(each) for key, each in value.items()}
    if isinstance(value, list):
        return [with_python_numbers(each) for each in value]
    if isinstance(value, Number):
        return json.loads(value.text) if math.isfinite(value) else value.text
    return value


def _is_whole(escapes: str) -> bool:
    return len(escapes) != len(r"\ud83d")
