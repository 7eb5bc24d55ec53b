"""Text that its own kind of value finds fault with: a check digit, an encoding, an escape."""

import re
from collections.abc import Iterator

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import item, value_rule
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.rdf.terms import Literal
from md2rdf.validation.rules.checks import check
from md2rdf.validation.rules.context import StatementContext
from md2rdf.validation.schemaorg import fitting
from md2rdf.values import languages
from md2rdf.values.doubts import doubts_about
from md2rdf.values.identifiers import GTIN_LENGTHS
from md2rdf.values.prices import split_doubt
from md2rdf.values.ranges import PRICES
from md2rdf.values.written import Suggestion, written_value

MOJIBAKE = value_rule(
    "mojibake",
    "warning",
    "Text in UTF-8 was read in another encoding on its way into the page, so each accent or sign became two or three.",
    "Recipe.name",
    "Cr&#195;&#168;me br&#195;&#187;l&#195;&#169;e",
    "Cr&egrave;me br&ucirc;l&eacute;e",
)
DOUBLE_ESCAPED = value_rule(
    "double-escaped",
    "warning",
    "The text was escaped twice, so its readers get a character reference in place of the character, "
    "or a name in quotes.",
    "Recipe.name",
    "Mac &amp;amp; cheese",
    "Mac &amp; cheese",
)
BAD_GTIN = value_rule(
    "bad-gtin",
    "warning",
    "A GTIN has 8, 12, 13 or 14 digits, as many as its property's name says, and the last is a check digit. "
    "A shop's own number belongs in sku.",
    "Product.gtin13",
    "4006381333932",
    "4006381333931",
)
BAD_ISBN = value_rule(
    "bad-isbn",
    "warning",
    "An ISBN has 10 or 13 digits, and the last is a check digit.",
    "Book.isbn",
    "9780306406158",
    "9780306406157",
)
BAD_LANGUAGE_TAG = value_rule(
    "bad-language-tag",
    "warning",
    "A language is a BCP 47 tag, whose parts are joined by hyphens. A system's locale name is not one.",
    "Article.inLanguage",
    "en_GB",
    "en-GB",
)
SPLIT_PRICE = Rule(
    "split-price",
    "warning",
    "The cents stand in an element of their own, with no decimal point, so the price is read as a hundred times more.",
    wrong=item("Offer", '<span itemprop="price">34<sup>95</sup></span>'),
    right=item("Offer", '<span itemprop="price" content="34.95">34<sup>95</sup></span>'),
)
MONTHS_FOR_MINUTES = value_rule(
    "months-for-minutes",
    "warning",
    "In a duration, M means months before the T and minutes after it.",
    "Recipe.cookTime",
    "P20M",
    "PT20M",
)


_BY_CODE = {rule.code: rule for rule in (MOJIBAKE, DOUBLE_ESCAPED, BAD_GTIN, BAD_ISBN, BAD_LANGUAGE_TAG)}
_LONGEST_SUGGESTION = 200
_FEWEST_UNLIKELY_MONTHS = 5
_ONLY_MONTHS = re.compile(r"P(?:0+Y)?0*([1-9][0-9]{0,3})M")


@check(
    *GTIN_LENGTHS, "isbn", *languages.PROPERTIES, when=lambda text: "&" in text or text[0] == '"' or not text.isascii()
)
def doubtful_text(context: StatementContext) -> Iterator[Diagnostic]:
    statement = context.statement
    if not isinstance(statement.object, Literal):
        return
    is_prose = statement.origin.is_prose
    # A fix replaces the whole value, so it starts from the page's own white space.
    text = context.text if is_prose or statement.written is None else statement.written.strip()
    for code, message, suggestion in doubts_about(context.name, text, in_json=statement.origin.syntax == "json-ld"):
        diagnostic = context.diagnostic(_BY_CODE[code], f"{context.name}: {message}", suggestion)
        if is_prose:  # readers would go on seeing the mistake, and no one would be told
            diagnostic = diagnostic._replace(fix=None)
        yield diagnostic._replace(suggestion=None) if len(text) > _LONGEST_SUGGESTION else diagnostic


@check(*PRICES)
def split_price(context: StatementContext) -> Iterator[Diagnostic]:
    if context.record and (doubt := split_doubt(written_value(context.statement, context.record.document))):
        yield context.diagnostic(SPLIT_PRICE, f"{context.name}: {doubt.message}", doubt.suggestion)


@check("cookTime", "prepTime", "totalTime", "performTime", "timeRequired", "duration")
def months_for_minutes(context: StatementContext) -> Iterator[Diagnostic]:
    if not (found := _ONLY_MONTHS.fullmatch(context.text)):
        return
    types = context.item.types_meant
    # A course or a lease may last months, and so may a ham, but it does not cook for them.
    is_short = fitting.is_one_of(types, ["Recipe", "MediaObject", "Movie", "MusicRecording"])
    if is_short and (context.name in ("cookTime", "duration") or int(found[1]) >= _FEWEST_UNLIKELY_MONTHS):
        clause = "counts months; minutes come after a T"
        yield context.about_value(MONTHS_FOR_MINUTES, clause, Suggestion(f"PT{found[1]}M", False))
