"""The IRIs that the shapes and the graph prepared for them share. docs/reference/shacl.md explains each."""

from md2rdf.rdf.terms import MD2RDF

SH = "http://www.w3.org/ns/shacl#"
OWL = "http://www.w3.org/2002/07/owl#"

NODE = MD2RDF + "node:"
PAGE = MD2RDF + "page"
PREPARED_FOR = MD2RDF + "preparedFor"
CHECKED = MD2RDF + "checked"
TYPE_IN = MD2RDF + "typeIn"
PROPERTY_IN = MD2RDF + "propertyIn"
VOCABULARY_IN = MD2RDF + "vocabularyIn"
EMPTY_ON = MD2RDF + "emptyOn"
LINK_IN = MD2RDF + "linkIn"
DANGLING_IN = MD2RDF + "danglingIn"
NUMBER = MD2RDF + "number:"
EARLIEST = MD2RDF + "earliest:"
MONTH_BEFORE = MD2RDF + "monthBefore:"
LATEST = MD2RDF + "latest:"

CODE = MD2RDF + "code"


# The rich-results shapes use these too. shapes/rich-results/common.ttl explains each.
READ = MD2RDF + "read:"
SHARED = MD2RDF + "shared:"
FACT = MD2RDF + "fact:"

# A predicate in one of these links a node to itself, or to nothing, and so is a filter in a path.
IS = MD2RDF + "is:"
KIND = MD2RDF + "kind:"
NOT = MD2RDF + "not:"
HAS = MD2RDF + "has:"
NO = MD2RDF + "no:"
WHEN = MD2RDF + "when:"

THING = FACT + "thing"
UNTYPED = FACT + "untyped"
PRESENTED = FACT + "presented"

FEATURE = MD2RDF + "feature"
NEEDS = MD2RDF + "needs"
FORM = MD2RDF + "form"
BLAMES = MD2RDF + "blames"
DISQUALIFIES = MD2RDF + "disqualifies"

USABLE_VALUE = MD2RDF + "UsableValueConstraintComponent"
"""In a result: the shapes pass a required value, but another rule has found it to be a placeholder or unreadable."""
