"""Digits and their marks in any script, as ASCII."""

import re
import unicodedata

_FOREIGN_DIGIT = re.compile(r"(?![0-9])\d")
_DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
# NFKC would do much of this, but it also lowers raised digits, and 34⁹⁵ is not 3495.
_PLAIN_MARKS = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **str.maketrans("\xa0\u2009\u202f\u3000−٬،￠￡￥￦", "    -',¢£¥₩", _DIRECTION_MARKS + "\u200b\u2060\ufeff"),
}


def plain(text: str) -> str:
    if text.isascii():
        return text
    return _FOREIGN_DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0])), text.translate(_PLAIN_MARKS)).strip()
