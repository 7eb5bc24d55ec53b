"""Derives the JSON tables in md2rdf/vocab from a Schema.org release."""

import html
import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from pyoxigraph import Literal, NamedNode, RdfFormat, parse

from md2rdf.rdf.terms import RDF, RDF_TYPE, RDFS
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import CREDIT


def context_table(context_file: Path) -> dict[str, Any]:
    context = json.loads(context_file.read_bytes())["@context"]
    coerced = {term: rule.get("@type") for term, rule in context.items() if isinstance(rule, dict)}
    return {
        "credit": CREDIT,
        "prefixes": {name: iri for name, iri in context.items() if isinstance(iri, str) and "@" not in name + iri},
        "url": sorted(term for term, kind in coerced.items() if kind == "@id"),
        "date": sorted(term for term, kind in coerced.items() if kind == "Date"),
    }


def vocabulary_table(turtle_file: Path, release: str) -> dict[str, Any]:
    facts: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for quad in parse(path=turtle_file, format=RdfFormat.TURTLE):
        subject, value = quad.subject, quad.object
        if isinstance(subject, NamedNode) and isinstance(value, NamedNode) and subject.value.startswith(SCHEMA):
            facts[subject.value.removeprefix(SCHEMA)][quad.predicate.value].add(value.value)

    def related(names: list[str], relation: str) -> dict[str, list[str]]:
        return {
            name: sorted(iri.removeprefix(SCHEMA) for iri in facts[name][relation] if iri.removeprefix(SCHEMA) in facts)
            for name in names
        }

    def is_identifier(name: str) -> bool:
        return name == "identifier" or any(map(is_identifier, related([name], RDFS + "subPropertyOf")[name]))

    terms = sorted(facts)
    types = [name for name in terms if RDFS + "Class" in facts[name][RDF_TYPE] or facts[name][RDFS + "subClassOf"]]
    properties = [name for name in terms if RDF + "Property" in facts[name][RDF_TYPE]]
    instances = related(terms, RDF_TYPE)
    return {
        "credit": CREDIT,
        "release": release,
        "parents": related(types, RDFS + "subClassOf"),
        "domains": related(properties, SCHEMA + "domainIncludes"),
        "ranges": related(properties, SCHEMA + "rangeIncludes"),
        "members": {name: kinds for name, kinds in instances.items() if kinds and kinds != ["DataType"]},
        "identifiers": [name for name in properties if is_identifier(name)],
        "successors": {name: new for name, new in related(terms, SCHEMA + "supersededBy").items() if new},
    }


def meanings_table(turtle_file: Path) -> dict[str, Any]:
    """Apart from the vocabulary's table, which every validation loads."""
    meanings = {
        quad.subject.value.removeprefix(SCHEMA): _plain_text(quad.object.value)
        for quad in parse(path=turtle_file, format=RdfFormat.TURTLE)
        if quad.predicate.value == RDFS + "comment" and isinstance(quad.object, Literal)
        if isinstance(quad.subject, NamedNode) and quad.subject.value.startswith(SCHEMA)
    }
    return {"credit": CREDIT, "meanings": dict(sorted(meanings.items()))}


def _plain_text(comment: str) -> str:
    """A comment without its Markdown, HTML and wiki links, and with each paragraph or list item on one line."""
    text = re.sub(r"\\n|<br ?/?>|</?(?:p|ul)>", "\n\n", comment).replace("<li>", "\n* ")
    text = re.sub(r"</?(?:a|b|code|em|i|li|strong)\b[^>]*>|`+", "", text)
    text = re.sub(r"\[\[([^]]+)\]\]", r"\1", text)
    text = re.sub(r"\[([^]]+)\] ?\((?:[^()]|\([^()]*\))*\)", r"\1", text)
    paragraphs = re.split(r"\n\s*\n|\n\s*(?=[*-] )", html.unescape(text).replace("\\_", "_"))
    return "\n".join(" ".join(each.split()) for each in paragraphs if each.strip())


def table_text(table: dict[str, Any]) -> str:
    """JSON with one term a line, so that a new release gives a readable diff."""

    def section(value: Any) -> str:
        if not isinstance(value, dict):
            return json.dumps(value)
        return "{\n" + ",\n".join(f"{json.dumps(name)}: {json.dumps(row)}" for name, row in value.items()) + "\n}"

    return "{\n" + ",\n".join(f'"{name}": {section(value)}' for name, value in table.items()) + "\n}\n"
