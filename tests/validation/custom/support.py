"""Shapes and data in Turtle, and what md2rdf finds with them."""

import rdflib

import md2rdf
from tests.support import BASE

PREFIXES = """@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix : <https://example.org/terms#> .
@prefix s: <https://schema.org/> . @prefix h: <http://schema.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


def graph(turtle):
    return rdflib.Graph().parse(data=PREFIXES + turtle, format="turtle")


def written(path, turtle):
    path.write_text(PREFIXES + turtle, "utf-8")
    return path


def data(turtle):
    return md2rdf.extract(PREFIXES + turtle, BASE, format="turtle")


def found(page, shapes, profile="none", **keywords):
    page = md2rdf.extract(page, BASE, **keywords) if isinstance(page, str) else page
    return md2rdf.validate(page, profile, graph(shapes)).findings


def messages(*arguments, **keywords):
    return [each.message for each in found(*arguments, **keywords)]


def spanned(text, finding):
    span = finding.span
    return text.splitlines()[span.line - 1][span.column - 1 : span.end_column - 1]
