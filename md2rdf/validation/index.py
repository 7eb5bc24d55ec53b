"""From a SHACL result's terms back to the statements, and so the places, that they came from."""

from collections import defaultdict
from collections.abc import Sequence

from md2rdf.html.locations import Location
from md2rdf.rdf.terms import RDF_TYPE, Statement, Term, Triple

Fact = tuple[Triple, Statement]


class Index:
    def __init__(self, facts: Sequence[Fact]) -> None:
        self.by_subject: defaultdict[Term, list[Fact]] = defaultdict(list)
        self.by_predicate: defaultdict[Term, list[Fact]] = defaultdict(list)
        self.by_object: defaultdict[Term, list[Fact]] = defaultdict(list)
        self.by_property: defaultdict[tuple[Term, str], list[Fact]] = defaultdict(list)
        self.by_triple: dict[tuple[Term, str, Term], Statement] = {}
        for fact in facts:
            subject, predicate, value = triple = fact[0]
            self.by_subject[subject].append(fact)
            self.by_predicate[predicate].append(fact)
            self.by_object[value].append(fact)
            self.by_property[subject, predicate].append(fact)
            self.by_triple.setdefault(triple, fact[1])

    def location_of(self, node: Term) -> Location | None:
        """Where an item gives its type, else where it starts."""
        facts = self.by_property[node, RDF_TYPE] or self.by_object[node] or self.by_subject[node]
        return facts[0][1].location() if facts else None
