"""Values that contradict another of the same item."""

from md2rdf.core.findings import quote
from md2rdf.core.rules.plausibility import DATES_OUT_OF_ORDER, RATING_OUT_OF_RANGE
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.validation.names import LATEST
from md2rdf.validation.schemaorg.occurrences import Occurrence
from md2rdf.validation.schemaorg.registry import explains
from md2rdf.validation.schemaorg.shapes import Shape


@explains(DATES_OUT_OF_ORDER)
def dates_out_of_order(occurrence: Occurrence, shape: Shape) -> Diagnostic:
    start = next(each.rpartition(":")[2] for each in shape.reads if not each.startswith(LATEST))
    return occurrence.about_value(shape.rule, f"is before {start}, {quote(occurrence.item.texts(start)[0])}")


@explains(RATING_OUT_OF_RANGE)
def rating_out_of_range(occurrence: Occurrence, shape: Shape) -> Diagnostic:
    worst, best = (next(iter(occurrence.item.texts(name)), None) for name in ("worstRating", "bestRating"))
    clause = f"is outside the scale from {(worst or '1')[:20]} to {(best or '5')[:20]}"
    if not occurrence.text.strip("0."):
        clause += "; leave the rating out until there is one"
    elif not worst or not best:
        clause += "; worstRating and bestRating give another scale"
    return occurrence.about_value(shape.rule, clause)
