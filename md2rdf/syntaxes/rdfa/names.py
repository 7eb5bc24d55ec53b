"""Terms, CURIEs and prefixes: https://www.w3.org/TR/rdfa-core/#s_curies"""

import re
from collections.abc import Mapping

from md2rdf.core import iris
from md2rdf.rdf.terms import RDF, RDFS, XSD

RDFA = "http://www.w3.org/ns/rdfa#"
XHTML_VOCABULARY = "http://www.w3.org/1999/xhtml/vocab#"

# https://www.w3.org/2011/rdfa-context/rdfa-1.1
_INITIAL_PREFIXES = {
    "": XHTML_VOCABULARY,
    "as": "https://www.w3.org/ns/activitystreams#",
    "cc": "http://creativecommons.org/ns#",
    "csvw": "http://www.w3.org/ns/csvw#",
    "ctag": "http://commontag.org/ns#",
    "dc": "http://purl.org/dc/terms/",
    "dc11": "http://purl.org/dc/elements/1.1/",
    "dcat": "http://www.w3.org/ns/dcat#",
    "dcterms": "http://purl.org/dc/terms/",
    "dqv": "http://www.w3.org/ns/dqv#",
    "duv": "https://www.w3.org/ns/duv#",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "gr": "http://purl.org/goodrelations/v1#",
    "grddl": "http://www.w3.org/2003/g/data-view#",
    "ical": "http://www.w3.org/2002/12/cal/icaltzd#",
    "jsonld": "http://www.w3.org/ns/json-ld#",
    "ldp": "http://www.w3.org/ns/ldp#",
    "ma": "http://www.w3.org/ns/ma-ont#",
    "oa": "http://www.w3.org/ns/oa#",
    "odrl": "http://www.w3.org/ns/odrl/2/",
    "og": "http://ogp.me/ns#",
    "org": "http://www.w3.org/ns/org#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "qb": "http://purl.org/linked-data/cube#",
    "rdf": RDF,
    "rdfa": RDFA,
    "rdfs": RDFS,
    "rev": "http://purl.org/stuff/rev#",
    "rif": "http://www.w3.org/2007/rif#",
    "rr": "http://www.w3.org/ns/r2rml#",
    "schema": "http://schema.org/",
    "sd": "http://www.w3.org/ns/sparql-service-description#",
    "sioc": "http://rdfs.org/sioc/ns#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "skosxl": "http://www.w3.org/2008/05/skos-xl#",
    "sosa": "http://www.w3.org/ns/sosa/",
    "ssn": "http://www.w3.org/ns/ssn/",
    "time": "http://www.w3.org/2006/time#",
    "v": "http://rdf.data-vocabulary.org/#",
    "vcard": "http://www.w3.org/2006/vcard/ns#",
    "void": "http://rdfs.org/ns/void#",
    "wdr": "http://www.w3.org/2007/05/powder#",
    "wdrs": "http://www.w3.org/2007/05/powder-s#",
    "xhv": XHTML_VOCABULARY,
    "xml": "http://www.w3.org/XML/1998/namespace",
    "xsd": XSD,
}
_INITIAL_TERMS = {
    "describedby": "http://www.w3.org/2007/05/powder-s#describedby",
    "license": XHTML_VOCABULARY + "license",
    "role": XHTML_VOCABULARY + "role",
}
_TERM = re.compile(r"[^\W\d][\w./-]*")
_DECLARATION = re.compile(r"(?<!\S)([^\W\d][\w.-]*):\s+(\S+)")


def declared_prefixes(attributes: Mapping[str, str]) -> dict[str, str]:
    if "prefix" not in attributes and ":" not in "".join(attributes):
        return {}
    declared = {name[6:]: iri.strip() for name, iri in attributes.items() if name.startswith("xmlns:") and name[6:]}
    declared.update((prefix.lower(), iri) for prefix, iri in _DECLARATION.findall(attributes.get("prefix", "")))
    declared.pop("_", None)
    return declared


def expand_curie(text: str, declared: Mapping[str, str]) -> str | None:
    prefix, colon, reference = text.partition(":")
    if not colon or reference.startswith("//"):
        return None
    namespace = declared.get(prefix.lower(), _INITIAL_PREFIXES.get(prefix.lower()))
    return None if namespace is None else namespace + reference


def term_iri(term: str, vocabulary: str | None) -> str | None:
    if not _TERM.fullmatch(term):
        return None
    return iris.joined(vocabulary, term) if vocabulary else _INITIAL_TERMS.get(term.lower())
