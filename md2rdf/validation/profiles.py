"""The built-in profiles, each with its files in shapes/."""

DEFAULT_PROFILE = "schemaorg"
PROFILES = {
    "schemaorg": ("schemaorg.ttl", "prose.ttl"),
    "rich-results": ("schemaorg.ttl", "prose.ttl", "rich-results.ttl"),
}
