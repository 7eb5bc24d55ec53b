"""The IRIs that the rich-results shapes and their data graph share. shapes/rich-results/common.ttl explains each."""

from md2rdf.rdf.terms import MD2RDF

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
