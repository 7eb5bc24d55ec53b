"""Mistakes in JSON itself, which `md2rdf.jsonrepair` finds."""

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import JSON_PRODUCT, json_ld, script

BROKEN_JSON = Rule(
    "broken-json",
    "error",
    "The block is not JSON, and what was meant is not plain. md2rdf skips the part that cannot be read; "
    "a reader that follows the standard drops the whole block.",
    wrong=script('{"@context": "https://schema.org", "@type": "Product", "name": '),
    right=JSON_PRODUCT,
)
REPAIRED_JSON = Rule(
    "repaired-json",
    "error",
    "The block is not JSON. md2rdf read what was plainly meant, but a reader that follows the standard "
    "drops the whole block.",
    wrong=json_ld('"@type": "Product", "name": "Kettle",'),
    right=JSON_PRODUCT,
)
DUPLICATE_KEY = Rule(
    "duplicate-key",
    "warning",
    "A JSON object repeats a key. Most readers keep only the last value; outside w3c mode md2rdf keeps them all.",
    wrong=json_ld('"@type": "Product", "color": "red", "color": "blue"'),
    right=json_ld('"@type": "Product", "color": ["red", "blue"]'),
)
