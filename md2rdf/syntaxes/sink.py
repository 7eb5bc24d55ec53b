"""Where the readers put their statements."""

from collections.abc import Sequence
from typing import Any

from md2rdf.core.limits import too_much_output
from md2rdf.core.options import Options
from md2rdf.core.rules.page import DAMAGED_TEXT
from md2rdf.core.wording import quote
from md2rdf.html.document import Document
from md2rdf.html.locations import Location, Origin
from md2rdf.microdata.items import Item
from md2rdf.rdf.terms import RDF, Node, Statement, Term


class Sink:
    def __init__(self, document: Document, options: Options) -> None:
        self.document = document
        self.options = options
        self.statements: list[Statement] = []
        self.items: list[Item] = []
        self._blank_count = 0
        self.clean_reads_otherwise = False
        """Whether a reader met something that only `clean` mode repairs, so that the modes' statements differ."""
        self._labelled: dict[tuple[str, str], int] = {}
        self._budget = document.budget

    def add(
        self, subject: Node, predicate: str, value: Term, origin: Origin, address: Any, written: str | None = None
    ) -> None:
        self.statements.append(Statement(subject, predicate, value, origin, address, written))
        size = len(predicate) + len(subject) if type(subject) is str else len(predicate)
        if isinstance(value, tuple):
            text, datatype, language = value
            size += len(text) + len(datatype or language or "")
            if "\ufffd" in text:
                message = f"{quote(text)} holds a character that could not be decoded"
                self.document.diagnostics.report(DAMAGED_TEXT, Location(origin, address), message)
        elif type(value) is str:
            size += len(value)
        budget = self._budget
        budget.left -= size
        if budget.left < 0:
            raise too_much_output(budget.limits)

    def add_list(self, members: Sequence[tuple[Term, Location]]) -> Node:
        """Write an RDF collection, and return its head."""
        cells: list[Node] = [*(self.blank() for _ in members), RDF + "nil"]
        for index, (value, location) in enumerate(members):
            self.add(cells[index], RDF + "first", value, location.origin, location.address)
            self.add(cells[index], RDF + "rest", cells[index + 1], location.origin, location.address)
        return cells[0]

    def blank(self) -> int:
        self._blank_count += 1
        return self._blank_count

    def labelled(self, scope: str, label: str) -> int:
        """The same blank node each time that a page uses this label."""
        if (scope, label) not in self._labelled:
            self._labelled[scope, label] = self.blank()
        return self._labelled[scope, label]

    def labels_in(self, scope: str) -> dict[int, str]:
        """The label of each blank node that `labelled` has made for this scope."""
        return {node: label for (its_scope, label), node in self._labelled.items() if its_scope == scope}

    def unresolved(self, reference: str) -> int:
        """The blank node for an id that gives no IRI. Equal ids still get the same node, across syntaxes too."""
        return self.labelled("id", reference.strip())

    def page_node(self) -> Node:
        return self.document.urls.own_iri or self.unresolved("")

    def relative_ids(self) -> dict[Node, str]:
        """For each node whose id was relative and had no known base, that id as the page wrote it."""
        urls = self.document.urls
        ids: dict[Node, str] = dict(urls.relative_ids.items())
        for (scope, label), node in self._labelled.items():
            if scope == "id" and label and urls.lacks_base_for(label):
                ids[node] = label
        return ids
