"""Values that a template printed without their quotes."""

import json
import re

from md2rdf.html.source import without_surrogates
from md2rdf.syntaxes.jsonld.boundaries import Setting
from md2rdf.values.texts import decoded

_CODE = r"(?=[A-Z_./-]*+[0-9])[A-Z0-9][A-Z0-9_./-]*+"
_NUMERAL = r"[-+$£€¥]?\.?[0-9](?:[\w.:+/%-]|,[0-9])*+"
_URL = r"""https?://[^\s"'<>{}\\]++"""
_ONE_WORD = re.compile(f"{_URL}|{_NUMERAL}|{_CODE}")
_WITH_WORDS = re.compile(rf"{_NUMERAL}(?: \+?\w[\w.:/-]*+| [$£€¥])++")
# A string whose own quotes a template has HTML-escaped, in a block that is otherwise JSON.
_ESCAPED_QUOTE = "&(?:quot|[#]0*34|[#][xX]0*22);"
_ESCAPED_STRING = re.compile(
    rf"""(?P<open>{_ESCAPED_QUOTE}) (?P<text> (?:\\{_ESCAPED_QUOTE} | \\. | (?!{_ESCAPED_QUOTE})[^"\\\n])*+ )
    (?P<close>{_ESCAPED_QUOTE}) (?=\s*+[,\]}}])""",
    re.VERBOSE,
)
_INNER_QUOTE = re.compile(rf"(\\\\)|\\{_ESCAPED_QUOTE}")


def escaped_string_at(text: str, start: int) -> tuple[str, int] | None:
    """The text of a string such as `&quot;Tea&quot;`, and its end."""
    if not (found := _ESCAPED_STRING.match(text, start)):
        return None
    inside = _INNER_QUOTE.sub(lambda escape: escape[1] or '\\"', found["text"])
    try:
        return decoded(without_surrogates(json.loads(f'"{inside}"'))), found.end()
    except ValueError:
        return None


def is_plainly_text(written: str, setting: Setting) -> bool:
    """True for a number, a date, a code or a URL. A bare word may as well be a variable that was never filled in."""
    written = written.replace("\xa0", " ")
    if _ONE_WORD.fullmatch(written):
        return True
    # In an array, a space may stand for a missing comma.
    return setting is Setting.OBJECT and _WITH_WORDS.fullmatch(written) is not None
