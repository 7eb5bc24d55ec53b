"""A statement together with all that a rule needs to judge it and to say what is wrong."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from md2rdf.core import iris
from md2rdf.core.findings import Finding, Rule, quote
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.html.locations import Location
from md2rdf.pages.record import PageRecord
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import RDF_TYPE, Literal, Statement
from md2rdf.validation.schemaorg.data import DataGraph
from md2rdf.validation.schemaorg.items import Item
from md2rdf.values.written import Suggestion
from md2rdf.vocab.context import SCHEMA


class PageContext(NamedTuple):
    """One page or graph to judge."""

    graph: Graph
    """What the page says, before any cleaning."""
    findings: Sequence[Finding] = ()
    """What has been found so far, by reading it and by earlier judges."""
    record: PageRecord | None = None
    """A graph that came from no page has none."""

    @property
    def mode(self) -> str:
        return self.record.options.mode if self.record else "plain"


class StatementContext:
    def __init__(
        self, statement: Statement, predicate: str, item: Item, data: DataGraph, record: PageRecord | None
    ) -> None:
        self.statement = statement
        self.predicate = predicate
        """With Schema.org in its one spelling."""
        self.name = short_name(predicate)
        self.text = text_of(statement)
        """The value as the page gave it. An item without an id has none."""
        self.item = item
        self.data = data
        self.record = record

    @property
    def type(self) -> str | None:
        return next(map(unquote, self.item.types), None)

    def diagnostic(
        self, rule: Rule, message: str, suggestion: Suggestion | None = None, location: Location | None = None
    ) -> Diagnostic:
        """By default it points at the value."""
        return Diagnostic(
            rule,
            location or self.statement.location(),
            message,
            suggestion.text if suggestion else None,
            self.type,
            None if self.predicate == RDF_TYPE else unquote(self.name),
            self.statement.written if self.statement.written is not None else self.text or None,
            suggestion.text if suggestion and suggestion.certain else None,
            node=self.item.node,
            statement=self.statement,
        )

    def about_value(self, rule: Rule, clause: str, suggestion: Suggestion | None = None) -> Diagnostic:
        return self.diagnostic(rule, f"{unquote(self.name)}: {quote(self.text)} {clause}", suggestion)


def short_name(iri: str) -> str:
    return iri.removeprefix(SCHEMA) if iri.startswith(SCHEMA) else iris.local_name(iri)


def text_of(statement: Statement) -> str:
    value = statement.object
    if isinstance(value, Literal):
        return value.text.strip()
    return (statement.written or (value if isinstance(value, str) else "")).strip()
