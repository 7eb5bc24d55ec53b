"""The built-in profiles, each with its files in shapes/."""

from typing import Literal, TypeAlias

Profile: TypeAlias = Literal["schemaorg", "rich-results", "none"]

DEFAULT_PROFILE: Profile = "schemaorg"
RICH_RESULTS = "rich-results"
NO_PROFILE = "none"
"""Only the user's own shapes, and what reading found unreadable."""

ONLY_RICH_RESULTS = f"Only --profile {RICH_RESULTS} reports it."
"""For the `options` of a rule."""

_FAMILIES = "common articles businesses events lists media policies products recipes reviews works"
RICH_RESULTS_FILES = tuple(f"rich-results/{family}.ttl" for family in _FAMILIES.split())

PROFILES = {
    DEFAULT_PROFILE: ("schemaorg.ttl", "prose.ttl", "plausibility.ttl"),
    RICH_RESULTS: ("schemaorg.ttl", "prose.ttl", "plausibility.ttl", *RICH_RESULTS_FILES),
    NO_PROFILE: (),
}
