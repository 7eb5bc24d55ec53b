"""The text inside the character references, quotes or HTML tags that a template has added."""

import html
import json
import re
from html.entities import html5

from md2rdf.html.source import without_surrogates
from md2rdf.values.written import Suggestion, Written

REFERENCE_NAME = "(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});"
_REFERENCE = re.compile(f"&{REFERENCE_NAME}")
_QUOTED = re.compile(r"""(["']|&quot;|&#34;)((?:\\.|(?!\1)[^"\\])*+)\1""")

_INLINE_TAGS = "a|b|em|font|i|mark|small|span|strong|u"
_BLOCK_TAGS = "article|blockquote|br|div|h[1-6]|hr|p|section"
# Without these the text may mean something else, as m<sup>2</sup> and <del>20</del> do, or lose its structure.
_MEANINGFUL_TAGS = "code|del|figure|iframe|img|li|ol|s|script|style|sub|sup|table|tbody|td|th|tr|ul"
_HTML_TAG = re.compile(
    rf"""(?:<|&lt;) (?P<end>/)? (?: (?P<inline>{_INLINE_TAGS}) | (?P<block>{_BLOCK_TAGS}) | {_MEANINGFUL_TAGS} )
    (?P<attributes> \s++[\w:-]++= (?:(?!&[lg]t;)[^<>])*+ )? \s*+/? (?:>|&gt;)""",
    re.IGNORECASE | re.VERBOSE,
)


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


def html_tag_in(text: str) -> str | None:
    """The first tag, plain or escaped, if the text is HTML. A lone `<b>` or `<S>` may be only a word in brackets."""
    tags = list(_HTML_TAG.finditer(text))
    is_html = any(tag["end"] or tag["attributes"] or (tag["block"] or "").lower() in ("br", "p") for tag in tags)
    return tags[0][0] if is_html else None


def without_html_tags(text: str) -> Suggestion | None:
    """The plain text. It is certain if the tags only styled one line, so that no link and no line break is lost."""
    tags = list(_HTML_TAG.finditer(text))
    if not all(tag["inline"] or tag["block"] for tag in tags):
        return None
    lines = _HTML_TAG.sub(lambda tag: "\n" if tag["block"] else "", text).strip()
    if not lines or "<" in lines or "&lt;" in lines:
        return None
    has_link = any((tag["inline"] or "").lower() == "a" for tag in tags)
    # Once the text is no longer HTML, a character reference in it might not be decoded.
    is_certain = not has_link and "\n" not in lines and not _REFERENCE.search(lines)
    return Suggestion(re.sub("[ \t\r\n]+", " ", lines), is_certain)


def referenced_character(reference: re.Match[str]) -> str:
    name = reference[1]
    return html.unescape(f"&{name};") if name[0] == "#" else html5.get(f"{name};", reference[0])
