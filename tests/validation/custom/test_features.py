"""SHACL's features one by one, on anonymous items, beside plain pyshacl and rudof on the converted graph."""

import pyrudof
import pyshacl
import pytest
import rdflib
from rdflib.namespace import SH

from md2rdf.core.findings import details_of
from tests.validation.custom.support import data, found, graph, written

DATA = """
[] a :T ; :id :a ; :anonymous [ a :U ; :name "Ann" ;
     :next [ :name "Bo" ;
       :next [ :age 3 ]
     ]
   ] ;
   :mixed :a, [ :name "Cy" ], "text" ;
   :number 1, 5.5, "9"^^xsd:integer ; :limit 9 ; :same 9 ; :broken "x"^^xsd:integer ;
   :day "2024-05-01"^^xsd:date ; :label "Tea"@en, "Chai"@en, "Tee"@de-AT, "plain" ; :lines "a\\nb" .
:a a :V ; :name "Al" .
:V rdfs:subClassOf :U .
"""


def on(path, constraint):
    return f":S a sh:NodeShape ; sh:targetClass :T ; sh:property [ sh:path {path} ; {constraint} ] ."


def query(condition):
    select = f"SELECT $this ?value {{ $this $PATH ?value FILTER({condition}) }}"
    return on(":mixed", f"sh:sparql [ sh:select '''{select}''' ]")


NAMED = "[ a sh:NodeShape ; sh:property [ sh:path :name ; sh:minCount 1 ] ]"
IRI, LITERAL = "[ a sh:NodeShape ; sh:nodeKind sh:IRI ]", "[ a sh:NodeShape ; sh:nodeKind sh:Literal ]"
# The shapes, and how many results SHACL gives.
CORE = {
    "targetClass": (":S a sh:NodeShape ; sh:targetClass :U ; sh:nodeKind sh:Literal .", 2),
    "implicit target": (":U a rdfs:Class, sh:NodeShape ; sh:nodeKind sh:IRI .", 1),
    "targetNode": (":S a sh:NodeShape ; sh:targetNode :a, :absent ; sh:class :U .", 1),
    "targetSubjectsOf": (":S a sh:NodeShape ; sh:targetSubjectsOf :name ; sh:nodeKind sh:IRI .", 3),
    "targetObjectsOf": (":S a sh:NodeShape ; sh:targetObjectsOf :mixed ; sh:nodeKind sh:BlankNode .", 2),
    "deactivated": (on(":absent", "sh:minCount 1 ; sh:deactivated true"), 0),
    "class": (on(":mixed", "sh:class :U"), 2),
    "datatype": (on(":number", "sh:datatype xsd:integer"), 1),
    "ill-formed value": (on(":broken", "sh:datatype xsd:integer"), 1),
    "string": (on(":label", "sh:datatype xsd:string"), 3),
    **{kind: (on(":mixed", f"sh:nodeKind sh:{kind}"), 2) for kind in ("IRI", "BlankNode", "Literal")},
    **{
        kind: (on(":mixed", f"sh:nodeKind sh:{kind}"), 1)
        for kind in ("BlankNodeOrIRI", "BlankNodeOrLiteral", "IRIOrLiteral")
    },
    "minCount": (on(":mixed", "sh:minCount 4"), 1),
    "maxCount": (on(":mixed", "sh:maxCount 2"), 1),
    "minExclusive": (on(":number", "sh:minExclusive 5.5"), 2),
    "minInclusive": (on(":number", "sh:minInclusive 5.5"), 1),
    "maxExclusive": (on(":number", "sh:maxExclusive 5.5"), 2),
    "maxInclusive": (on(":number", "sh:maxInclusive 5.5"), 1),
    "dates": (on(":day", 'sh:minInclusive "2024-01-01"^^xsd:date ; sh:maxInclusive "2024-02-01"^^xsd:date'), 1),
    "bound on no number": (on(":mixed", "sh:minInclusive 0"), 3),
    "bound on a date": (on(":day", "sh:maxInclusive 0"), 1),
    "minLength": (on(":mixed", "sh:minLength 5"), 2),
    "minLength 0": (on(":mixed", "sh:minLength 0"), 1),
    "maxLength": (on(":mixed", "sh:maxLength 500"), 1),
    "pattern": (on(":mixed", 'sh:pattern "."'), 1),
    "flag i": (on(":label", 'sh:pattern "^t" ; sh:flags "i"'), 2),
    "flag s": (on(":lines", 'sh:pattern "a.b" ; sh:flags "s"'), 0),
    "flag x": (on(":label", 'sh:pattern "T e" ; sh:flags "x"'), 2),
    "languageIn": (on(":label", 'sh:languageIn ("de")'), 3),
    "uniqueLang": (on(":label", "sh:uniqueLang true"), 1),
    "equals": (on(":number", "sh:equals :limit"), 2),
    "disjoint": (on(":limit", "sh:disjoint :same"), 1),
    "lessThan": (on(":number", "sh:lessThan :limit"), 1),
    "lessThanOrEquals": (on(":number", "sh:lessThanOrEquals :limit"), 0),
    "lessThan on an item": (on(":anonymous", "sh:lessThan :limit"), 1),
    "not": (on(":mixed", f"sh:not {IRI}"), 1),
    "and": (on(":mixed", f"sh:and ({IRI} {NAMED})"), 2),
    "or": (on(":mixed", f"sh:or ({IRI} {LITERAL})"), 1),
    "xone": (on(":mixed", f"sh:xone ({IRI} {NAMED})"), 2),
    "node": (on(":mixed", f"sh:node {NAMED}"), 1),
    "bound under node": (on(":number", "sh:node [ a sh:NodeShape ; sh:minInclusive 2 ]"), 1),
    "property": (on(":anonymous", "sh:property [ sh:path :age ; sh:minCount 1 ]"), 1),
    "qualifiedMinCount": (on(":mixed", f"sh:qualifiedValueShape {IRI} ; sh:qualifiedMinCount 2"), 1),
    "qualifiedMaxCount": (on(":mixed", f"sh:qualifiedValueShape {NAMED} ; sh:qualifiedMaxCount 1"), 1),
    "qualified and disjoint": (
        on(":mixed", f"sh:qualifiedValueShape {IRI} ; sh:qualifiedMinCount 1 ; sh:qualifiedValueShapesDisjoint true")
        + on(":mixed", f"sh:qualifiedValueShape {NAMED} ; sh:qualifiedMinCount 1"),
        1,
    ),
    "closed": (
        ":S a sh:NodeShape ; sh:targetClass :U ; sh:closed true ; sh:ignoredProperties (rdf:type) ;"
        "sh:property [ sh:path :name ] .",
        1,
    ),
    "hasValue": (on(":mixed", "sh:hasValue :a, :b"), 1),
    "in": (on(":mixed", 'sh:in (:a "text")'), 1),
    "sequence": (on("(:anonymous :next :name)", 'sh:in ("Ann")'), 1),
    "alternative": (on("[ sh:alternativePath (:id :anonymous) ]", "sh:nodeKind sh:Literal"), 2),
    "inverse": (on("(:id [ sh:inversePath :mixed ])", "sh:nodeKind sh:IRI"), 1),
    "inverse sequence": (on("(:id rdf:type [ sh:inversePath (:mixed rdf:type) ])", "sh:minCount 1"), 0),
    "zeroOrMore": (on("(:anonymous [ sh:zeroOrMorePath :next ])", "sh:nodeKind sh:IRI"), 3),
    "oneOrMore": (on("(:anonymous [ sh:oneOrMorePath :next ])", "sh:nodeKind sh:IRI"), 2),
    "zeroOrOne": (on("(:anonymous [ sh:zeroOrOnePath :next ])", "sh:nodeKind sh:IRI"), 2),
}
BEYOND_CORE = {
    "isBlank": (query("isBlank(?value)"), 1),
    "isIRI": (query("isIRI(?value)"), 1),
    "STR": (query("STRLEN(STR(?value)) > 0"), 2),
    "SPARQL target": (
        ":S sh:target [ a sh:SPARQLTarget ; sh:select 'SELECT ?this { ?this a ?t FILTER(isBlank(?this)) }' ] ;"
        "sh:nodeKind sh:IRI ; sh:property [ sh:path rdf:type ] .",
        2,
    ),
    "component": (
        ":C a sh:ConstraintComponent ; sh:parameter [ sh:path :noBlanks ] ;"
        "sh:validator [ a sh:SPARQLAskValidator ; sh:ask 'ASK { FILTER(!isBlank($value)) }' ] ."
        + on(":mixed", ":noBlanks true"),
        1,
    ),
    "rule": (
        ":R a sh:NodeShape ; sh:targetClass :T ;"
        "sh:rule [ a sh:TripleRule ; sh:subject sh:this ; sh:predicate :added ; sh:object 1 ] ."
        + on(":added", "sh:maxCount 0"),
        1,
    ),
    "function": (
        ":twice a sh:SPARQLFunction ; sh:parameter [ sh:path :n ] ; sh:select 'SELECT ($n * 2 AS ?r) {}' ."
        + query("isLiteral(?value) && <https://example.org/terms#twice>(2) = 4"),
        1,
    ),
}
FEATURES = CORE | BEYOND_CORE
PYSHACL_DIFFERS = {
    "bound on a date",
    "minLength 0",
    "flag s",
    "flag x",
    "lessThan on an item",
    "inverse sequence",
    "STR",
}
# It lets a literal fit a shape that requires a property, compares no blank node, and stops at that path.
RUDOF_DIFFERS = {"node", "xone", "lessThan on an item", "inverse sequence"}


