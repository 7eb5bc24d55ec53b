"""Codes with a fixed form: GTINs and ISBNs, which end in a check digit, and language tags."""

import re
from collections.abc import Iterator

from md2rdf.core.rules.examples import value_rule
from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.rdf.terms import Literal
from md2rdf.validation.rules.checks import statement_check
from md2rdf.validation.rules.context import StatementContext
from md2rdf.values.written import Suggestion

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

GTIN_LENGTHS = {"gtin": (8, 12, 13, 14), "gtin8": (8,), "gtin12": (12,), "gtin13": (13,), "gtin14": (14,)}
_MISTYPED = "has the wrong check digit, so it is mistyped or made up"
_FROM_BARCODE = "copy the number under the barcode, or leave it out if there is none"
_LABEL = re.compile(r"(?:ISBN|EAN|UPC|GTIN)(?:-?(?:8|1[0234])(?=[: ]))?:? ?", re.IGNORECASE)
_POSIX_LOCALE = re.compile(r"([a-z]{2,3}(?:_[a-z]{4})?_(?:[a-z]{2}|[0-9]{3})|zh_han[st])(?:\.[\w-]+)?", re.IGNORECASE)


@statement_check(*GTIN_LENGTHS)
def bad_gtin(context: StatementContext) -> Iterator[Diagnostic]:
    from stdnum import ean

    text = context.exact_text
    is_digital_link = context.name == "gtin" and text.startswith(("http://", "https://"))  # GS1 allows these
    if is_digital_link or not isinstance(context.statement.object, Literal):
        return
    lengths, number = GTIN_LENGTHS[context.name], ean.compact(text)
    if not re.fullmatch("[0-9]+", number):
        bare = ean.compact(_LABEL.sub("", text))
        suggestion = Suggestion(bare, certain=True) if len(bare) in lengths and ean.is_valid(bare) else None
        yield context.about_text(BAD_GTIN, f"{quote(text)} is not a GTIN, which has only digits", suggestion)
    elif not number.strip("0"):
        yield context.about_text(
            BAD_GTIN, f"{quote(text)} is a placeholder, not a real barcode number", hint=_FROM_BARCODE
        )
    elif len(number) not in lengths:
        message = f"{quote(text)} has {len(number)} digits, not {' or '.join(map(str, lengths))}"
        is_valid = ean.is_valid(number)
        # Zeros in front do not change a GTIN, and a spreadsheet or a JSON number drops them.
        significant = number.lstrip("0")
        resized = next((significant.zfill(length) for length in lengths if length >= len(significant)), "")
        suggestion = Suggestion(resized, certain=is_valid) if len(number) >= 11 and ean.is_valid(resized) else None
        hint = f"it is a valid gtin{len(number)}" if is_valid else None
        yield context.about_text(BAD_GTIN, message, suggestion, hint=hint)
    elif not ean.is_valid(number):
        yield context.about_text(BAD_GTIN, f"{quote(text)} {_MISTYPED}", hint=_FROM_BARCODE)


@statement_check("isbn")
def bad_isbn(context: StatementContext) -> Iterator[Diagnostic]:
    from stdnum import isbn
    from stdnum.exceptions import InvalidChecksum, ValidationError

    text = context.exact_text
    if not isinstance(context.statement.object, Literal):
        return
    # stdnum accepts nine digits as a book number of the 1960s, but they are nearly always an ISBN that lost its zero.
    if len(digits := re.sub("[ -]", "", _LABEL.sub("", text.removeprefix("urn:isbn:")))) == 9 and digits[:8].isdigit():
        suggestion = Suggestion("0" + digits, certain=False) if isbn.is_valid(digits) else None
        yield context.about_text(BAD_ISBN, f"{quote(text)} has 9 digits, and an ISBN has 10 or 13", suggestion)
        return
    try:
        isbn.validate(text.removeprefix("urn:isbn:"))
    except InvalidChecksum:
        yield context.about_text(BAD_ISBN, f"{quote(text)} {_MISTYPED}", hint=_FROM_BARCODE)
    except ValidationError:
        bare = _LABEL.sub("", text)
        message = f"{quote(text)} is not an ISBN, which has 10 digits, or 13 that start with 978 or 979"
        yield context.about_text(BAD_ISBN, message, Suggestion(bare, certain=True) if isbn.is_valid(bare) else None)


@statement_check("inLanguage", "availableLanguage", "knowsLanguage", "subtitleLanguage")
def bad_language_tag(context: StatementContext) -> Iterator[Diagnostic]:
    """A language's name, such as "English", is allowed too, so only what is meant as a tag is reported."""
    text = context.exact_text
    if not isinstance(context.statement.object, Literal):
        return
    if re.fullmatch("en[-_]uk", text, re.IGNORECASE):
        tag = Suggestion("en-GB", certain=True)
        yield context.about_text(BAD_LANGUAGE_TAG, f"{quote(text)} has the wrong code for Britain", tag)
    elif found := _POSIX_LOCALE.fullmatch(text):
        message, tag = f"{quote(text)} is not a language code", Suggestion(found[1].replace("_", "-"), certain=True)
        yield context.about_text(BAD_LANGUAGE_TAG, message, tag, hint="write it with a hyphen, as in en-US")
