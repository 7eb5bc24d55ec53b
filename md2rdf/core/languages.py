"""Language tags."""

import re

_WELL_FORMED = re.compile(
    r"""(?: [a-z]{2,3}(?:-[a-z]{3}){0,3} | [a-z]{4,8} )  # language
        (?:-[a-z]{4})? (?:-(?:[a-z]{2}|[0-9]{3}))?       # script, region
        (?:-(?:[a-z0-9]{5,8}|[0-9][a-z0-9]{3}))*         # variants
        (?:-[a-wyz0-9](?:-[a-z0-9]{2,8})+)*              # extensions
        (?:-x(?:-[a-z0-9]{1,8})+)?
        | x(?:-[a-z0-9]{1,8})+""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


class Inherited(str):
    """A tag that a value takes from its surroundings, and did not state itself. `clean` drops these."""

    __slots__ = ()


def is_well_formed(tag: str) -> bool:
    """Whether BCP 47's grammar allows the tag."""
    return _WELL_FORMED.fullmatch(tag) is not None
