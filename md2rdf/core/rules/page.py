"""The page as a whole: how it was saved and named, and mistakes that any syntax can have."""

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import JSON_PRODUCT, NAME, PRODUCT, item, json_ld, value

_XHTML = """<html xmlns="http://www.w3.org/1999/xhtml">
<body itemscope{} itemtype="https://schema.org/WebPage"/>
</html>"""
_QUAD = '<https://shop.example/{0}> <https://schema.org/name> "{0}" <https://shop.example/{0}> .'


NO_DATA = Rule(
    "no-data",
    "info",
    "The page has no structured data in the syntaxes that were read. A script may add it later, "
    "or the server may have sent a consent or bot-check page.",
    wrong="<p>Kettle</p>",
    right=PRODUCT,
)
UNDECLARED_ENCODING = Rule(
    "undeclared-encoding",
    "info",
    "The page has characters outside ASCII and does not name its encoding, so every reader has to guess.",
    wrong=value("Bakery", "name", "Crème"),
    right='<meta charset="utf-8">\n' + value("Bakery", "name", "Crème"),
)
DAMAGED_TEXT = Rule(
    "damaged-text",
    "warning",
    "A value holds the replacement character U+FFFD. The page is not in the encoding that it declares, "
    "or the text was damaged before it was published.",
    wrong=value("Bakery", "name", "Cr&#xFFFD;me"),
    right=value("Bakery", "name", "Cr&egrave;me"),
)
MARKUP_TOO_DEEP = Rule(
    "markup-too-deep",
    "warning",
    "HTML parsers stop nesting at 512 elements and put deeper ones side by side, so properties there "
    "can land on the wrong item. The usual cause is a tag that is never closed.",
    wrong="<div>" * 512 + "\n" + item("Product"),
    right=PRODUCT,
)
BAD_LANGUAGE = Rule(
    "bad-language",
    "warning",
    "RDF allows only BCP 47 language tags, such as en or en-GB. The text is kept without a language.",
    wrong=item("Product", NAME, extra=' lang="en_GB"'),
    right=item("Product", NAME, extra=' lang="en-GB"'),
)
BAD_URL = Rule(
    "bad-url",
    "error",
    "The value must be a URL and cannot be read as one. It is kept as text; an item with such an id gets no id.",
    wrong=item("Product", '<a itemprop="url" href="https://[shop address]/kettle">Kettle</a>'),
    right=item("Product", '<a itemprop="url" href="https://shop.example/kettle">Kettle</a>'),
    spoils_value=True,
)
MERGED = Rule(
    "merged",
    "info",
    "Two descriptions of one thing, usually in different syntaxes, were joined. "
    "Give both the same id and every reader will join them.",
    wrong=f"{PRODUCT}\n{JSON_PRODUCT}",
    right=item("Product", NAME, extra=' itemid="#kettle"')
    + "\n"
    + json_ld('"@id": "#kettle", "@type": "Product", "name": "Kettle"'),
    options="Only --merge does this.",
)
MISSPELT_NAMESPACE = Rule(
    "misspelt-namespace",
    "error",
    "The address is nearly Schema.org's, but has a slip in its scheme, its host or its slashes. Other readers take "
    "it for an unknown vocabulary and ignore the item. Clean mode reads it as Schema.org.",
    wrong=PRODUCT.replace("schema.org/", "schema.org//"),
    right=PRODUCT,
)
ILL_FORMED_XHTML = Rule(
    "ill-formed-xhtml",
    "warning",
    "The page is named or served as XHTML and is not well-formed XML, so a browser shows an error in its place. "
    "It was read as HTML.",
    wrong=_XHTML.format(""),
    right=_XHTML.format('=""'),
)
TRUNCATED_PAGE = Rule(
    "truncated-page",
    "warning",
    "The archive holds only the start of the page, as when a crawler stops at a size limit. What is there was read. "
    "Data after it is missing, and the last value may be cut short. The page itself may be faultless.",
    wrong=PRODUCT[:-16],
    right=PRODUCT,
)
NO_CANONICAL_URL = Rule(
    "no-canonical-url",
    "info",
    "The page was to take the URL in its canonical link, or else in og:url. It states no whole "
    "http or https URL in either, so it keeps the address that it was read from.",
    wrong=PRODUCT,
    right=f'<link rel="canonical" href="https://shop.example/kettle">\n{PRODUCT}',
    options="Only --base canonical asks for that URL.",
)
GRAPHS_JOINED = Rule(
    "graphs-joined",
    "warning",
    "N-Quads or TriG with several graphs was given where one page is expected, as to md2rdf.extract. "
    "The triples are all there, and the graphs' names are lost. Read from a file, each graph is a page.",
    wrong=f"{_QUAD.format('kettle')}\n{_QUAD.format('pot')}",
    right=_QUAD.format("kettle"),
)
