"""Values that contradict another of the same item."""

from collections.abc import Iterator
from decimal import Decimal

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import json_ld
from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.validation.names import LATEST
from md2rdf.validation.rules.checks import FailedShape, explains, statement_check
from md2rdf.validation.rules.context import StatementContext
from md2rdf.values import durations, numbers
from md2rdf.values.written import Written

DATES_OUT_OF_ORDER = Rule(
    "dates-out-of-order",
    "warning",
    "Something ends before it starts, or was last changed before it was made, in whatever time zone it is read. "
    "A change up to 30 days before datePublished passes, since a post may be scheduled.",
    wrong=json_ld('"@type": "Event", "startDate": "2027-02-01", "endDate": "2027-01-03"'),
    right=json_ld('"@type": "Event", "startDate": "2027-02-01", "endDate": "2027-02-03"'),
)
RATING_OUT_OF_RANGE = Rule(
    "rating-out-of-range",
    "warning",
    "A rating lies between worstRating and bestRating, which are 1 and 5 unless they are given.",
    wrong=json_ld('"@type": "Rating", "ratingValue": 87'),
    right=json_ld('"@type": "Rating", "ratingValue": 87, "bestRating": 100'),
)
RANGE_OUT_OF_ORDER = Rule(
    "range-out-of-order",
    "warning",
    "The low end of a range of prices or values is above its high end, so no reader can use the range.",
    wrong=json_ld('"@type": "AggregateOffer", "lowPrice": 45, "highPrice": 9.5'),
    right=json_ld('"@type": "AggregateOffer", "lowPrice": 9.5, "highPrice": 45'),
)
TOTAL_TIME_TOO_SHORT = Rule(
    "total-time-too-short",
    "warning",
    "The total time, which search results show, is zero or shorter than one of its parts. It may be shorter than "
    "their sum, since preparing and cooking can overlap.",
    wrong=json_ld('"@type": "Recipe", "prepTime": "PT15M", "cookTime": "PT50M", "totalTime": "PT5M"'),
    right=json_ld('"@type": "Recipe", "prepTime": "PT15M", "cookTime": "PT50M", "totalTime": "PT1H5M"'),
)
RULES_THAT_COMPARE = (DATES_OUT_OF_ORDER, RATING_OUT_OF_RANGE, RANGE_OUT_OF_ORDER, TOTAL_TIME_TOO_SHORT)

_HIGH_ENDS = {"lowPrice": "highPrice", "minPrice": "maxPrice", "minValue": "maxValue"}
_FOUR_WEEKS = 28 * 86_400  # seconds


@explains(DATES_OUT_OF_ORDER)
def dates_out_of_order(context: StatementContext, shape: FailedShape) -> Diagnostic:
    start = next(each.rpartition(":")[2] for each in shape.reads if not each.startswith(LATEST))
    clause = f"is before {start}, {quote(context.item.texts(start)[0])}"
    return context.about_value(shape.rule, clause, related=context.related(start))


@explains(RATING_OUT_OF_RANGE)
def rating_out_of_range(context: StatementContext, shape: FailedShape) -> Diagnostic:
    worst, best = (next(iter(context.item.texts(name)), None) for name in ("worstRating", "bestRating"))
    clause = f"is outside the scale from {(worst or '1')[:20]} to {(best or '5')[:20]}"
    hint = None
    if not context.text.strip("0."):
        hint = "leave the rating out until there is one"
    elif not worst or not best:
        hint = "worstRating and bestRating give another scale"
    return context.about_value(shape.rule, clause, hint=hint, related=context.related("worstRating", "bestRating"))


@statement_check(*_HIGH_ENDS)
def range_out_of_order(context: StatementContext) -> Iterator[Diagnostic]:
    high_end = _HIGH_ENDS[context.name]
    low, high = (_only_number(context, name) for name in (context.name, high_end))
    if low is not None and high is not None and low > high:
        clause = (
            f"is above {high_end}, {quote(context.item.texts(high_end)[0])}, so searchers get a wrong range or none"
        )
        hint = f"give the lowest as {context.name}, and the highest as {high_end}"
        yield context.about_value(RANGE_OUT_OF_ORDER, clause, hint=hint, related=context.related(high_end))


@statement_check("totalTime")
def total_time_too_short(context: StatementContext) -> Iterator[Diagnostic]:
    if (total := _only_duration(context, "totalTime")) is None:
        return
    parts = {name: _only_duration(context, name) or 0 for name in ("prepTime", "cookTime", "performTime")}
    longest = max(parts, key=parts.__getitem__)
    # A part that takes months is itself the mistake, which months-for-minutes reports.
    if total < parts[longest] < _FOUR_WEEKS:
        problem = f"is shorter than {longest}, {quote(context.item.texts(longest)[0])}"
    elif total == 0:
        problem = "is zero"
    else:
        return
    hint = "give the time from start to finish, or leave totalTime out"
    clause = f"{problem}, so searchers see a wrong time"
    yield context.about_value(TOTAL_TIME_TOO_SHORT, clause, hint=hint, related=context.related(*parts))


def _only_number(context: StatementContext, name: str) -> Decimal | None:
    """None if the property has several values, since we cannot tell which to compare."""
    texts = context.item.texts(name)
    return numbers.strict_value(texts[0]) if len(texts) == 1 else None


def _only_duration(context: StatementContext, name: str) -> Decimal | None:
    texts = context.item.texts(name)
    return durations.in_seconds(Written(texts[0])) if len(texts) == 1 else None
