"""What users' own shapes and vocabularies demand."""

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import PRODUCT, value

CUSTOM_SHAPE = Rule(
    "custom-shape",
    "error",
    "The page breaks one of the shapes given with --shapes, which also sets the severity and the message. "
    "The example is for a shape that wants a sku on every Product.",
    wrong=PRODUCT,
    right=value("Product", "sku", "K-20"),
)
