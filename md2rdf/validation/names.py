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
