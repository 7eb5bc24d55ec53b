"""Values that are not of the kind that their property expects."""

import re

from md2rdf.core.findings import Rule, quote
from md2rdf.core.rules import values as rules
from md2rdf.core.rules.page import BAD_URL
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.rdf.terms import Literal
from md2rdf.validation.schemaorg import fitting, reach
from md2rdf.validation.schemaorg.occurrences import Occurrence
from md2rdf.validation.schemaorg.registry import clause_of, explains
from md2rdf.validation.schemaorg.shapes import Shape
from md2rdf.values import prices, texts
from md2rdf.values.forms import FORMS
from md2rdf.values.mending import value_meant
from md2rdf.values.ranges import range_of
from md2rdf.values.written import Mend, Written, written_value
from md2rdf.vocab.schemaorg import vocabulary

_WHOLE_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_PLAIN_DECIMAL = re.compile(r"[0-9]+(?:\.[0-9]+)?")


@explains(
    rules.BAD_DATE,
    rules.BAD_DURATION,
    rules.BAD_NUMBER,
    rules.DECIMAL_COMMA,
    rules.BAD_CURRENCY,
    rules.BAD_BOOLEAN,
    BAD_URL,
)
def unreadable_value(occurrence: Occurrence, shape: Shape) -> Diagnostic:
    link = "the link " if isinstance(occurrence.statement.object, str) else ""
    message = f"{occurrence.name}: {link}{quote(occurrence.text)} {clause_of(shape)}"
    return occurrence.diagnostic(shape.rule, message, _meant(occurrence, shape.rule))


@explains(rules.BAD_PRICE)
def unreadable_price(occurrence: Occurrence, shape: Shape) -> Diagnostic:
    written, stated = texts.bare(_written(occurrence)), occurrence.data.currencies.of(occurrence.statement)
    if currency := prices.conflicting_currency(written, stated):
        clause = f"is in another currency than priceCurrency, {quote(currency)}; give a plain decimal and its currency"
        return occurrence.about_value(shape.rule, clause)
    diagnostic = unreadable_value(occurrence, shape)
    # Text that people read stays in the page. Other text is replaced, and its currency would go with it.
    is_safe = occurrence.statement.origin.is_prose or prices.can_drop_sign(written, stated)
    return diagnostic if is_safe else diagnostic._replace(fix=None)


@explains(rules.BAD_ENUMERATION)
def unknown_member(occurrence: Occurrence, shape: Shape) -> Diagnostic:
    clause = f"is not a member of {fitting.either(vocabulary().ranges[occurrence.name])}"
    mend = _meant(occurrence, shape.rule) if occurrence.data.may_search(occurrence.text) else None
    return occurrence.about_value(shape.rule, clause, mend)


@explains(rules.EMPTY_VALUE)
def empty_value(occurrence: Occurrence, shape: Shape) -> Diagnostic:
    message = f"{occurrence.name} is empty"
    if occurrence.name in ("image", "logo") and any(reach.inner_attributes(occurrence, "img")):
        message += "; put the property on the <img> inside"
    return occurrence.diagnostic(shape.rule, message, _in_reach(occurrence))


def _meant(occurrence: Occurrence, rule: Rule) -> Mend | None:
    if occurrence.data.item(occurrence.statement.object):
        return None
    read = value_meant(rule, occurrence.predicate, _written(occurrence))
    nearby = _in_reach(occurrence)
    return nearby if nearby and (nearby.certain or not read) else read


def _written(occurrence: Occurrence) -> Written:
    statement, record = occurrence.statement, occurrence.record
    if not record:
        return Written(occurrence.text, statement.object.language if isinstance(statement.object, Literal) else None)
    written = written_value(statement, record.document)
    return written._replace(text=written.text.strip())


def _in_reach(occurrence: Occurrence) -> Mend | None:
    """`datetime` says what the text means wherever it stands. Other attributes only hint at it."""
    expected = range_of(occurrence.predicate)
    if not expected or not (own := reach.own_attributes(occurrence)):
        return None
    if forms := [FORMS[kind] for kind in ("Date", "DateTime", "Time", "Duration") if kind in expected.types]:
        form = re.compile("|".join(forms))
        times = {each.get("datetime", "") for each in reach.inner_attributes(occurrence, "time")}
        for text in [own.get("datetime", ""), *(times if len(times) == 1 else ())]:
            if form.fullmatch(text):
                return Mend(text, True)
        hints = {text for text in own.values() if _WHOLE_DAY.match(text) or text.startswith("PT")}
        hints = set(filter(form.fullmatch, hints))
    elif expected.kinds == {"Price"}:
        named = ("value", "data-value", "data-amount", f"data-{occurrence.name.lower()}")
        hints = {own[name] for name in named if _PLAIN_DECIMAL.fullmatch(own.get(name, ""))}
    else:
        return None
    return Mend(hints.pop(), False) if len(hints) == 1 else None
