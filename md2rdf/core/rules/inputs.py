"""How an input was saved or named."""

from md2rdf.core.findings import Rule
from md2rdf.core.rules.examples import PRODUCT

_XHTML = """<html xmlns="http://www.w3.org/1999/xhtml">
<body itemscope{} itemtype="https://schema.org/WebPage"/>
</html>"""
_QUAD = '<https://shop.example/{0}> <https://schema.org/name> "{0}" <https://shop.example/{0}> .'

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
    "With --base canonical, a page takes the URL in its canonical link, or else in og:url. This page states no whole "
    "http or https URL in either, so it keeps the address that it was read from.",
    wrong=PRODUCT,
    right=f'<link rel="canonical" href="https://shop.example/kettle">\n{PRODUCT}',
)
GRAPHS_JOINED = Rule(
    "graphs-joined",
    "warning",
    "N-Quads or TriG with several graphs was given where one page is expected, as to md2rdf.extract. "
    "The triples are all there, and the graphs' names are lost. Read from a file, each graph is a page.",
    wrong=f"{_QUAD.format('kettle')}\n{_QUAD.format('pot')}",
    right=_QUAD.format("kettle"),
)
