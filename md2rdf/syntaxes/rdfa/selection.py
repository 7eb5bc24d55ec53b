"""Finds the few elements that can give an RDFa triple, so that the rest of the page costs nothing."""

import re
from collections.abc import Sequence

from md2rdf.html.document import Document
from md2rdf.html.tree import Element, Match, Tree
from md2rdf.syntaxes.opengraph import NAMESPACES
from md2rdf.syntaxes.rdfa.names import declared_prefixes

_SCOPES = (Match("typeof"), Match("vocab"), Match("prefix"))
_IRI_LINKS = (Match("rel", ":"), Match("rev", ":"))
MATCHES = (Match("property", unless_meta=("og:", "article:")), *_SCOPES, *_IRI_LINKS)
_WITH_TERMS = (Match("property"), *_SCOPES, *_IRI_LINKS, Match("rel", below="vocab"), Match("rev", below="vocab"))
_WITH_ROLES = (Match("property"), *_SCOPES, Match("rel"), Match("rev"), Match("role"))
_TRIPLE_ATTRIBUTES = frozenset({"property", "typeof", "vocab", "rel", "rev"})
_MORE_THAN_A_LINK = frozenset({"about", "property", "rev", "typeof", "vocab"})
_OPEN_GRAPH_STARTS = tuple(f"{prefix}:" for prefix in NAMESPACES)
_OPEN_GRAPH_HOST = re.compile(r"ogp\.me|opengraph(?:protocol)?\.org|facebook\.com|twitter\.com")


def reads_inside(element: Element) -> bool:
    """Whether RDFa needs the element's content: a property's text, or the descendants of a link or a vocab."""
    return any(element.attr(name) is not None for name in ("property", "rel", "rev", "vocab"))


class RelevantElements:
    def __init__(self, document: Document) -> None:
        tree = document.tree
        self._open_graph = () if document.strict else _OPEN_GRAPH_STARTS
        elements = tree.select(_WITH_ROLES if document.strict else MATCHES)
        if not document.strict:
            elements = self._narrowed(elements, tree)
        self.children: dict[Element, list[Element]] = {tree.root.parent: []}
        """The tree cut down to the relevant elements and their ancestors: each one's children, in page order."""
        for element in elements:
            self._add(element)
        self.is_empty = not self.children[tree.root.parent]

    def is_open_graph(self, name: str, element: Element) -> bool:
        """Whether this property is left to the Open Graph reader."""
        return name.lower().startswith(self._open_graph) and element.tag == "meta"

    def _narrowed(self, elements: Sequence[Element], tree: Tree) -> list[Element]:
        """Drops Open Graph tags and elements that give no triple.

        On a page with a vocab, adds those with a plain rel or rev.
        """
        others = self._without_open_graph(elements)
        redefined = [
            start
            for element in others
            if (declared := element.attr("prefix"))
            for start in _redefined_prefixes(declared)
        ]
        if redefined or any(element.attr("vocab") for element in others):
            self._open_graph = tuple(start for start in self._open_graph if start not in redefined)
            others = self._without_open_graph(tree.select(_WITH_TERMS))
        return [each for each in others if not _gives_nothing(each, tree)]

    def _without_open_graph(self, elements: Sequence[Element]) -> list[Element]:
        starts = self._open_graph
        return [
            element
            for element in elements
            if not (name := element.attr("property"))
            or not name.startswith(starts)
            or " " in name
            or element.tag != "meta"
            or element.attr("typeof") is not None
        ]

    def _add(self, element: Element) -> None:
        below: list[Element] = []
        while element not in self.children:
            self.children[element] = below
            below = [element]
            element = element.parent
        self.children[element] += below


def _gives_nothing(element: Element, tree: Tree) -> bool:
    """True for two things that many pages without RDFa have: a lone `prefix`, and a `<link rel>` in the head."""
    if element.tag == "link" and element.parent.tag == "head":
        given = {*tree.attributes(element), *tree.attributes(element.parent), *tree.attributes(tree.root)}
        names = (element.attr("rel") or "").split()
        return given.isdisjoint(_MORE_THAN_A_LINK) and all("://" in name or ":" not in name for name in names)
    return element.attr("prefix") is not None and _TRIPLE_ATTRIBUTES.isdisjoint(tree.attributes(element))


def _redefined_prefixes(declarations: str) -> list[str]:
    """The Open Graph prefixes that a page has declared to mean something else."""
    declared = declared_prefixes({"prefix": declarations})
    return [
        f"{prefix}:" for prefix, iri in declared.items() if prefix in NAMESPACES and not _OPEN_GRAPH_HOST.search(iri)
    ]
