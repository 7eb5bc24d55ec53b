"""The SPARQL in shapes, parsed once and not for each focus node."""

from functools import lru_cache
from types import MethodType
from typing import Any

import rdflib
from rdflib.plugins.sparql.algebra import translateQuery, traverse
from rdflib.plugins.sparql.operators import Builtin_STR
from rdflib.plugins.sparql.parser import parseQuery
from rdflib.plugins.sparql.parserutils import CompValue
from rdflib.plugins.sparql.sparql import Query, SPARQLTypeError

from md2rdf.core.errors import UsageError, cause


def parsed(text: str) -> Any:
    try:
        tree = parseQuery(text)
    except Exception as error:  # pyparsing's, or rdflib's own
        raise UsageError(f"this is not a SPARQL query: {cause(error)}") from error
    traverse(tree[1], visitPre=_visit)
    return tree


@lru_cache(maxsize=512)
def prepared(text: str, schemaorg: str) -> Query:
    """`schemaorg` is what `schema:` means where the shapes do not declare it."""
    return translateQuery(parsed(text), initNs={"schema": schemaorg})


def _visit(part: Any) -> None:
    if not isinstance(part, CompValue):
        return
    if part.name in ("ServiceGraphPattern", "DatasetClause"):
        raise UsageError("a query in a shape cannot have SERVICE or FROM, since nothing is fetched")
    if part.name == "Builtin_STR":
        part._evalfn = MethodType(_str, part)


def _str(expression: Any, context: Any) -> rdflib.Literal:
    """rdflib's gives a blank node's label, which would pass for an id."""
    if isinstance(expression.arg, rdflib.BNode):
        raise SPARQLTypeError("a blank node has no text")
    return Builtin_STR(expression, context)
