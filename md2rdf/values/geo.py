"""Coordinates in degrees, alone or as the outline of a GeoShape: https://schema.org/GeoShape"""

import re
from decimal import Decimal

from md2rdf.values import numbers

LIMITS = {"latitude": 90, "longitude": 180}

_SEPARATOR = re.compile(r"[\s,]+")


def is_on_earth(latitude: Decimal, longitude: Decimal) -> bool:
    return abs(latitude) <= LIMITS["latitude"] and abs(longitude) <= LIMITS["longitude"]


def points(text: str, *, has_radius: bool = False) -> list[tuple[Decimal, Decimal]] | None:
    """Each latitude with its longitude. None unless the text is such pairs, and then any radius, and nothing else."""
    read = [numbers.strict_value(word) for word in _SEPARATOR.split(text) if word]
    figures = [each for each in read if each is not None]
    if len(figures) < len(read) or len(figures) % 2 != has_radius:
        return None
    return list(zip(figures[::2], figures[1::2], strict=False))
