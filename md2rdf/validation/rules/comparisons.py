"""Values that contradict another of the same item."""

from md2rdf.core.findings import Rule, quote
from md2rdf.core.rules.examples import json_ld
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.validation.names import LATEST
from md2rdf.validation.rules.checks import Shape, explains
from md2rdf.validation.rules.context import StatementContext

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


@explains(DATES_OUT_OF_ORDER)
def dates_out_of_order(context: StatementContext, shape: Shape) -> Diagnostic:
    start = next(each.rpartition(":")[2] for each in shape.reads if not each.startswith(LATEST))
    diagnostic = context.about_value(shape.rule, f"is before {start}, {quote(context.item.texts(start)[0])}")
    return diagnostic._replace(related=context.related(start))


@explains(RATING_OUT_OF_RANGE)
def rating_out_of_range(context: StatementContext, shape: Shape) -> Diagnostic:
    worst, best = (next(iter(context.item.texts(name)), None) for name in ("worstRating", "bestRating"))
    clause = f"is outside the scale from {(worst or '1')[:20]} to {(best or '5')[:20]}"
    hint = None
    if not context.text.strip("0."):
        hint = "leave the rating out until there is one"
    elif not worst or not best:
        hint = "worstRating and bestRating give another scale"
    return context.about_value(shape.rule, clause, hint=hint)._replace(
        related=context.related("worstRating", "bestRating")
    )
