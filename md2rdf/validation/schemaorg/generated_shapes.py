"""Derives the text of shapes/schemaorg.ttl from a vocabulary: the shipped one, or one that a user has extended.

Properties with the same domain or range share a shape.
"""

import json
import textwrap
from collections.abc import Iterable, Iterator

from md2rdf.core.findings import Rule
from md2rdf.core.grouping import grouped
from md2rdf.core.rules.page import BAD_URL
from md2rdf.validation.names import NODE
from md2rdf.validation.rules.properties import SUPERSEDED_TERM, UNEXPECTED_PROPERTY, UNKNOWN_PROPERTY
from md2rdf.validation.rules.types import UNEXPECTED_TYPE, UNKNOWN_TYPE
from md2rdf.validation.rules.values import (
    BAD_BOOLEAN,
    BAD_DATE,
    BAD_DURATION,
    BAD_ENUMERATION,
    BAD_NUMBER,
    CLAUSES,
    EMPTY_VALUE,
    FORMS,
)
from md2rdf.values import members, urls
from md2rdf.values.ranges import PRICES
from md2rdf.vocab.schemaorg import CREDIT, Vocabulary

_PREFIXES = """@prefix md2rdf: <urn:md2rdf:> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix schema: <https://schema.org/> .
@prefix sh: <http://www.w3.org/ns/shacl#> .
@prefix shape: <urn:md2rdf:shape:> .
@prefix union: <urn:md2rdf:union:> .
"""
# On a graph that is not prepared the other shapes would miss mistakes, so this one fails there.
_GUARD = '''shape:prepared a sh:PropertyShape ;
    sh:message """This file needs the graph that `md2rdf shapes --data-graph PAGE` writes.
For ordinary RDF, use the shapes that `md2rdf shapes` writes.""" ;
    sh:targetNode md2rdf:page ;
    sh:path md2rdf:preparedFor ;
    sh:hasValue "schemaorg" .
'''
_VALUE_RULES = {
    "Date": BAD_DATE,
    "DateTime": BAD_DATE,
    "Time": BAD_DATE,
    "Duration": BAD_DURATION,
    "Boolean": BAD_BOOLEAN,
    "Number": BAD_NUMBER,
    "Integer": BAD_NUMBER,
    "URL": BAD_URL,
}

_Groups = dict[tuple[str, ...], list[str]]


def schemaorg_shapes(known: Vocabulary) -> str:
    domains = _by_types(known.domains)
    ranges = _by_types(known.ranges)
    blocks = [
        f"# Release {known.release}. {CREDIT}\n",
        _PREFIXES,
        _GUARD,
        *_term_shapes(known),
        *_class_shapes("on", UNEXPECTED_PROPERTY, "targetSubjectsOf", domains),
        *_class_shapes("of", UNEXPECTED_TYPE, "targetObjectsOf", ranges),
        *_value_shapes(ranges, known),
        *map(_union, sorted({*domains, *ranges})),
    ]
    return "\n".join(blocks)


def _by_types(types_by_property: dict[str, list[str]]) -> _Groups:
    groups = grouped(types_by_property, lambda name: tuple(types_by_property[name]))
    return {kinds: groups[kinds] for kinds in sorted(groups) if kinds}


def _term_shapes(known: Vocabulary) -> Iterator[str]:
    for what, rule, terms in (
        ("type", UNKNOWN_TYPE, known.parents),
        ("property", UNKNOWN_PROPERTY, known.domains),
    ):
        used = f"md2rdf:{what}In"
        # Not sh:in, because checking a list of this length against meta-SHACL takes pyshacl minutes.
        pattern = f'"^https://schema[.]org/({"|".join(terms)})$"'
        yield _shape(f"known-{what}", rule, f"Schema.org has no such {what}.", targetSubjectsOf=used, pattern=pattern)
        old = _terms(name for name in terms if name in known.successors)
        message = f"This {what} is superseded."
        yield _shape(f"current-{what}", SUPERSEDED_TERM, message, targetNode=old, path=used, maxCount="0")


