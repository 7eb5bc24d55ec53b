"""Markup that the visible page contradicts, or that another syntax on the same page does."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import json_ld
from md2rdf.core.wording import counted, quote
from md2rdf.html.diagnostics import Diagnostic, Related
from md2rdf.html.visible import VisiblePage
from md2rdf.syntaxes.table import SYNTAX_NAMES
from md2rdf.validation.rules.checks import page_check
from md2rdf.validation.rules.context import PageContext, StatementContext
from md2rdf.validation.rules.entities import CONFLICTING_VALUES
from md2rdf.validation.schemaorg.items import DataItem
from md2rdf.validation.shown import times
from md2rdf.validation.shown.offers import (
    Marked,
    MarkedPrices,
    by_syntax,
    marked_prices,
    offers_of,
    open_graph_conflict,
)
from md2rdf.validation.shown.prices import (
    NEAR_LINES,
    AmountKind,
    amounts_in,
    currency_conflict,
    price_conflict,
    readings_of,
)
from md2rdf.validation.shown.questions import unshown_questions
from md2rdf.validation.shown.ratings import count_conflict, rating_conflict
from md2rdf.validation.shown.stock import stock_conflict
from md2rdf.validation.shown.subject import Shown, Subject, subject_of
from md2rdf.values import durations, members
from md2rdf.values.written import Written


def _kettle(price: str) -> str:
    offer = f'"offers": {{"@type": "Offer", "price": "{price}", "priceCurrency": "USD"}}'
    return json_ld(f'"@type": "Product", "name": "Kettle",\n {offer}')


_ON_SALE = "<h1>Kettle</h1>\n<p><del>$49.90</del> $39.90</p>\n"

DIFFERS_FROM_PAGE = Rule(
    "differs-from-page",
    "warning",
    "The page shows another price, currency, availability, rating, number of reviews or time than its markup gives, or "
    "does not show a question of its FAQ. Search engines may then ignore the markup, or reject the product.",
    wrong=_ON_SALE + _kettle("49.90"),
    right=_ON_SALE + _kettle("39.90"),
)

_HOURS_AND_MINUTES = re.compile(r"P(?:0Y0M)?(?:[0-9]{1,3}D)?T[0-9HMS.]{2,20}")
_COUNTS = {"reviews": "reviewCount", "ratings": "ratingCount"}
_SAME_SOURCE = "write both from the same value in the template"
_MOST_QUESTIONS = 100


@page_check()
def differs_from_page(page: PageContext) -> Iterator[Diagnostic]:
    if subject := subject_of(page):
        offers = offers_of(subject)
        availabilities = page.values(offers, "availability")
        if prices := marked_prices(subject, offers):
            yield from _two_prices(subject, prices)
            yield from _price(subject, prices)
            yield from _currency(subject, prices, page.values(offers, "priceCurrency"))
        yield from _two_availabilities(availabilities)
        if subject.heading is not None:
            yield from _stock(subject, availabilities)
            yield from _rating(subject)
            yield from _times(subject)
    yield from _questions(page)


def _differs(subject: Subject, value: StatementContext, shown: Shown, remark: str = "is in the markup") -> Diagnostic:
    clause = f"{remark}, but the page shows {quote(shown.text)}"
    related = _seen(subject.visible, shown)
    return value.about_value(DIFFERS_FROM_PAGE, clause, hint=_SAME_SOURCE, related=related)


def _seen(visible: VisiblePage, shown: Shown) -> tuple[Related]:
    return (Related(visible.location(shown.start, shown.end), f"visitors see {quote(shown.text)}"),)


def _conflict(name: str, wrong: Marked, other: Marked) -> Diagnostic:
    source = "another script" if other.syntax == wrong.syntax else SYNTAX_NAMES[other.syntax]
    elsewhere = f"{source} gives {quote(other.text)}"
    message = f"{name}: {SYNTAX_NAMES[wrong.syntax]} gives this product {quote(wrong.text)}, but {elsewhere}"
    if wrong.context:
        diagnostic = wrong.context.diagnostic(CONFLICTING_VALUES, message)
    else:
        diagnostic = Diagnostic(CONFLICTING_VALUES, wrong.location, message, property=name, value=wrong.text)
    return diagnostic._replace(hint=f"remove one, or {_SAME_SOURCE}", related=(Related(other.location, elsewhere),))


def _two_prices(subject: Subject, prices: list[MarkedPrices]) -> Iterator[Diagnostic]:
    """Where two syntaxes or scripts give different prices, reports the price that visitors do not see."""
    if not any(item.is_a("Product") for item in subject.items):
        return
    tagged = open_graph_conflict(subject, prices)
    for one, other in combinations([*prices, tagged] if tagged else prices, 2):
        if one.contradict(other):
            amounts = amounts_in(subject.lines_near_name(NEAR_LINES))
            shown = [each for each in amounts if each.kind not in (AmountKind.FORMER, AmountKind.CHARGE)]
            if not any(map(other.include, shown)):
                yield _conflict("price", other.first, one.first)
            elif not any(map(one.include, shown)):  # two that are both shown are variants, or with and without tax
                yield _conflict("price", one.first, other.first)


def _two_availabilities(availabilities: list[StatementContext]) -> Iterator[Diagnostic]:
    for ones, others in combinations(by_syntax(availabilities), 2):
        if {_only_stock(ones), _only_stock(others)} == {True, False}:
            yield _conflict("availability", Marked.of(others[0]), Marked.of(ones[0]))


def _price(subject: Subject, prices: list[MarkedPrices]) -> Iterator[Diagnostic]:
    codes = {code for each in prices for code in each.currencies}
    conflict = price_conflict(subject, lambda amount: any(each.include(amount) for each in prices), codes)
    if conflict and (value := prices[0].first.context):
        remark = "is the former price" if conflict.is_former else "is in the markup"
        yield _differs(subject, value, conflict.own, remark)


def _currency(subject: Subject, prices: list[MarkedPrices], given: list[StatementContext]) -> Iterator[Diagnostic]:
    amounts = {amount for each in prices for amount in each.amounts}
    codes = {code for each in prices for code in each.currencies}
    if given and codes and (shown := currency_conflict(subject, amounts, codes)):
        yield _differs(subject, given[0], shown)


def _stock(subject: Subject, availabilities: list[StatementContext]) -> Iterator[Diagnostic]:
    is_in_stock = _only_stock(availabilities)
    if is_in_stock is not None and (shown := stock_conflict(subject, is_in_stock=is_in_stock)):
        yield _differs(subject, availabilities[0], shown)


def _only_stock(availabilities: list[StatementContext]) -> bool | None:
    """Whether the product is in stock, if all its offers say the same."""
    states = {members.is_in_stock(each.text) for each in availabilities}
    return states.pop() if len(states) == 1 else None


def _only_number(subject: Subject, items: list[DataItem], name: str) -> tuple[StatementContext, Decimal] | None:
    """None where it is given as two numbers, or as zero."""
    values = subject.page.values(items, name)
    choose = max if name.endswith("Count") else min  # 1,234 reviews, but a rating of 4.667
    numbers = {choose(readings_of(each.text), default=None) for each in values}
    return (values[0], number) if len(numbers) == 1 and (number := numbers.pop()) else None


def _rating(subject: Subject) -> Iterator[Diagnostic]:
    ratings = subject.page.parts(subject.items, "aggregateRating")
    best, rating = (_only_number(subject, ratings, name) for name in ("bestRating", "ratingValue"))
    scale = best[1] if best else Decimal(5)
    if rating and 0 < rating[1] <= scale and (shown := rating_conflict(subject, rating[1], scale)):
        yield _differs(subject, rating[0], shown)
    counts = {kind: found for kind, name in _COUNTS.items() if (found := _only_number(subject, ratings, name))}
    if counts and (conflict := count_conflict(subject, {kind: number for kind, (_, number) in counts.items()})):
        yield _differs(subject, counts[conflict[0]][0], conflict[1])


def _times(subject: Subject) -> Iterator[Diagnostic]:
    values, marked = {}, {}
    for name in times.NAMES:
        given = subject.page.values(subject.items, name)
        # Any other form, such as P30M for minutes, has its own finding.
        if len({each.text for each in given}) == 1 and _HOURS_AND_MINUTES.fullmatch(given[0].text):
            values[name], marked[name] = given[0], durations.in_seconds(Written(given[0].text))
    for name, shown in times.time_conflicts(subject, {name: each for name, each in marked.items() if each}).items():
        yield _differs(subject, values[name], shown)


def _questions(page: PageContext) -> Iterator[Diagnostic]:
    faqs = [item for item in page.data.items.values() if "FAQPage" in item.types]
    questions = [
        name for item in page.parts(faqs, "mainEntity")[:_MOST_QUESTIONS] for name in page.values([item], "name")[:1]
    ]
    if not questions or not (visible := page.visible):
        return
    answers = (page.values(page.parts([each.item], "acceptedAnswer"), "text") for each in questions)
    entries = [(each.text, answer[0].text if answer else "") for each, answer in zip(questions, answers, strict=True)]
    missing, instead = unshown_questions(visible, entries)
    if missing and instead:
        others = f", nor {counted(len(missing) - 1, 'other question')} of the FAQ" if missing[1:] else ""
        hint = "show each question and its answer on the page, or take it out of the markup"
        question = questions[missing[0]]
        message = f"the page does not show the question {quote(question.text)}{others}"
        yield question.diagnostic(DIFFERS_FROM_PAGE, message, hint=hint, related=_seen(visible, instead))
