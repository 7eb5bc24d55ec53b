"""Where a business, an event or a job is."""

import re
from decimal import Decimal

from md2rdf.things.description import Description
from md2rdf.things.offers import number_in
from md2rdf.values import geo

# What sites write where an address must have a town and the job or event has none.
_NO_CITY = re.compile(
    r"[\W\d]*|n/?a|null|none|undefined|unknown|unavailable|not specified|tb[acd]|(?:fully |100% )?remote\b.*|online"
    r"|virtual|anywhere|(?:world|nation)wide|work from home|home ?office|(?:multiple|various)(?: locations)?",
    re.IGNORECASE,
)


def cities(description: Description) -> list[str]:
    """Each place's city. An address that is one text is not taken apart, since that would be a guess."""
    return list(dict.fromkeys(city for place in _places(description) if (city := _city(place))))


def coordinates(description: Description) -> tuple[Decimal, ...]:
    """The latitude and longitude, or nothing. They are those of the place that gives the first city."""
    places = _places(description)
    for place in list(filter(_city, places))[:1] or places:
        holders = [place, *place.things("address")]
        for holder in [*(inner for each in holders for inner in each.things("geo")), *holders]:
            for latitude, longitude in _points(holder):
                if (latitude or longitude) and geo.is_on_earth(latitude, longitude):  # templates write 0, 0 for none
                    return latitude, longitude
    return ()


def _places(description: Description) -> list[Description]:
    return [description, *description.things("jobLocation"), *description.things("location")]


def _city(place: Description) -> str | None:
    values = [value for holder in (place, *place.things("address")) for value in holder.values("addressLocality")]
    names = [value.label if isinstance(value, Description) else value for value in values]
    if place.is_a("City"):
        names += place.texts("name")
    return next((name.strip(", ") for name in names if isinstance(name, str) and not _NO_CITY.fullmatch(name)), None)


def _points(holder: Description) -> list[tuple[Decimal, Decimal]]:
    latitude, longitude = number_in(holder.values("latitude")), number_in(holder.values("longitude"))
    if latitude is not None and longitude is not None:
        return [(latitude, longitude)]
    return [points[0] for points in map(geo.points, holder.texts("geo")) if points and len(points) == 1]
