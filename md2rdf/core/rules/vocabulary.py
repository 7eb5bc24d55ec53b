"""Schema.org's types and properties."""

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import BRAND, NAME, PRODUCT, item, value

UNKNOWN_TYPE = Rule(
    "unknown-type",
    "error",
    "Schema.org has no such type. Letter case counts. The item's properties are not judged until the type is mended.",
    wrong=item("Prodcut", NAME),
    right=PRODUCT,
)
UNKNOWN_PROPERTY = Rule(
    "unknown-property",
    "error",
    "Schema.org has no such property. Letter case counts. A property of another vocabulary needs its full URL.",
    wrong=value("Product", "colour", "red"),
    right=value("Product", "color", "red"),
)
SUPERSEDED_TERM = Rule(
    "superseded-term",
    "warning",
    "Schema.org has replaced this term. Most readers still accept it, but queries for the new one miss it.",
    wrong=value("Recipe", "ingredients", "Flour"),
    right=value("Recipe", "recipeIngredient", "Flour"),
)
UNEXPECTED_PROPERTY = Rule(
    "unexpected-property",
    "warning",
    "The property exists, but not for this type. Usually it belongs in a nested item.",
    wrong=value("Product", "price", "20"),
    right=item(
        "Product",
        '<div itemprop="offers" itemscope itemtype="https://schema.org/Offer">',
        '  <meta itemprop="price" content="20">',
        "</div>",
    ),
)
UNEXPECTED_TYPE = Rule(
    "unexpected-type",
    "warning",
    "The property expects another type of item. Text, a URL or a Role may always stand in for an item.",
    wrong=item("Product", BRAND.replace("Brand", "Offer")),
    right=item("Product", BRAND),
)
RETIRED_VOCABULARY = Rule(
    "retired-vocabulary",
    "warning",
    "data-vocabulary.org came before Schema.org, and search engines no longer read it.",
    wrong=PRODUCT.replace("schema.org", "data-vocabulary.org"),
    right=PRODUCT,
)
MISSPELT_NAMESPACE = Rule(
    "misspelt-namespace",
    "error",
    "The address is nearly Schema.org's, but has a slip in its scheme, its host or its slashes. Other readers take "
    "it for an unknown vocabulary and ignore the item. Clean mode reads it as Schema.org.",
    wrong=PRODUCT.replace("schema.org/", "schema.org//"),
    right=PRODUCT,
)
VOCABULARY_WITHOUT_SLASH = Rule(
    "vocabulary-without-slash",
    "error",
    "A vocabulary and a term are joined as they stand, so without the final slash Product becomes "
    "https://schema.orgProduct. Only clean mode mends that.",
    wrong='<div vocab="https://schema.org" typeof="Product"></div>',
    right='<div vocab="https://schema.org/" typeof="Product"></div>',
)
