"""Values that are not of the kind that their property expects."""

from md2rdf.core.findings import Rule, Severity
from md2rdf.core.rules.examples import value


def _value_rule(code: str, severity: Severity, reason: str, where: str, wrong: str, right: str) -> Rule:
    kind, name = where.split(".")
    return Rule(code, severity, reason, wrong=value(kind, name, wrong), right=value(kind, name, right))


BAD_DATE = _value_rule(
    "bad-date",
    "error",
    "Dates and times are ISO 8601, and must exist. Less precise forms, such as 2024 or 19:30, are fine.",
    "Article.datePublished",
    "29 April 2024",
    "2024-04-29",
)
BAD_DURATION = _value_rule(
    "bad-duration",
    "error",
    "Durations are ISO 8601: P, any days, T, then hours, minutes and seconds.",
    "Recipe.cookTime",
    "1 hr 5 mins",
    "PT1H5M",
)
BAD_NUMBER = _value_rule(
    "bad-number",
    "error",
    "A number is digits with at most a sign and a decimal point, and a count is a whole number.",
    "AggregateRating.reviewCount",
    "1,204 reviews",
    "1204",
)
DECIMAL_COMMA = _value_rule(
    "decimal-comma",
    "warning",
    "Schema.org asks for a full stop as the decimal mark, in every language.",
    "Rating.ratingValue",
    "4,5",
    "4.5",
)
BAD_PRICE = _value_rule(
    "bad-price",
    "error",
    "A price is a plain decimal, with no currency sign and no thousands mark. Put the currency in priceCurrency; "
    "a content attribute lets the visible text stay as it is.",
    "Offer.price",
    "$1,299.00",
    "1299.00",
)
BAD_CURRENCY = _value_rule(
    "bad-currency",
    "error",
    "A currency is a three-letter ISO 4217 code in capitals.",
    "Offer.priceCurrency",
    "$",
    "USD",
)
BAD_BOOLEAN = _value_rule(
    "bad-boolean", "error", "A boolean is true or false.", "Article.isAccessibleForFree", "yes", "true"
)
BAD_ENUMERATION = _value_rule(
    "bad-enumeration",
    "error",
    "The property takes a member of a fixed list, by its URL or its bare name, or a URL of another vocabulary.",
    "Offer.availability",
    "in stock",
    "https://schema.org/InStock",
)
EMPTY_VALUE = _value_rule(
    "empty-value",
    "warning",
    "The property expects a date, a number, a URL or the like, and is empty. Fill it in or leave it out.",
    "Article.datePublished",
    "",
    "2024-04-29",
)
