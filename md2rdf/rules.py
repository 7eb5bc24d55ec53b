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
    wrong="<div>" * 512 + "\n" + _PRODUCT,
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
