"""Values that are not of the kind that their property expects."""

import re
from collections.abc import Iterator
from dataclasses import replace

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import item, value_rule
from md2rdf.core.rules.page import BAD_URL
from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.validation.rules.checks import FailedShape, explains, page_check, statement_check
from md2rdf.validation.rules.context import PageContext, StatementContext
from md2rdf.validation.rules.links import is_blank_picture, lazy_source
from md2rdf.validation.rules.types import with_release_named
from md2rdf.validation.schemaorg import fitting
from md2rdf.values import booleans, currencies, dates, durations, members, numbers, prices, texts, urls
from md2rdf.values.ranges import PRICES, Range, range_of
from md2rdf.values.written import Suggestion, Written
from md2rdf.vocab.context import SCHEMA, term_name
from md2rdf.vocab.schemaorg import vocabulary

BAD_DATE = value_rule(
    "bad-date",
    "error",
    "Dates and times are ISO 8601, and must exist. Less precise forms, such as 2024 or 19:30, are fine.",
    "Article.datePublished",
    "29 April 2024",
    "2024-04-29",
    spoils_value=True,
)
BAD_DURATION = value_rule(
    "bad-duration",
    "error",
    "Durations are ISO 8601: P, any days, T, then hours, minutes and seconds.",
    "Recipe.cookTime",
    "1 hr 5 mins",
    "PT1H5M",
    spoils_value=True,
)
BAD_NUMBER = value_rule(
    "bad-number",
    "error",
    "A number is digits with at most a sign and a decimal point, and a count is a whole number.",
    "AggregateRating.reviewCount",
    "1,204 reviews",
    "1204",
    spoils_value=True,
)
DECIMAL_COMMA = value_rule(
    "decimal-comma",
    "warning",
    "Schema.org asks for a full stop as the decimal mark, in every language.",
    "Rating.ratingValue",
    "4,5",
    "4.5",
    spoils_value=True,
)
BAD_PRICE = value_rule(
    "bad-price",
    "error",
    "A price is a plain decimal, with no currency sign and no thousands mark. Put the currency in priceCurrency; "
    "a content attribute lets the visible text stay as it is.",
    "Offer.price",
    "$1,299.00",
    "1299.00",
    spoils_value=True,
)
BAD_CURRENCY = value_rule(
    "bad-currency",
    "error",
    "A currency is a three-letter ISO 4217 code in capitals.",
    "Offer.priceCurrency",
    "$",
    "USD",
    spoils_value=True,
)
BAD_BOOLEAN = value_rule(
    "bad-boolean",
    "error",
    "A boolean is true or false.",
    "Article.isAccessibleForFree",
    "yes",
    "true",
    spoils_value=True,
)
BAD_ENUMERATION = value_rule(
    "bad-enumeration",
    "error",
    "The property takes a member of a fixed list, by its URL or its bare name, or a URL of another vocabulary.",
    "Offer.availability",
    "in stock",
    "https://schema.org/InStock",
    spoils_value=True,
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
EMPTY_VALUE = value_rule(
    "empty-value",
    "warning",
    "The property expects a date, a number, a URL or the like, and is empty, or its value is an object with nothing "
    "in it. Fill it in or leave it out. For an optional detail of a step, such as its picture, it is a note.",
    "Article.datePublished",
    "",
    "2024-04-29",
)


FORMS = {
    "Date": dates.FORM,
    "DateTime": dates.DATE_TIME_FORM,
    "Time": dates.TIME_FORM,
    "Duration": durations.FORM,
    "Integer": numbers.INTEGER_FORM,
    "Number": numbers.FORM,
    "Boolean": booleans.FORM,
    "URL": urls.FORM,
}
"""The legal form of each of Schema.org's datatypes."""
CLAUSES = {
    BAD_DATE: "is not an ISO 8601 date or time",
    BAD_DURATION: "is not an ISO 8601 duration",
    BAD_NUMBER: "is not a plain number of the expected kind",
    DECIMAL_COMMA: "has a comma where a decimal point belongs",
    BAD_PRICE: "is not a plain decimal",
    BAD_CURRENCY: "is not an ISO 4217 currency code",
    BAD_BOOLEAN: "is neither true nor false",
    BAD_URL: "is not a URL",
}
_FORMS_TO_WRITE = {
    BAD_DATE: "write it as 2026-04-29, or 2026-04-29T08:00:00+02:00",
    BAD_DURATION: "write an hour and a half as PT1H30M",
    BAD_NUMBER: "write only digits, with a dot for any decimals",
    BAD_CURRENCY: "write three capitals, such as EUR",
}
# Plugins print these for every step or entry, filled or not, and an empty one costs nothing.
_DETAILS_OF_A_STEP = {"HowToStep": ("name", "image", "url", "video"), "ListItem": ("image",)}
_MOST_CHOICES_NAMED = 12
_FEWEST_UNLIKELY_MONTHS = 5
_ONLY_MONTHS = re.compile(r"P(?:0+Y)?0*([1-9][0-9]{0,3})M")
_EMPTY_OBJECT = re.compile(r'\{(?:\s*+"[^"]*+"\s*+:\s*+(?:null|\[\s*+\])\s*+,?)*+\s*+\}')
_PLAIN_DECIMAL = re.compile(r"[0-9]+(?:\.[0-9]+)?")


@explains(*CLAUSES)
def unreadable_value(context: StatementContext, shape: FailedShape) -> Diagnostic:
    link = "the link " if isinstance(context.statement.object, str) else ""
    message = f"{context.name}: {link}{quote(context.text)} {CLAUSES[shape.rule]}"
    meant = _meant(context, shape.rule)
    diagnostic = context.diagnostic(shape.rule, message, meant, hint=None if meant else _FORMS_TO_WRITE.get(shape.rule))
    return _with_currency_checked(diagnostic, context) if shape.rule is BAD_PRICE else diagnostic


def _with_currency_checked(bad_price: Diagnostic, context: StatementContext) -> Diagnostic:
    written, stated = texts.bare(context.written), context.data.currencies.of(context.statement)
    if currency := prices.conflicting_currency(written, stated):
        clause = f"is in another currency than priceCurrency, {quote(currency)}"
        hint = "give a plain decimal and its currency"
        return context.about_value(BAD_PRICE, clause, hint=hint, related=context.related("priceCurrency"))
    # Text that people read stays in the page. Other text is replaced, and its currency would go with it.
    is_safe = context.statement.origin.is_prose or prices.can_drop_sign(written, stated)
    return bad_price if is_safe else bad_price._replace(fix=None)


@statement_check(*PRICES)
def split_price(context: StatementContext) -> Iterator[Diagnostic]:
    """A price that is legal only because the markup between its digits is lost."""
    written = context.written
    if written.shown and re.fullmatch(prices.FORM, written.text):
        message = f"{context.name}: markup splits these digits, but machines read them as one number, {written.text}"
        yield context.diagnostic(SPLIT_PRICE, message, prices.suggest(written))


@statement_check("cookTime", "prepTime", "totalTime", "performTime", "timeRequired", "duration")
def months_for_minutes(context: StatementContext) -> Iterator[Diagnostic]:
    if not (found := _ONLY_MONTHS.fullmatch(context.text)):
        return
    types = context.item.types_meant
    # A course or a lease may last months, and so may a ham, but it does not cook for them.
    is_short = fitting.is_one_of(types, ["Recipe", "MediaObject", "Movie", "MusicRecording"])
    if is_short and (context.name in ("cookTime", "duration") or int(found[1]) >= _FEWEST_UNLIKELY_MONTHS):
        minutes = Suggestion(f"PT{found[1]}M", certain=False)
        yield context.about_value(MONTHS_FOR_MINUTES, "counts months", minutes, hint="minutes come after a T")


@explains(BAD_ENUMERATION)
def unknown_member(context: StatementContext, shape: FailedShape) -> Diagnostic:
    clause = f"is not a member of {fitting.either(vocabulary().ranges[context.name])}"
    suggestion = _meant(context, shape.rule) if context.data.searches.allows(context.text) else None
    diagnostic = context.about_value(shape.rule, clause, suggestion)
    if (name := term_name(context.text)) and name not in vocabulary().members:
        return with_release_named(diagnostic, suggestion)
    expected = range_of(context.predicate)
    if expected and not suggestion and 0 < len(choices := sorted(expected.members.values())) <= _MOST_CHOICES_NAMED:
        return diagnostic._replace(hint=f"write https://schema.org/ and one of {', '.join(choices)}")
    return diagnostic


@explains(EMPTY_VALUE)
def empty_value(context: StatementContext, shape: FailedShape) -> Diagnostic:
    hint = "give it a value, or leave the property out"
    if context.name in ("image", "logo") and (picture := next(context.inner_attributes("img"), None)):
        hint = "put the property on the <img> inside"
        if lazy_source(picture) or is_blank_picture(picture.get("src", "")):
            hint = "the <img> inside is blank until a script loads it, so give the real picture in a <link>"
    is_detail = any(context.name in _DETAILS_OF_A_STEP.get(kind, ()) for kind in context.item.types)
    rule = replace(shape.rule, severity="info") if is_detail else shape.rule
    return context.diagnostic(rule, f"{context.name} is empty", _from_attributes(context), hint=hint)


@page_check()
def empty_objects(page: PageContext) -> Iterator[Diagnostic]:
    """JSON-LD's `{}`. An object whose keys were dropped looks the same in the graph, so its text decides."""
    items = page.data.items
    for node, statements in page.view.referrers.items():
        if not isinstance(node, int) or node in items:
            continue
        for statement in statements:
            block, name = statement.origin, term_name(statement.predicate)
            if not isinstance(block, Block) or name not in vocabulary().ranges or statement.subject not in items:
                continue
            span = block.span_of(statement.address)
            if _EMPTY_OBJECT.fullmatch(block.text, span.start, span.end):
                context = StatementContext(page, items[statement.subject], f"{SCHEMA}{name}", statement)
                message = f"{name} is an empty object, so search engines get no {name}"
                yield context.diagnostic(EMPTY_VALUE, message, hint="fill it in, or leave the property out")


def _meant(context: StatementContext, rule: Rule) -> Suggestion | None:
    if context.value_item:
        return None
    read = value_meant(rule, context.predicate, context.written)
    nearby = _from_attributes(context)
    return nearby if nearby and (nearby.certain or not read) else read


def _from_attributes(context: StatementContext) -> Suggestion | None:
    """The right value, from the element's other attributes.

    `datetime` says what the text means wherever it stands. Other attributes only hint at it.
    """
    expected = range_of(context.predicate)
    if not expected or not (own := context.attributes()):
        return None
    if forms := [FORMS[kind] for kind in ("Date", "DateTime", "Time", "Duration") if kind in expected.types]:
        form = re.compile("|".join(forms))
        times = {each.get("datetime", "") for each in context.inner_attributes("time")}
        for text in [own.get("datetime", ""), *(times if len(times) == 1 else ())]:
            if form.fullmatch(text):
                return Suggestion(text, True)
        hints = {text for text in own.values() if dates.starts_with_day(text) or text.startswith("PT")}
        hints = set(filter(form.fullmatch, hints))
    elif expected.kinds == {"Price"}:
        named = ("value", "data-value", "data-amount", f"data-{context.name.lower()}")
        hints = {own[name] for name in named if _PLAIN_DECIMAL.fullmatch(own.get(name, ""))}
    else:
        return None
    return Suggestion(hints.pop(), False) if len(hints) == 1 else None


def value_meant(rule: Rule, predicate: str, written: Written) -> Suggestion | None:
    """What to write in the place of a value that breaks the rule."""
    expected = range_of(predicate)
    suggestion = _suggestion(rule, expected, texts.bare(written)) if expected else None
    return suggestion if suggestion and suggestion.text != written.text else None


def _suggestion(rule: Rule, expected: Range, written: Written) -> Suggestion | None:
    match rule.code:
        case BAD_DATE.code:
            date = dates.suggest(written) if expected.types & {"Date", "DateTime"} else None
            return date or (dates.suggest(written, time_only=True) if "Time" in expected.types else None)
        case BAD_DURATION.code:
            return durations.suggest(written)
        case BAD_NUMBER.code | DECIMAL_COMMA.code:
            return numbers.suggest(written, expected)
        case BAD_PRICE.code:
            return prices.suggest(written)
        case BAD_CURRENCY.code:
            return currencies.suggest(written)
        case BAD_BOOLEAN.code:
            return booleans.suggest(written)
        case BAD_ENUMERATION.code:
            return members.suggest(written, expected)
        case BAD_URL.code:
            return urls.suggest(written)
    return None
