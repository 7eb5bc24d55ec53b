"""The text inside character references, or inside a pair of quotes, that a template has added."""

import html
import json
import re
from html.entities import html5

from md2rdf.html.source import without_surrogates
from md2rdf.values.written import Written

REFERENCE_NAME = "(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});"
_REFERENCE = re.compile(f"&{REFERENCE_NAME}")
_QUOTED = re.compile(r"""(["']|&quot;|&#34;)((?:\\.|(?!\1)[^"\\])*+)\1""")


def decoded(text: str) -> str:
    """Each character reference that has its semicolon, once. `&copy=1` in a URL stays."""
    return _REFERENCE.sub(referenced_character, text)


def unquoted(text: str) -> str | None:
    """The text inside a pair of quotes that enclose all of it, decoded where it is a JSON string."""
    if not (found := _QUOTED.fullmatch(text)):
        return None
    try:
        return without_surrogates(json.loads(f'"{found[2]}"'))
    except ValueError:
        return found[2]


def bare(written: Written) -> Written:
    """A date, a number or the like, without any quotes around it or character references in it."""
    text = decoded(written.text) if "&" in written.text and "://" not in written.text else written.text
    inner = unquoted(text)
    return written._replace(text=inner or text) if inner or text != written.text else written


def referenced_character(reference: re.Match[str]) -> str:
    name = reference[1]
    return html.unescape(f"&{name};") if name[0] == "#" else html5.get(f"{name};", reference[0])
