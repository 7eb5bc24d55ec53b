"""What a site's settings demand of its pages."""

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import PRODUCT, item

MISSING_EXPECTED = Rule(
    "missing-expected",
    "error",
    "The settings expect this type, or this feature to be ready, on pages with this path. Without that, a page that "
    'loses its markup passes. The example is for expect = ["Product"].',
    wrong=item("WebPage"),
    right=PRODUCT,
)
