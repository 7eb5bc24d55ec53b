"""Values that a template printed without their quotes."""

import re

from md2rdf.syntaxes.jsonld.boundaries import Setting

_CODE = r"(?=[A-Z_./-]*+[0-9])[A-Z0-9][A-Z0-9_./-]*+"
_NUMERAL = r"[-+$£€¥]?\.?[0-9](?:[\w.:+/%-]|,[0-9])*+"
_URL = r"""https?://[^\s"'<>{}\\]++"""
_ONE_WORD = re.compile(f"{_URL}|{_NUMERAL}|{_CODE}")
_WITH_WORDS = re.compile(rf"{_NUMERAL}(?: \+?\w[\w.:/-]*+)++")


def is_plainly_text(written: str, setting: Setting) -> bool:
    """True for a number, a date, a code or a URL. A bare word may as well be a variable that was never filled in."""
    if _ONE_WORD.fullmatch(written):
        return True
    # In an array, a space may stand for a missing comma.
    return setting is Setting.OBJECT and _WITH_WORDS.fullmatch(written) is not None
