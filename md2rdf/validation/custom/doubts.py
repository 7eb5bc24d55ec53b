"""What is legal in shapes, and yet leaves something unchecked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from md2rdf.core import iris
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.rdf.terms import RDF_TYPE
from md2rdf.validation.custom.files import OwnFile
from md2rdf.validation.names import OWL, SH
from md2rdf.validation.rules.custom import CUSTOM_SHAPE
from md2rdf.validation.schemaorg.spelling import types_like
from md2rdf.values.spelling import did_you_mean
from md2rdf.vocab.context import context_namespace, term_name
from md2rdf.vocab.schemaorg import vocabulary

DOUBT = replace(CUSTOM_SHAPE, severity="warning")
_NAMING_A_SHAPE = frozenset(SH + name for name in ("node", "not", "qualifiedValueShape"))


def doubts_about(shapes: Sequence[OwnFile], vocabularies: Sequence[OwnFile]) -> Iterator[Diagnostic]:
    given = [each for file in (*shapes, *vocabularies) for each in file.graph.statements]
    described = {each.subject for each in given}
    ontologies = [each.subject for each in given if each[1:3] == (RDF_TYPE, OWL + "Ontology")]
    versions = [each.object for each in given if each.predicate == OWL + "versionIRI"]
    at_hand = {str(each).rstrip("#/") for each in (*ontologies, *versions, SH, *(each.graph.name for each in shapes))}
    for file in shapes:
        for statement in file.graph.statements:
            _, predicate, value = statement[:3]
            if not isinstance(value, str):
                continue
            if predicate == OWL + "imports" and value.rstrip("#/") not in at_hand and not context_namespace(value):
                doubt, hint = f"imports {value}, which is not fetched", "give a copy with --shapes or --vocabulary"
            elif predicate in _NAMING_A_SHAPE and value not in described:
                doubt = f"names the shape {iris.local_name(value)}, which is not defined, so that everything fits it"
                hint = None
            elif predicate == SH + "targetClass" and value not in described and (meant := _type_meant(value)):
                doubt, hint = f"targets {term_name(value)}, which Schema.org does not have", did_you_mean(meant)
            else:
                continue
            yield Diagnostic(
                DOUBT, None, f"{file.place(statement)} {doubt}", property=iris.local_name(predicate), hint=hint
            )


def _type_meant(iri: str) -> str | None:
    name = term_name(iri)
    if not name or name in vocabulary().parents:
        return None
    return next((each.text for each in types_like(name) if each.certain), None)
