"""Where a place is and when it is open. Schema.org takes any text for these, and gives their forms only in prose."""

from collections.abc import Iterator
from typing import NamedTuple

from md2rdf.core.rules.examples import value_rule
from md2rdf.core.wording import counted
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.validation.rules.checks import statement_check
from md2rdf.validation.rules.context import StatementContext
from md2rdf.values import geo, numbers, opening_hours

BAD_COORDINATES = value_rule(
    "bad-coordinates",
    "warning",
    "A latitude lies between -90 and 90, and a longitude between -180 and 180. A box, circle, line or polygon is "
    "made of such pairs, latitude first. No map can show any other.",
    "GeoCoordinates.latitude",
    "103.85211",
    "1.29027",
    spoils_value=True,
)
BAD_OPENING_HOURS = value_rule(
    "bad-opening-hours",
    "warning",
    "openingHours gives the days as Mo, Tu, We, Th, Fr, Sa and Su, and then the times on the 24-hour clock. "
    "Search engines and maps may ignore hours in any other form.",
    "Store.openingHours",
    "Mon to Fri, 9am to 5pm",
    "Mo-Fr 09:00-17:00",
    spoils_value=True,
)


class _Outline(NamedTuple):
    fewest_points: int
    most_points: int | None
    form: str


_OUTLINES = {
    "box": _Outline(2, 2, 'the south-west and the north-east corner, such as "51.2 -0.5 51.7 0.3"'),
    "circle": _Outline(1, 1, 'the centre and then the radius in metres, such as "51.5 -0.1 2000"'),
    "line": _Outline(2, None, 'two or more points, such as "51.2 -0.5 51.7 0.3"'),
    "polygon": _Outline(4, None, 'the corners and then the first again, such as "51 0 52 0 52 1 51 0"'),
}


@statement_check(*geo.LIMITS)
def coordinate_out_of_range(context: StatementContext) -> Iterator[Diagnostic]:
    limit, degrees = geo.LIMITS[context.name], numbers.strict_value(context.text)
    if degrees is None or abs(degrees) <= limit:
        return
    other = "longitude" if context.name == "latitude" else "latitude"
    partner = next(map(numbers.strict_value, context.item.texts(other)), None)
    if partner is not None and geo.is_on_earth(partner, degrees):
        hint = "latitude and longitude may have been swapped"
    else:
        hint = "give it in degrees with a decimal point, such as 51.50735"
    clause = f"is not between -{limit} and {limit}, so no map can show the place"
    yield context.about_value(BAD_COORDINATES, clause, hint=hint, related=context.related(other))


@statement_check(*_OUTLINES)
def unreadable_outline(context: StatementContext) -> Iterator[Diagnostic]:
    if fault := _fault_of_outline(context.name, context.text):
        hint = f"give {_OUTLINES[context.name].form}, each with its latitude first"
        yield context.about_value(BAD_COORDINATES, f"{fault}, so no map can show it", hint=hint)


def _fault_of_outline(name: str, text: str) -> str | None:
    outline = _OUTLINES[name]
    points = geo.points(text, has_radius=name == "circle")
    if points is None:
        return "is not a centre and a radius" if name == "circle" else "is not pairs of latitude and longitude"
    if not all(geo.is_on_earth(*point) for point in points):
        return "has a latitude beyond 90 or a longitude beyond 180"
    if not outline.fewest_points <= len(points) <= (outline.most_points or len(points)):
        return f"has {counted(len(points), 'point')}"
    if name == "polygon" and points[0] != points[-1]:
        return "does not end where it starts"
    return None


@statement_check("openingHours")
def unreadable_opening_hours(context: StatementContext) -> Iterator[Diagnostic]:
    if context.value_item or opening_hours.is_readable(context.text):
        return
    clause = "is not in the form that search engines read, so they may show no hours"
    hint = 'write two-letter English days and 24-hour times, such as "Mo-Fr 09:00-17:00", and leave out closed days'
    yield context.about_value(BAD_OPENING_HOURS, clause, opening_hours.suggest(context.text), hint=hint)
