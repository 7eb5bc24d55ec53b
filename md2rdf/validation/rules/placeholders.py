"""What a template or a script left where a value should be."""

import re
from collections.abc import Iterator

from md2rdf.core import templates
from md2rdf.core.rules.examples import value_rule
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.validation.rules.checks import statement_check
from md2rdf.validation.rules.context import StatementContext

TEMPLATE_SYNTAX = value_rule(
    "template-syntax",
    "warning",
    "The value holds a template's own tags. Validate the built site, not its templates. If this is the built site, "
    "a variable was never filled in.",
    "Product.name",
    "{{ product.title }}",
    "Kettle",
    options="If a script fills it in, read the page with --render always.",
    spoils_value=True,
)
PLACEHOLDER_VALUE = value_rule(
    "placeholder-value",
    "warning",
    "A program had no value, and printed undefined, null, NaN, [object Object] or <no value> in its place. "
    "Leave the property out when there is nothing to say.",
    "Product.description",
    "undefined",
    "Boils a litre in three minutes",
    spoils_value=True,
)
PLACEHOLDER_DATE = value_rule(
    "placeholder-date",
    "warning",
    "The first day of year 1, or the first second of 1970, is what a program prints for a date that was never set.",
    "Article.dateModified",
    "0001-01-01T00:00:00Z",
    "2024-04-29T09:00:00Z",
    spoils_value=True,
)


VALIDATE_THE_BUILD = "validate the built site, not its templates"

_LONGEST = 1000
_EXPRESSION = re.compile(r"[A-Za-z]\w*(?:\.|->|_)[A-Za-z]|\|\s*\w|%%")
ABOUT_CODE = frozenset({"TechArticle", "APIReference", "SoftwareSourceCode", "Question", "Answer", "DefinedTerm"})
_BODIES = frozenset({"articleBody", "text", "reviewBody", "commentText", "transcript"})
_TITLES = frozenset({"name", "headline", "alternateName", "alternativeHeadline", "keywords", "description"})

_NOTHING = re.compile(r"(?:(?:undefined|null|NULL|NaN|\[object \w+\]|Invalid [Dd]ate)[\s,]*)+")
_WORD_IN_BRACKETS = re.compile(r"\[[A-Za-z][^\[\]]+\]")
_HOLE_IN_URL = re.compile(r"(?:https?:/*|(?:https?:)?/\S*/|/)(?:undefined|null|\[object(?: |%20)\w+\])/?")
_HOLE_IN_CODE = re.compile(r"[A-Z0-9](?:undefined|NaN|null)[A-Z]|(?:undefined|NaN)[-/:](?:undefined|NaN|[0-9])")
_HOLE_IN_TEXT = re.compile(
    r"\[object Object\] | [0-9]\ undefined\b | \Aundefined\ [|–-]\  | \ [|–-]\ undefined\Z", re.VERBOSE
)
# What Go's templates print for a missing key, a nil, a wrong argument to printf, and a value that they think unsafe.
_GO_PLACEHOLDER = re.compile(
    r"(?:<|&lt;|%3[Cc])(?:no(?: |%20)value|nil)(?:>|&gt;|%3[Ee])|%!(?:[a-zA-Z]\(|\([A-Z]{5})|ZgotmplZ|\Amap\[\]\Z"
)

# Zero in .NET, Go and SQL; and in Unix time, as any zone shows it.
_ZERO_DATE = re.compile(r"-?000[01]-|(?:1970-01-01|1969-12-31)[T ][0-9]{2}:[03]0:00")
_ZERO_DAY = re.compile("1970-01-01|1969-12-31")
# A book may have come out on the first day of 1970, but nothing was uploaded then.
_DATES_OF_THE_WEB = frozenset(
    {"dateModified", "datePosted", "uploadDate", "validFrom", "validThrough", "priceValidUntil", "expires"}
)
_DATES = _DATES_OF_THE_WEB | {"datePublished", "dateCreated", "startDate", "endDate", "releaseDate"}


@statement_check(when=lambda text: len(text) <= _LONGEST and templates.has_tag(text))
def template_syntax(context: StatementContext) -> Iterator[Diagnostic]:
    text = context.text
    tags, rest = [tag[0] for tag in templates.tags_in(text)], text
    for tag in tags:
        rest = rest.replace(tag, "")
    # A page may also talk about templates, in sentences.
    is_most_of_it = len(rest.split()) <= 2
    may_quote_code = context.name in _BODIES or not ABOUT_CODE.isdisjoint(context.item.types)
    if is_most_of_it or (not may_quote_code and any(map(_EXPRESSION.search, tags))):
        clause = "holds template syntax that was never filled in"
        yield context.about_value(TEMPLATE_SYNTAX, clause, hint=VALIDATE_THE_BUILD)


def _may_be_placeholder(text: str) -> bool:
    if len(text) > _LONGEST:
        return False
    if "undefined" in text or "null" in text or "NaN" in text or "[object" in text:
        return True
    if "nil" in text or "value" in text or "%!" in text or "ZgotmplZ" in text:
        return _GO_PLACEHOLDER.search(text) is not None
    return text in ("NULL", "None", "Array", "Invalid Date", "Invalid date", "map[]")


@statement_check(when=_may_be_placeholder)
def placeholder_value(context: StatementContext) -> Iterator[Diagnostic]:
    if _is_placeholder(context.text, context):
        hint = "have the template leave the property out when it has no value"
        yield context.about_value(
            PLACEHOLDER_VALUE, "was printed by a program that had no value to put here", hint=hint
        )


def _is_placeholder(text: str, context: StatementContext) -> bool:
    name = context.name
    if not ABOUT_CODE.isdisjoint(context.item.types) and (name in _TITLES or name in _BODIES):
        return False
    if _NOTHING.fullmatch(text) or _HOLE_IN_URL.fullmatch(text) or _GO_PLACEHOLDER.fullmatch(text):
        return True
    if name in _BODIES:
        return False
    if _GO_PLACEHOLDER.search(text):
        return True
    if text == "None":  # Python's, unless it is the English answer to a question
        return name in ("name", "headline", "description", "image", "url", "author", "sku", "brand")
    if " " not in text and "/" not in text and _HOLE_IN_CODE.search(text):
        return True
    is_title = name in _TITLES
    return bool(_HOLE_IN_TEXT.search(text)) or (not is_title and (text == "Array" or text.startswith("undefined ")))


@statement_check("ratingValue", "bestRating", "worstRating")
def shortcode_as_rating(context: StatementContext) -> Iterator[Diagnostic]:
    """A rating may be any text, but a word in brackets is a shortcode, even one that elsewhere could be prose."""
    if _WORD_IN_BRACKETS.fullmatch(context.text) and not templates.tag_at(context.text, 0):
        yield context.about_value(PLACEHOLDER_VALUE, "is a shortcode or a placeholder that was never filled in")


@statement_check(*_DATES)
def placeholder_date(context: StatementContext) -> Iterator[Diagnostic]:
    text, name = context.text, context.name
    if _ZERO_DATE.match(text) or (name in _DATES_OF_THE_WEB and _ZERO_DAY.fullmatch(text)):
        yield context.about_value(PLACEHOLDER_DATE, "is what a program prints for a date that was never set")
