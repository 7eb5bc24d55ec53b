"""The shapes that a page's things choose for themselves with `dct:conformsTo`, as in Bioschemas."""

import re
from collections.abc import Iterable

from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.rdf.graph import Graph
from md2rdf.rdf.terms import Literal, Term
from md2rdf.validation.custom.diagnostics import SHAPE_WARNING
from md2rdf.validation.custom.vocabularies import type_name

_CONFORMS_TO = "http://purl.org/dc/terms/conformsTo"
_SCHEME_OR_FINAL_SLASH = re.compile(r"\Ahttps?:|/\Z")


def declared_profiles(data: Graph, shapes: Iterable[str]) -> tuple[dict[Term, list[Term]], list[Diagnostic]]:
    """The things that name each shape, and a warning for each profile that is none of the shapes."""
    by_iri = {shape: shape for shape in shapes}
    by_key = {_key(shape): shape for shape in sorted(by_iri)}
    chosen: dict[Term, dict[Term, None]] = {}
    warnings = []
    for statement in data.statements:
        thing, predicate, value = statement[:3]
        if predicate != _CONFORMS_TO or isinstance(value, int):
            continue
        profile = value.text.strip() if isinstance(value, Literal) else value
        if shape := by_iri.get(profile) or by_key.get(_key(profile)):
            chosen.setdefault(shape, {})[thing] = None
            continue
        warnings.append(
            Diagnostic(
                SHAPE_WARNING,
                statement.location(),
                f"conformsTo: no shape has the IRI {quote(profile)}, so that profile is not checked",
                type=type_name(data, thing),
                property="conformsTo",
                value=profile,
            )
        )
    return {shape: list(things) for shape, things in chosen.items()}, warnings


def _key(iri: str) -> str:
    """Pages write a profile's address with either scheme, and with or without a final slash."""
    return _SCHEME_OR_FINAL_SLASH.sub("", iri)
