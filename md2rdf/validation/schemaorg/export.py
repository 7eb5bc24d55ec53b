"""The prepared graph of a whole page, on which another SHACL engine can run the files in shapes/."""

from md2rdf.rdf.terms import RDF_TYPE, Literal, Triple
from md2rdf.things.view import PageView
from md2rdf.validation import names
from md2rdf.validation.profiles import DEFAULT_PROFILE
from md2rdf.validation.schemaorg.data import SUBCLASS_OF, DataGraph, hierarchy
from md2rdf.validation.schemaorg.rule_shapes import RuleShape, default_shapes


def schemaorg_triples(view: PageView) -> list[Triple]:
    data, shapes = DataGraph(view), default_shapes()
    triples: list[Triple] = [(names.PAGE, names.PREPARED_FOR, Literal(DEFAULT_PROFILE))]
    in_use: dict[RuleShape, None] = {}
    for item in data.items.values():
        wanted = [RDF_TYPE, names.CHECKED]
        for predicate, statements in item.properties.items():
            for statement in statements:
                triples += [data.triple(item, predicate, statement), *data.helper_triples(predicate, statement)]
            wanted += [each for shape in shapes.of_subjects(predicate) for each in shape.reads]
            in_use |= dict.fromkeys(target.shape for target in shapes.of_property(predicate).all)
        for predicate in dict.fromkeys(wanted):
            triples += [(item.iri, predicate, value) for value in item.helper_values(predicate)]
    triples += hierarchy(["URL", *(name for item in data.items.values() for name in item.types)])
    classes = {kind for shape in in_use for kind in shape.classes}
    terms = {value for _, _, value in triples}
    triples += [
        each for each in shapes.index.triples if each[1] == SUBCLASS_OF and each[0] in terms and each[2] in classes
    ]
    return list(dict.fromkeys(triples))
