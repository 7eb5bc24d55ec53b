"""Every kind of finding. Codes are stable; the tests run each wrong and right example."""

from md2rdf.findings import Rule, Severity

RULES: dict[str, Rule] = {}


def _rule(code: str, severity: Severity, reason: str, *, wrong: str, right: str) -> Rule:
    RULES[code] = Rule(code, severity, reason, wrong, right)
    return RULES[code]


def _item(kind: str, *lines: str, extra: str = "") -> str:
    inside = "".join(f"  {line}\n" for line in lines)
    return f'<div itemscope itemtype="https://schema.org/{kind}"{extra}>\n{inside}</div>'


def _value(kind: str, name: str, text: str) -> str:
    return _item(kind, f'<meta itemprop="{name}" content="{text}">')


def _script(json: str) -> str:
    return f'<script type="application/ld+json">\n{json}\n</script>'


def _json(members: str) -> str:
    return _script(f'{{"@context": "https://schema.org", {members}}}')


_NAME = '<span itemprop="name">Kettle</span>'
_PRODUCT = _item("Product", _NAME)
_JSON_PRODUCT = _json('"@type": "Product", "name": "Kettle"')
_BRAND = '<div itemprop="brand" itemscope itemtype="https://schema.org/Brand"></div>'

# The page as a whole

NO_DATA = _rule(
    "no-data",
    "info",
    "The page has no structured data in the syntaxes that were read. A script may add it later, "
    "or the server may have sent a consent or bot-check page.",
    wrong="<p>Kettle</p>",
    right=_PRODUCT,
)
UNDECLARED_ENCODING = _rule(
    "undeclared-encoding",
    "info",
    "The page has characters outside ASCII and does not name its encoding, so every reader has to guess.",
    wrong=_value("Bakery", "name", "Crème"),
    right='<meta charset="utf-8">\n' + _value("Bakery", "name", "Crème"),
)
DAMAGED_TEXT = _rule(
    "damaged-text",
    "warning",
    "A value holds the replacement character U+FFFD. The page is not in the encoding that it declares, "
    "or the text was damaged before it was published.",
    wrong=_value("Bakery", "name", "Cr&#xFFFD;me"),
    right=_value("Bakery", "name", "Cr&egrave;me"),
)
MARKUP_TOO_DEEP = _rule(
    "markup-too-deep",
    "warning",
    "HTML parsers stop nesting at 512 elements and put deeper ones side by side, so properties there "
    "can land on the wrong item. The usual cause is a tag that is never closed.",
    wrong="<div>" * 512 + "\n" + _item("Product"),
    right=_PRODUCT,
)
BAD_LANGUAGE = _rule(
    "bad-language",
    "warning",
    "RDF allows only BCP 47 language tags, such as en or en-GB. The text is kept without a language.",
    wrong=_item("Product", _NAME, extra=' lang="en_GB"'),
    right=_item("Product", _NAME, extra=' lang="en-GB"'),
)
BAD_URL = _rule(
    "bad-url",
    "error",
    "The value must be a URL and cannot be read as one. It is kept as text; an item with such an id gets no id.",
    wrong=_item("Product", '<a itemprop="url" href="https://[shop address]/kettle">Kettle</a>'),
    right=_item("Product", '<a itemprop="url" href="https://shop.example/kettle">Kettle</a>'),
)

# Microdata

