"""Types one value by what its property, of Schema.org or of Open Graph, expects."""

import re

from md2rdf.html.document import Document
from md2rdf.rdf.terms import XSD, Literal, Statement, Term
from md2rdf.syntaxes.opengraph import NAMESPACES
from md2rdf.values import booleans, currencies, dates, durations, members, numbers, prices, ranges, texts, urls
from md2rdf.values.currencies import StatedCurrencies
from md2rdf.values.ranges import Range
from md2rdf.values.written import Written, written_value
from md2rdf.vocab.context import SCHEMA, term_name
from md2rdf.vocab.near_misses import misspelt_term
from md2rdf.vocab.schemaorg import vocabulary

# A reader or a context gives these datatypes without knowing the property, so the property's range may replace them.
_REPLACEABLE = (XSD, SCHEMA)
_NEVER_READ = frozenset({"Text", "Quantity"})
_OPEN_GRAPH = tuple(NAMESPACES.values())
_OPEN_GRAPH_URL = re.compile(r".*[#:](?:url|secure_url|image|image:src|audio|video)")
_OPEN_GRAPH_PROSE = re.compile(r".*[#:](?:title|description|site_name|alt|section|tag|category|label\d)")
# Schema.org gives these properties the range Text, as it does prose, but their values are the same in any language.
_CODE_NAME = re.compile(
    r""".*(?:Code|I[dD]|Number|Format|Size|Version|[cC]urrency|Language|Timezone|-(?:in|out)put)
    | mpn | telephone | email | addressCountry | priceRange | openingHours | currenciesAccepted | additionalType
    | urlTemplate | httpMethod | contentType | contentRating | cssSelector | xpath | sha256 | interactionCount""",
    re.VERBOSE,
)
_NOT_WORDS = re.compile(r"[\W\d_]*|(?:https?:|mailto:|www\.|/)\S*")


def is_prose(statement: Statement) -> bool:
    """Whether the value is words in some language, and not a code, an address, or a number that could not be read."""
    _, predicate, value, _, _, _ = statement
    if not isinstance(value, Literal) or _NOT_WORDS.fullmatch(value.text):
        return False
    if predicate.startswith(_OPEN_GRAPH):
        return _OPEN_GRAPH_PROSE.fullmatch(predicate) is not None
    name = predicate.removeprefix(SCHEMA)
    if name in vocabulary().identifiers or _CODE_NAME.fullmatch(name):
        return False
    expected = ranges.range_of(predicate)
    if expected is None:
        return True
    is_typed = not expected.kinds.isdisjoint(("Price", "Moment", "Duration", "Boolean")) or expected.is_small
    return not is_typed and ("Text" in expected.kinds or ("Item" in expected.kinds and not expected.members))


def expected_range(predicate: str) -> Range | None:
    """The kinds of value that a property of Schema.org or of Open Graph takes."""
    return ranges.range_of(predicate) or _open_graph_range(predicate)


def _open_graph_range(predicate: str) -> Range | None:
    if not predicate.startswith(_OPEN_GRAPH):
        return None
    if predicate.endswith(":amount"):
        return Range(frozenset({"Price"}), {})
    if predicate.endswith(":currency"):
        return Range(frozenset({"Text"}), {}, is_currency=True)
    if predicate.endswith("_time"):
        return Range(frozenset({"Moment"}), {})
    return Range(frozenset({"URL"}), {}) if _OPEN_GRAPH_URL.fullmatch(predicate) else None


def typed_value(statement: Statement, expected: Range, document: Document, stated: StatedCurrencies) -> Term:
    value, kinds = statement.object, expected.kinds
    if isinstance(value, int):
        return value
    if isinstance(value, str):
        if not expected.members and "Boolean" not in kinds:
            return value
        link = Written(term_name(value) or misspelt_term(value) or statement.written or "")
        return _boolean_or_member(link, expected, is_link=True) or value
    text, datatype, _ = value
    if datatype and not datatype.startswith(_REPLACEABLE):
        return value
    if expected.is_currency and (code := currencies.read(Written(text))):
        return code
    if not kinds <= _NEVER_READ:
        written = written_value(statement, document)
        if text.startswith(('"', "'")):
            written = written._replace(text=texts.unquoted(text) or text)
        # A number that is typed already has a decimal point, in any language.
        if datatype and datatype.startswith(XSD) and numbers.plain_number(text):
            written = Written(text, "en")
        if found := _read(written, expected, document):
            has_sign = "Price" in kinds and not numbers.plain_number(text)
            return value if has_sign and prices.conflicting_currency(written, stated.of(statement)) else found
        if "Duration" in kinds and written.language and durations.read(written._replace(language=None)):
            # Without its language, a second cleaning would read it as English.
            return Literal(text, None, str(written.language))
    if datatype and (datatype.startswith(SCHEMA) or (kinds <= {"Text", "URL", "Item"} and "Text" in kinds)):
        return Literal(text)  # a SKU is text, even as a JSON number
    return value


def _read(written: Written, expected: Range, document: Document) -> Term | None:
    kinds = expected.kinds
    found = _boolean_or_member(written, expected, is_link=False)
    if not found and "Price" in kinds:
        found = prices.read(written)
    if not found and ("Number" in kinds or "Integer" in kinds):
        found = numbers.read(written, expected)
    if not found and "Moment" in kinds:
        found = dates.read(written)
    if not found and "Duration" in kinds:
        found = durations.read(written)
    if not found and ("URL" in kinds or "Item" in kinds):
        found = urls.read(written, expected, document.urls.resolve)
    return found


def _boolean_or_member(written: Written, expected: Range, *, is_link: bool) -> Term | None:
    boolean = booleans.read(written, expected) if "Boolean" in expected.kinds else None
    return boolean or (members.read(written, expected, is_link=is_link) if expected.members else None)
