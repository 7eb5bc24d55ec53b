"""What users' vocabularies add to Schema.org: a newer release, or terms of their own in its namespace."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from md2rdf.core.reachable import reachable
from md2rdf.rdf.terms import RDF_TYPE, RDFS
from md2rdf.validation.custom.files import CustomFile
from md2rdf.validation.custom.vocabularies import Vocabularies
from md2rdf.vocab.context import SCHEMA, unified
from md2rdf.vocab.schemaorg import Additions, shipped_vocabulary

# Names go into the generated shapes, as Turtle and in patterns.
_TERM = re.compile(rf"{re.escape(SCHEMA)}(\w[\w-]*)", re.ASCII)
_SECTIONS = {
    SCHEMA + "domainIncludes": "domains",
    RDFS + "domain": "domains",
    SCHEMA + "rangeIncludes": "ranges",
    RDFS + "range": "ranges",
    SCHEMA + "supersededBy": "successors",
    RDF_TYPE: "members",
}


def additions_in(files: Sequence[CustomFile], defined: Vocabularies) -> Additions:
    """Nothing is taken away: a term, a domain or a range that a file lacks stays as the shipped release has it."""
    if not files:
        return frozenset()
    shipped = shipped_vocabulary()
    stated: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for subject, predicate, value in (triple for file in files for triple in file.graph.triples):
        if section := _SECTIONS.get(unified(predicate)):
            for name in _names([str(subject)]):
                stated[section, name].add(unified(str(value)))
    classes = defined.classes - defined.properties  # Schema.org gives two properties an owl:equivalentClass.
    types = {*shipped.parents, *_names(classes)}
    properties = {*shipped.domains, *_names(defined.properties)}

    rows: dict[tuple[str, str], set[str]] = {}
    for name in _names(classes):
        parents = types.intersection(_nearest_supertypes(SCHEMA + name, defined))
        rows["parents", name] = parents if parents or name in shipped.parents else {"Thing"}
    for name in _names(defined.properties):
        for section in ("domains", "ranges"):
            expected = types.intersection(_names(stated[section, name]))
            # Where a new property also takes a type from elsewhere, the rest alone would be too narrow to check by.
            is_whole = name in shipped.domains or len(expected) == len(stated[section, name])
            rows[section, name] = expected if is_whole else set()
    for (section, name), iris in stated.items():
        if section == "members" and name not in types and (kinds := types.intersection(_names(iris))):
            rows[section, name] = kinds
        elif section == "successors" and (successors := (types | properties).intersection(_names(iris))):
            rows[section, name] = successors
    return frozenset(
        (section, name, tuple(sorted(related.union(known or ()))))
        for (section, name), related in rows.items()
        if (known := shipped.table[section].get(name)) is None or not related.issubset(known)
    )


def _names(iris: Iterable[str]) -> Iterator[str]:
    return (found[1] for iri in iris if (found := _TERM.fullmatch(unified(iri))))


def _nearest_supertypes(kind: str, defined: Vocabularies) -> Iterator[str]:
    """A class's parents in Schema.org's namespace, looking through any of the user's classes in between."""

    def parents_to_follow(iri: str) -> Iterable[str]:
        return map(unified, defined.superclasses.get(iri, ())) if not iri.startswith(SCHEMA) else ()

    return _names(reachable(map(unified, defined.superclasses.get(kind, ())), parents_to_follow))
