"""Edits that give a name or a value new text. They escape it for its place, and never change what visitors see."""

import json
import re

from md2rdf.core.spans import Edit, Extent, Within
from md2rdf.html.locations import Location
from md2rdf.html.source import SourceText, StartTag

_JSON_SCALAR = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|true|false")
_NEEDS_QUOTES = re.compile(r"""[\t\n\f\r "'=<>`]|\A\Z""")
# Browsers act on these wherever they stand, so a new value would change a link, a picture or a gauge.
_VISIBLE_ATTRIBUTES = ("href", "src", "data", "value")
_INVISIBLE_ELEMENTS = ("link", "meta", "data")


def replacement_edit(location: Location, extent: Extent, text: str, source: SourceText) -> Edit | None:
    """None where the text cannot be replaced safely."""
    if extent.within is Within.JSON_STRING:
        escaped = json_string(text)[1:-1].replace("'", "\\u0027")
        return Edit(extent.start, extent.end, escaped.replace("&", "\\u0026") if source.is_xml else escaped)
    if extent.within is Within.JSON_SCALAR:
        return Edit(extent.start, extent.end, text if _JSON_SCALAR.fullmatch(text) else json_string(text))
    position = location.position()
    tag = position and source.start_tag(position)
    if not tag or extent.within is Within.MARKUP:
        return None
    if extent.within is Within.ATTRIBUTE:
        return _in_attribute(tag, extent, text, source)
    return None if location.word else _beside_text(tag, text)


def json_string(text: str) -> str:
    """A JSON string in ASCII, which fits any page's encoding, and with no `<` that could end the script."""
    return json.dumps(text).replace("<", "\\u003c")


def _in_attribute(tag: StartTag, extent: Extent, text: str, source: SourceText) -> Edit | None:
    for name, attribute in tag.attributes.items():
        if attribute.value_start <= extent.start and extent.end <= attribute.value_end:
            if name in _VISIBLE_ATTRIBUTES and tag.name not in _INVISIBLE_ELEMENTS:
                return None
            if attribute.quote or not _NEEDS_QUOTES.search(text):
                return Edit(extent.start, extent.end, _escaped(text))
            before = source.text[attribute.value_start : extent.start].replace('"', "&quot;")
            after = source.text[extent.end : attribute.value_end].replace('"', "&quot;")
            return Edit(attribute.value_start, attribute.value_end, f'"{before}{_escaped(text)}{after}"')
    return None


def _beside_text(tag: StartTag, text: str) -> Edit | None:
    """Adds a `content` or `datetime` attribute, so that the element's visible text stays as it is."""
    name = "datetime" if tag.name == "time" else "content"
    last = max(tag.attributes.values(), default=None)
    if last is None or name in tag.attributes or (last.quote == "" and last.value_start == last.value_end):
        return None
    quote = last.quote or '"'
    return Edit(last.end, last.end, f" {name}={quote}{_escaped(text)}{quote}")


def _escaped(text: str) -> str:
    from html import escape

    return escape(text).encode("ascii", "xmlcharrefreplace").decode()