PROPERTY_OUTSIDE_ITEM = _rule(
    "property-outside-item",
    "warning",
    "An itemprop belongs to the nearest enclosing itemscope, or to an item whose itemref names it. "
    "This one has neither, so its value is lost.",
    wrong=f"{_item('Product')}\n{_NAME}",
    right=_PRODUCT,
)
ITEM_WITHOUT_OWNER = _rule(
    "item-without-owner",
    "warning",
    "An item with itemprop is a value of another item. This one has no owner, so the standard drops it whole. "
    "Outside w3c mode md2rdf keeps it as a top-level item.",
    wrong=_BRAND,
    right=_item("Product", _BRAND),
)
TYPE_WITHOUT_SCOPE = _rule(
    "type-without-scope",
    "warning",
    "Only itemscope starts an item. Without it, itemtype is ignored.",
    wrong=_PRODUCT.replace(" itemscope", ""),
    right=_PRODUCT,
)
MALFORMED_TYPE = _rule(
    "malformed-type",
    "error",
    "A type must be an absolute URL, or in JSON-LD and RDFa a term of the vocabulary in scope. "
    "This one is neither, so it gives no triple.",
    wrong=_PRODUCT.replace("https://", ""),
    right=_PRODUCT,
)
MISSING_VALUE = _rule(
    "missing-value",
    "warning",
    "Some elements give their value in one attribute (meta in content, a and link in href, img in src), "
    "never in their text. That attribute is missing, so the value is empty.",
    wrong=_item("Product", '<img itemprop="image" data-src="kettle.jpg">'),
    right=_item("Product", '<img itemprop="image" src="kettle.jpg">'),
)
DANGLING_ITEMREF = _rule(
    "dangling-itemref",
    "warning",
    "itemref lists ids of elements in the same page. No element has this id.",
    wrong=_item("Product", extra=' itemref="title"'),
    right=_item("Product", extra=' itemref="title"') + '\n<h1 id="title" itemprop="name">Kettle</h1>',
)
CIRCULAR_ITEMREF = _rule(
    "circular-itemref",
    "error",
    "Through itemref an item becomes a value of itself. Outside w3c mode md2rdf cuts the link that closes the circle.",
    wrong=_item("Product", _BRAND.replace("itemscope", 'id="maker" itemscope itemref="maker"')),
    right=_item("Product", _BRAND),
)
REVERSED_TEXT = _rule(
    "reversed-text",
    "warning",
    "A reversed property makes its value the subject of a triple. Text cannot be a subject, so it is dropped.",
    wrong=_item("Person", '<meta itemprop-reverse="author" content="Tides">'),
    right=_item("Person", '<link itemprop-reverse="author" href="https://books.example/tides">'),
)

# JSON-LD and RDFa

BROKEN_JSON = _rule(
    "broken-json",
    "error",
    "The block is not JSON, and what was meant is not plain. What cannot be read is skipped.",
    wrong=_script('{"@context": "https://schema.org", "@type": "Product", "name": '),
    right=_JSON_PRODUCT,
)
REPAIRED_JSON = _rule(
    "repaired-json",
    "error",
    "The block is not JSON. md2rdf read what was plainly meant, but a reader that follows the standard "
    "drops the whole block.",
    wrong=_json('"@type": "Product", "name": "Kettle",'),
    right=_JSON_PRODUCT,
)
EMPTY_BLOCK = _rule(
    "empty-block",
    "info",
    "A JSON-LD script holds nothing. Often a template had no data to put there.",
    wrong=_script(""),
    right=_JSON_PRODUCT,
)
DUPLICATE_KEY = _rule(
    "duplicate-key",
    "warning",
    "A JSON object repeats a key. Most readers keep only the last value; outside w3c mode md2rdf keeps them all.",
    wrong=_json('"@type": "Product", "color": "red", "color": "blue"'),
    right=_json('"@type": "Product", "color": ["red", "blue"]'),
)
INVALID_JSON_LD = _rule(
    "invalid-json-ld",
    "error",
    "The block is JSON but breaks a rule of JSON-LD. The part at fault is skipped.",
    wrong=_json('"@type": "Product", "@id": {"sku": 7}'),
    right=_json('"@type": "Product", "@id": "#sku-7"'),
)
MISSING_CONTEXT = _rule(
    "missing-context",
    "error",
    "Without a usable @context the keys of a JSON-LD block mean nothing. Outside w3c mode md2rdf reads a block "
    "with Schema.org types as Schema.org; other readers drop it.",
    wrong=_script('{"@type": "Product", "name": "Kettle"}'),
    right=_JSON_PRODUCT,
)
REMOTE_CONTEXT = _rule(
    "remote-context",
    "info",
    "md2rdf never fetches a context, so terms that only this one defines are lost. "
    "Supply a copy with --context URL=FILE.",
    wrong=_script('{"@context": "https://vocab.example/context.jsonld", "depth": 30}'),
    right=_script('{"@context": {"@vocab": "https://vocab.example/"}, "depth": 30}'),
)
UNDEFINED_TERM = _rule(
    "undefined-term",
    "warning",
    "No vocabulary in scope defines this name, so it gives no triple. "
    "RDFa needs a vocab attribute or a prefix; JSON-LD needs an entry in @context.",
    wrong='<div typeof="schema:Product">\n  <span property="name">Kettle</span>\n</div>',
    right='<div vocab="https://schema.org/" typeof="Product">\n  <span property="name">Kettle</span>\n</div>',
)
MERGED = _rule(
    "merged",
    "info",
    "With --merge, two descriptions of one thing in different syntaxes were joined. "
    "Give both the same id and every reader will join them.",
    wrong=f"{_PRODUCT}\n{_JSON_PRODUCT}",
    right=_item("Product", _NAME, extra=' itemid="#kettle"')
    + "\n"
    + _json('"@id": "#kettle", "@type": "Product", "name": "Kettle"'),
)

