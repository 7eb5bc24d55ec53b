"""The IRIs that the shapes and the graph prepared for them share.

The prepared graph has one spelling of Schema.org, the page's text as plain strings, the subclass links that the shapes
need, and these helper triples. An item that has an id is also a schema:URL.
"""

from md2rdf.rdf.terms import MD2RDF

SH = "http://www.w3.org/ns/shacl#"
OWL = "http://www.w3.org/2002/07/owl#"

NODE = MD2RDF + "node:"
"""Anonymous items get IRIs here, because pyshacl takes quadratic time on blank nodes."""
PAGE = MD2RDF + "page"
PREPARED_FOR = MD2RDF + "preparedFor"
"""`md2rdf:page md2rdf:preparedFor "schemaorg"` names the profile. Without it the shapes fail with a message."""
CHECKED = MD2RDF + "checked"
"""`item md2rdf:checked item`: all its types are known. Others are not validated, so a misspelt type is one finding."""
TYPE_IN = MD2RDF + "typeIn"
PROPERTY_IN = MD2RDF + "propertyIn"
VOCABULARY_IN = MD2RDF + "vocabularyIn"
"""`term md2rdf:typeIn md2rdf:page`, and so on, list the terms in use, which SHACL cannot otherwise target."""
EMPTY_ON = MD2RDF + "emptyOn"
"""`property md2rdf:emptyOn item`: its value there is empty."""
LINK_IN = MD2RDF + "linkIn"
"""`property md2rdf:linkIn md2rdf:page`: it has a link for a value."""
DANGLING_IN = MD2RDF + "danglingIn"
"""`property md2rdf:danglingIn md2rdf:page`: it refers to an id that nothing has."""
NUMBER = MD2RDF + "number:"
"""`item number:ratingValue 4.5` gives the property as a decimal. worstRating and bestRating default to 1 and 5."""
EARLIEST = MD2RDF + "earliest:"
"""`item earliest:startDate moment` gives the first moment that the date may mean, and `latest:` the last."""
MONTH_BEFORE = MD2RDF + "monthBefore:"
"""30 days before the first moment."""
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
