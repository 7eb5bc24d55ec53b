"""An element's text: verbatim, or as a reader of the page sees it."""

import re

from md2rdf.core.limits import Budget
from md2rdf.html.tree import Element, Text, Tree

_BLOCK_NAMES = """address article aside blockquote body br caption center dd details dialog dir div dl dt fieldset
figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol optgroup option p pre search
section summary table tbody td tfoot th thead title tr ul"""
BLOCKS = frozenset(_BLOCK_NAMES.split())
NOT_PROSE = frozenset({"script", "style", "iframe", "noembed", "noframes"})
BREAK = "\0"  # marks the edge of a block; parsers never put this character in text
_TOKEN = re.compile("[^ \t\n\r\f]+")
# What visiting one node takes from the budget. Nested properties visit the same nodes again, even empty ones.
_NODE_COST = 16


def tokens(value: str) -> list[str]:
    """The distinct tokens of an attribute, in order. Only ASCII white space separates them."""
    if " " not in value and value.isprintable() and value:
        return [value]
    return list(dict.fromkeys(_TOKEN.findall(value)))


def collapse(text: str) -> str:
    """Trim, and make each run of white space one space. A no-break space inside the text stays."""
    text = text.strip()
    if "\n" in text or "  " in text or "\t" in text or "\r" in text or "\f" in text:
        return b" ".join(text.encode().split()).decode()  # bytes split at ASCII white space only
    return text


def collapse_lines(text: str) -> str:
    """Like `collapse`, but line breaks inside the text stay."""
    if "\n" in text or "\r" in text:
        return "\n".join(map(collapse, text.strip().replace("\r\n", "\n").replace("\r", "\n").split("\n")))
    return collapse(text)


def text_and_prose(tree: Tree, element: Element, budget: Budget) -> tuple[str, str]:
    """The DOM's text content, and the prose: collapsed, without scripts, with a line break between blocks."""
    whole, blocks, nodes = tree.text(element)
    budget.spend(len(whole) + nodes * _NODE_COST)
    return whole, collapse(whole) if blocks is None else "\n".join(
        [collapse(each) for each in blocks if each and not each.isspace()]
    )


def walked_text(tree: Tree, element: Element) -> Text:
    """`Tree.text` for any parser, from `Tree.content`."""
    verbatim: list[str] = []
    prose: list[str] = []
    pending = list(reversed(tree.content(element)))
    visited = 0
    while pending:
        node = pending.pop()
        visited += 1
        if isinstance(node, str):
            prose.append(node)
            verbatim.append(node)
        elif node.tag in NOT_PROSE:
            verbatim.append(own_text(tree, node))
        else:
            if node.tag in BLOCKS:
                prose.append(BREAK)
                pending.append(BREAK)
            pending.extend(reversed(tree.content(node)))
    return "".join(verbatim).replace(BREAK, ""), "".join(prose).split(BREAK), visited


def own_text(tree: Tree, element: Element) -> str:
    """The text of the element's direct children."""
    return "".join([node for node in tree.content(element) if isinstance(node, str)])