def components(shapes):
    return sorted(details_of(each).result.component for each in found(data(DATA), shapes))


def components_by_pyshacl(shapes):
    converted = rdflib.Graph().parse(data=data(DATA).serialize("nt"), format="nt")
    try:
        report = pyshacl.validate(converted, shacl_graph=graph(shapes), advanced=True)[1]
    except RuntimeError:
        return None
    return sorted(str(report.value(each, SH.sourceConstraintComponent)) for each in report.objects(None, SH.result))


@pytest.mark.parametrize("name", FEATURES)
def test_a_feature_means_what_shacl_says(name):
    shapes, results = FEATURES[name]
    ours = components(shapes)
    assert len(ours) == results
    assert (components_by_pyshacl(shapes) == ours) == (name not in PYSHACL_DIFFERS)


@pytest.mark.parametrize("name", [name for name in CORE if name not in RUDOF_DIFFERS])
def test_rudof_agrees(name, tmp_path):
    shapes, results = CORE[name]
    (tmp_path / "data.ttl").write_text(data(DATA).serialize("turtle"), "utf-8")
    rudof = pyrudof.Rudof(pyrudof.RudofConfig())
    rudof.read_data(tmp_path / "data.ttl")
    rudof.read_shacl(written(tmp_path / "shapes.ttl", shapes))
    assert len(rudof.validate_shacl()) == results