def _class_shapes(prefix: str, rule: Rule, target: str, groups: _Groups) -> Iterator[str]:
    for kinds, properties in groups.items():
        name = "-".join(kinds)
        if "Thing" not in kinds:
            parts = {target: _terms(properties), "path": "md2rdf:checked", "class": f"union:{name}"}
            yield _shape(f"{prefix}-{name}", rule, f"Expected an item of type {' or '.join(kinds)}.", **parts)


def _value_shapes(ranges: _Groups, known: Vocabulary) -> Iterator[str]:
    checked = []
    for kinds, names in ranges.items():
        properties = [name for name in names if name not in PRICES]  # prose.ttl has a stricter shape for prices
        if properties and (legal := _legal_forms(kinds, known)):
            rule, forms = legal
            checked += properties
            pattern = json.dumps(_pattern(forms))
            either = " or ".join(kinds)
            message = f"The value {CLAUSES.get(rule) or f'is not a member of {either}'}."
            yield _shape(f"as-{'-'.join(kinds)}", rule, message, targetObjectsOf=_terms(properties), pattern=pattern)
    targets = _terms(sorted(checked))
    yield _shape(
        "not-empty", EMPTY_VALUE, "The value is empty.", targetNode=targets, path="md2rdf:emptyOn", maxCount="0"
    )


def _legal_forms(kinds: tuple[str, ...], known: Vocabulary) -> tuple[Rule, list[str]] | None:
    """The rule that bad text in this range breaks, and the patterns of legal text. None if any text is legal."""
    datatypes = [name for name in _VALUE_RULES if name in kinds or (name == "Number" and "Float" in kinds)]
    # An enumeration with no members of its own, such as Specialty, is open: any value will do.
    closed = [kind for kind in kinds if known.is_enumeration(kind) and any(kind in of for of in known.members.values())]
    others = set(kinds) - {*datatypes, *closed, "Float"}
    forms = [FORMS[name] for name in datatypes]
    if closed:
        forms.append(members.form(known.members_of(closed)))
    if others:
        # Any text may stand for an item, except beside Duration: "5 minutes" is a bad duration, not an item's name.
        if "Duration" not in kinds or any(map(known.is_datatype, others)):
            return None
        forms.append(urls.WEB_FORM)
    return BAD_ENUMERATION if closed else _VALUE_RULES[datatypes[0]], forms


def _pattern(forms: Iterable[str]) -> str:
    """Matches text in any of the forms, and the IRI of an anonymous item, whose type other shapes check."""
    return f"^({'|'.join(forms)}|{NODE}[0-9]+)$"


def _shape(name: str, rule: Rule, message: str, **parts: str) -> str:
    lines = [f"shape:{name} a sh:{'Property' if 'path' in parts else 'Node'}Shape", f'    md2rdf:code "{rule.code}"']
    if rule.severity == "warning":
        lines.append("    sh:severity sh:Warning")
    lines.append(f'    sh:message "{message}"')
    for key, value in parts.items():
        line = f"sh:{key} {value}"
        lines.append(f"    {line}" if key == "pattern" else _wrapped(line))
    return " ;\n".join(lines) + " .\n"


def _union(kinds: tuple[str, ...]) -> str:
    """A superclass of the types, for sh:class. It has Role too, which may stand between any item and its value."""
    return "".join(f"schema:{kind} rdfs:subClassOf union:{'-'.join(kinds)} .\n" for kind in (*kinds, "Role"))


def _terms(names: Iterable[str]) -> str:
    return ", ".join(f"schema:{name}" for name in names)


def _wrapped(line: str) -> str:
    return textwrap.fill(
        line, 118, initial_indent=" " * 4, subsequent_indent=" " * 8, break_long_words=False, break_on_hyphens=False
    )
