"""Which kinds of value judge the plausibility of a property's text."""

from md2rdf.values import identifiers, languages, texts
from md2rdf.values.written import Doubt

_NAMES = frozenset({"name", "legalName", "givenName", "familyName", "sku", "mpn"})


def doubts_about(name: str, text: str, *, in_json: bool) -> list[Doubt]:
    """`name` is the property's short name in Schema.org. Each mend replaces the whole text."""
    doubts = []
    if name in identifiers.GTIN_LENGTHS and text:
        doubts.append(identifiers.gtin_doubt(name, text))
    elif name == "isbn" and text:
        doubts.append(identifiers.isbn_doubt(text))
    elif name in languages.PROPERTIES:
        doubts.append(languages.tag_doubt(text))
    elif name in _NAMES and in_json:
        doubts.append(texts.quoting_doubt(text))
    if not text.isascii():
        doubts.append(texts.encoding_doubt(text))
    # The body of a page may well spell out a reference to its readers.
    if "&" in text and (in_json or name not in ("articleBody", "text")):
        doubts.append(texts.escaping_doubt(text, in_json=in_json))
    return [doubt for doubt in doubts if doubt]
