"""Results of the rich-results shapes, as findings and as a verdict for each feature."""

from md2rdf.core import iris
from md2rdf.core.rules.features import MISSING_RECOMMENDED, MISSING_REQUIRED
from md2rdf.html.notices import Notice
from md2rdf.rdf.rdflib_terms import graph_of
from md2rdf.rdf.terms import Term, Triple
from md2rdf.validation import engine, names
from md2rdf.validation.case import Case, Fault
from md2rdf.validation.engine import Result
from md2rdf.validation.index import Index
from md2rdf.validation.prepare import Prepared
from md2rdf.validation.shapeset import ShapeSet, shape_set
from md2rdf.validation.verdicts import DISCLAIMER as DISCLAIMER
from md2rdf.validation.verdicts import Feature as Feature


def data_triples(case: Case) -> list[Triple]:
    """The graph that the rich-results shapes are run on."""
    return Prepared(case.graph.statements).triples(shape_set("rich-results.ttl"))[0]


def judge_features(case: Case) -> tuple[list[Feature], list[Fault]]:
    shapes, prepared = shape_set("rich-results.ttl"), Prepared(case.graph.statements)
    data, sliced = prepared.triples(shapes)
    results = engine.run(graph_of(data), graph_of(sliced)) if sliced else []
    index = Index(prepared.facts)
    lacking: dict[str, dict[tuple[Term, bool], dict[str, Result]]] = {}
    for result in results:
        assert isinstance(result.shape, str)
        root = shapes.root_of[result.shape]
        items = lacking.setdefault(shapes.text(root, names.FEATURE) or "", {})
        if result.shape != root:  # the root's own result only says that the feature applies
            needed = shapes.text(result.shape, names.NEEDS) or _path_text(
                shapes.values(result.shape, names.SH + "path")[0], shapes
            )
            items.setdefault((result.focus, result.severity == "error"), {})[needed] = result
    features, findings = [], []
    for feature, items in sorted(lacking.items()):
        missing: dict[bool, set[str]] = {True: set(), False: set()}
        for (focus, required), needs in items.items():
            kind = next(iter(prepared.types.get(focus, ())), "") if isinstance(focus, str) else ""
            missing[required].update(f"{need} on {kind}" if kind else need for need in needs)
            what = kind or ("this item" if isinstance(focus, str) else "this text, where an item belongs,")
            place = index.location_of(focus)
            if required:
                findings += [
                    (
                        result,
                        Notice(MISSING_REQUIRED, place, f"{feature}: {what} needs {need}", None, kind or None, need),
                    )
                    for need, result in sorted(needs.items())
                ]
            else:  # one finding for them all, or a complete page would drown in these
                message = f"{feature}: {what} could also give {'; '.join(sorted(needs))}"
                findings.append(
                    (
                        needs[min(needs)]._replace(path=None),
                        Notice(MISSING_RECOMMENDED, place, message, None, kind or None),
                    )
                )
        features.append(Feature(feature, tuple(sorted(missing[True])), tuple(sorted(missing[False]))))
    return features, [Fault(*each) for each in findings]


def _path_text(path: Term, shapes: ShapeSet) -> str:
    """`price or priceSpecification.price`. An inverse step, being nested in something, is left unsaid."""
    if isinstance(path, str):
        return iris.local_name(path)
    if alternatives := shapes.values(path, names.SH + "alternativePath"):
        return " or ".join(filter(None, (_path_text(each, shapes) for each in shapes.members(alternatives[0]))))
    return ".".join(_path_text(step, shapes) for step in shapes.members(path))
