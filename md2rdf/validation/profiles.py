"""The built-in profiles, each with its files in shapes/."""

DEFAULT_PROFILE = "schemaorg"
RICH_RESULTS = "rich-results"
NO_PROFILE = "none"
"""Only the user's own shapes, and what reading found unreadable."""

PROFILES = {
    DEFAULT_PROFILE: ("schemaorg.ttl", "prose.ttl", "plausibility.ttl"),
    RICH_RESULTS: ("schemaorg.ttl", "prose.ttl", "plausibility.ttl", "rich-results.ttl"),
    NO_PROFILE: (),
}