# Schema.org's vocabulary

UNKNOWN_TYPE = _rule(
    "unknown-type",
    "error",
    "Schema.org has no such type. Letter case counts. The item's properties are not judged until the type is mended.",
    wrong=_item("Prodcut", _NAME),
    right=_PRODUCT,
)
UNKNOWN_PROPERTY = _rule(
    "unknown-property",
    "error",
    "Schema.org has no such property. Letter case counts. A property of another vocabulary needs its full URL.",
    wrong=_value("Product", "colour", "red"),
    right=_value("Product", "color", "red"),
)
SUPERSEDED_TERM = _rule(
    "superseded-term",
    "warning",
    "Schema.org has replaced this term. Most readers still accept it, but queries for the new one miss it.",
    wrong=_value("Recipe", "ingredients", "Flour"),
    right=_value("Recipe", "recipeIngredient", "Flour"),
)
UNEXPECTED_PROPERTY = _rule(
    "unexpected-property",
    "warning",
    "The property exists, but not for this type. Usually it belongs in a nested item.",
    wrong=_value("Product", "price", "20"),
    right=_item(
        "Product",
        '<div itemprop="offers" itemscope itemtype="https://schema.org/Offer">',
        '  <meta itemprop="price" content="20">',
        "</div>",
    ),
)
UNEXPECTED_TYPE = _rule(
    "unexpected-type",
    "warning",
    "The property expects another type of item. Text, a URL or a Role may always stand in for an item.",
    wrong=_item("Product", _BRAND.replace("Brand", "Offer")),
    right=_item("Product", _BRAND),
)
RETIRED_VOCABULARY = _rule(
    "retired-vocabulary",
    "warning",
    "data-vocabulary.org came before Schema.org, and search engines no longer read it.",
    wrong=_PRODUCT.replace("schema.org", "data-vocabulary.org"),
    right=_PRODUCT,
)
VOCABULARY_WITHOUT_SLASH = _rule(
    "vocabulary-without-slash",
    "error",
    "A vocabulary and a term are joined as they stand, so without the final slash Product becomes "
    "https://schema.orgProduct. Only clean mode mends that.",
    wrong='<div vocab="https://schema.org" typeof="Product"></div>',
    right='<div vocab="https://schema.org/" typeof="Product"></div>',
)

# Values


def _value_rule(code: str, severity: Severity, reason: str, where: str, wrong: str, right: str) -> Rule:
    kind, name = where.split(".")
    return _rule(code, severity, reason, wrong=_value(kind, name, wrong), right=_value(kind, name, right))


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

# Other shapes

_VIDEO = '"@type": "VideoObject", "name": "Tides", "thumbnailUrl": "/tides.jpg"'
_ARTICLE = '"@type": "Article", "author": "The desk", "headline": "Frost", "datePublished": "2024-04-29"'

MISSING_REQUIRED = _rule(
    "missing-required",
    "error",
    "Under --profile rich-results: Google's documentation requires this for the feature.",
    wrong=_json(_VIDEO),
    right=_json(_VIDEO + ', "uploadDate": "2024-04-29"'),
)
MISSING_RECOMMENDED = _rule(
    "missing-recommended",
    "warning",
    "Under --profile rich-results: Google's documentation recommends these for the feature. Give those that apply.",
    wrong=_json(_ARTICLE),
    right=_json(_ARTICLE + ',\n "dateModified": "2024-05-01", "image": "/frost.jpg"'),
)
CUSTOM_SHAPE = _rule(
    "custom-shape",
    "error",
    "The page breaks one of the shapes given with --shapes, which also sets the severity and the message. "
    "The example is for a shape that wants a sku on every Product.",
    wrong=_PRODUCT,
    right=_value("Product", "sku", "K-20"),
)
