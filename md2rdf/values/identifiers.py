"""GTINs and ISBNs, which end in a check digit."""

import re

from md2rdf.core.findings import quote
from md2rdf.values.written import Doubt, Suggestion

GTIN_LENGTHS = {"gtin": (8, 12, 13, 14), "gtin8": (8,), "gtin12": (12,), "gtin13": (13,), "gtin14": (14,)}

_LABEL = re.compile(r"(?:ISBN|EAN|UPC|GTIN)(?:-?(?:8|1[0234])(?=[: ]))?:? ?", re.IGNORECASE)


def gtin_doubt(name: str, text: str) -> Doubt | None:
    from stdnum import ean

    if name == "gtin" and text.startswith(("http://", "https://")):  # a GS1 Digital Link
        return None
    lengths, number = GTIN_LENGTHS[name], ean.compact(text)
    if not re.fullmatch("[0-9]+", number):
        bare = ean.compact(_LABEL.sub("", text))
        suggestion = Suggestion(bare, certain=True) if len(bare) in lengths and ean.is_valid(bare) else None
        return Doubt("bad-gtin", f"{quote(text)} is not a GTIN, which has only digits", suggestion)
    if not number.strip("0"):
        return Doubt("bad-gtin", f"{quote(text)} is a placeholder and no GTIN")
    if len(number) in lengths:
        return None if ean.is_valid(number) else Doubt("bad-gtin", f"{quote(text)} has the wrong check digit")
    message = f"{quote(text)} has {len(number)} digits, not {' or '.join(map(str, lengths))}"
    if ean.is_valid(number):
        message += f"; it is a valid gtin{len(number)}"
    # Zeros in front do not change a GTIN, and a spreadsheet or a JSON number drops them.
    resized = next((number.lstrip("0").zfill(length) for length in lengths if length >= len(number.lstrip("0"))), "")
    if len(number) >= 11 and ean.is_valid(resized):
        return Doubt("bad-gtin", message, Suggestion(resized, certain=ean.is_valid(number)))
    return Doubt("bad-gtin", message)


def isbn_doubt(text: str) -> Doubt | None:
    from stdnum import isbn
    from stdnum.exceptions import InvalidChecksum, ValidationError

    # stdnum accepts nine digits as a book number of the 1960s, but they are nearly always an ISBN that lost its zero.
    if len(digits := re.sub("[ -]", "", _LABEL.sub("", text.removeprefix("urn:isbn:")))) == 9 and digits[:8].isdigit():
        suggestion = Suggestion("0" + digits, certain=False) if isbn.is_valid(digits) else None
        return Doubt("bad-isbn", f"{quote(text)} has 9 digits, and an ISBN has 10 or 13", suggestion)
    try:
        isbn.validate(text.removeprefix("urn:isbn:"))
    except InvalidChecksum:
        return Doubt("bad-isbn", f"{quote(text)} has the wrong check digit")
    except ValidationError:
        bare = _LABEL.sub("", text)
        message = f"{quote(text)} is not an ISBN, which has 10 digits, or 13 that start with 978 or 979"
        return Doubt("bad-isbn", message, Suggestion(bare, certain=True) if isbn.is_valid(bare) else None)
    return None
