"""Finds the few elements that can give an RDFa triple, so that the rest of the page costs nothing."""

from md2rdf.html.document import Document
from md2rdf.html.tree import Element, Match
from md2rdf.syntaxes.opengraph import NAMESPACES
from md2rdf.syntaxes.rdfa.names import declared_prefixes

_ALWAYS = (Match("property"), Match("typeof"), Match("vocab"), Match("prefix"))
_WITHOUT_TERMS = (*_ALWAYS, Match("rel", ":"), Match("rev", ":"))
_WITH_TERMS = (*_ALWAYS, Match("rel"), Match("rev"))
_WITH_ROLES = (*_WITH_TERMS, Match("role"))
_OPEN_GRAPH_HOSTS = ("ogp.me", "opengraphprotocol.org", "opengraph.org", "facebook.com", "twitter.com")


class Selection:
    def __init__(self, document: Document) -> None:
        tree = document.tree
        elements = tree.select(_WITH_ROLES if document.strict else _WITHOUT_TERMS)
        self._open_graph = set() if document.strict else set(NAMESPACES)
        has_vocabulary = False
        for element in elements:
            has_vocabulary = has_vocabulary or bool(element.attr("vocab"))
            if declarations := element.attr("prefix"):
                for prefix, iri in declared_prefixes({"prefix": declarations}).items():
                    if not any(host in iri for host in _OPEN_GRAPH_HOSTS):
                        self._open_graph.discard(prefix)
        if has_vocabulary and not document.strict:
            elements = tree.select(_WITH_TERMS)
        self.children: dict[Element, list[Element]] = {tree.root.parent: []}
        """For each element on the way to one that matters, its children on such a way, in tree order."""
        for element in elements:
            if document.strict or self._matters(element):
                self._add(element)
        self.is_empty = not self.children[tree.root.parent]

    def is_open_graph(self, name: str, element: Element) -> bool:
        """Whether this property is left to the Open Graph reader."""
        return name.partition(":")[0].lower() in self._open_graph and ":" in name and element.tag == "meta"

    def _matters(self, element: Element) -> bool:
        name = element.attr("property")
        if name is not None and (" " in name or not self.is_open_graph(name, element)):
            return True
        attr = element.attr
        return bool(attr("typeof") or attr("vocab") or attr("rel") or attr("rev"))

    def _add(self, element: Element) -> None:
        below: list[Element] = []
        while element not in self.children:
            self.children[element] = below
            below = [element]
            element = element.parent
        self.children[element] += below
