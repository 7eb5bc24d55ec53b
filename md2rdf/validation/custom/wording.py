"""The message for a result of a user's shape: the shape's own, or one made from its constraint."""

import re

from md2rdf.core import iris
from md2rdf.core.wording import counted, quote
from md2rdf.rdf.terms import RDF, XSD, Literal, Term
from md2rdf.validation.names import SH
from md2rdf.validation.shacl.corrections import BOUNDS, holds
from md2rdf.validation.shacl.graphs import BLANK_LABEL
from md2rdf.validation.shacl.index import LISTING_SHAPES, ShapeIndex
from md2rdf.validation.shacl.paths import path_text
from md2rdf.validation.shacl.results import Result
from md2rdf.vocab.context import term_name

_MOST_LISTED = 6
_DEEPEST = 3
_BLANK = re.compile(rf"(?:_:)?{BLANK_LABEL}[ds]-?[0-9]+")
_VARIABLE = re.compile(r"\{[?$](this|value)\}")
_NUMBERS = frozenset(XSD + name for name in ("integer", "decimal", "double", "boolean"))
_KINDS = {
    SH + "IRI": "a URL or an item with an id",
    SH + "BlankNode": "an item without an id",
    SH + "Literal": "a plain value",
    SH + "BlankNodeOrIRI": "an item or a URL",
    SH + "BlankNodeOrLiteral": "a plain value or an item without an id",
    SH + "IRIOrLiteral": "a plain value, a URL or an item with an id",
}
# What each constraint demands, by its parameter. The parameter's values fill the braces.
_DEMANDS = {
    "class": "be of type {}",
    "datatype": "be a valid {}",
    "nodeKind": "be {}",
    "minExclusive": "be above {}",
    "minInclusive": "be at least {}",
    "maxExclusive": "be below {}",
    "maxInclusive": "be at most {}",
    "minLength": "have at least {} characters",
    "maxLength": "have at most {} characters",
    "pattern": "match {}",
    "languageIn": "be in one of the languages {}",
    "in": "be one of {}",
    "hasValue": "have the value {}",
    "equals": "be a value of both this and {}",
    "disjoint": "not be a value of {} too",
    "lessThan": "be less than {}",
    "lessThanOrEquals": "not be more than {}",
    "node": "fit {}",
    "not": "not fit {}",
    "and": "fit all of {}",
    "or": "fit one of {}",
    "xone": "fit just one of {}",
}
_LISTS = ("languageIn", "in", *LISTING_SHAPES)
_OF_SHAPES = ("node", "not", *LISTING_SHAPES)


def message_for(result: Result, shapes: ShapeIndex, depth: int = 0) -> str:
    name = path_text(result.path) if result.path else ""
    if result.message:
        variables = {"this": result.focus, "value": result.value}
        message = _VARIABLE.sub(lambda found: _text(variables[found[1]]), result.message)
        message = " ".join(_BLANK.sub("this item", message).split())
        if _is_unordered(result, shapes):  # The shape's own message will not allow for this case.
            message += f" (the value cannot be compared: it {_kind_of_value(result.value)})"
        lacks_name = (result.predicate or name.isalnum()) and not re.search(rf"\b{re.escape(name)}\b", message)
        return f"{name}: {message}" if lacks_name else message
    message = _complaint(result, shapes)
    if result.details and depth < _DEEPEST:
        message += f" ({_listed(sorted({message_for(each, shapes, depth + 1) for each in result.details}), '; ')})"
    return f"{name}: {message}" if name else message


def _complaint(result: Result, shapes: ShapeIndex) -> str:
    shape, value = result.shape, result.value
    name = result.parameter
    if name.endswith("Count") and isinstance(count := shapes.parameter(shape, name), Literal):
        return _wrong_count(result, int(count.text), shapes)
    if name == "closed":
        return f"{shapes.name_of(shape)} does not allow this property"
    if name == "uniqueLang":
        return "two values have the same language"
    subject = "this item" if value is None or isinstance(value, int) else _shown(value)
    if name not in _DEMANDS or not result.component.startswith(SH):
        return f"{subject} breaks {shapes.name_of(shape) if name == 'sPARQL' else name}"
    if name == "in" and not shapes.listed(shape, name):
        return f"{subject} is not allowed"
    demand = f"must {_demand(name, shape, shapes, 0)}"
    return demand if name == "hasValue" else f"{subject} {demand}{_why_not(result, shapes)}"


def _wrong_count(result: Result, count: int, shapes: ShapeIndex) -> str:
    name, shape, values = result.parameter, result.shape, counted(count, "value")
    if (fitting := shapes.parameter(shape, "qualifiedValueShape")) is not None and name.startswith("qualified"):
        values += f" fitting {_summary(fitting, shapes, 0)}"
    elif (name, count) == ("minCount", 1):
        return "is required" if result.severity == "error" else "is recommended"
    elif (name, count) == ("maxCount", 0):
        return "is not allowed"
    return f"needs at least {values}" if name.lower().endswith("mincount") else f"may have at most {values}"


def _why_not(result: Result, shapes: ShapeIndex) -> str:
    """A value that looks right may be of another datatype."""
    name, value = result.parameter, result.value
    if not isinstance(value, Literal):
        return ""
    given = shapes.parameter(result.shape, name)
    is_other_datatype = name == "datatype" and value.datatype != given
    wants_an_iri = name == "in" and all(isinstance(each, str) for each in shapes.members(given))
    is_of_another_kind = is_other_datatype or wants_an_iri or name in ("nodeKind", "class")
    return f", but it {_kind_of_value(value)}" if is_of_another_kind or _is_unordered(result, shapes) else ""


def wants_a_typed_value(result: Result, shapes: ShapeIndex) -> bool:
    if result.parameter == "datatype":
        return shapes.parameter(result.shape, "datatype") not in (XSD + "string", RDF + "langString")
    return _is_unordered(result, shapes)


def _is_unordered(result: Result, shapes: ShapeIndex) -> bool:
    name, value = result.parameter, result.value
    bound = shapes.parameter(result.shape, name)
    if name not in BOUNDS or bound is None or not isinstance(value, Literal):
        return False
    return holds(BOUNDS[name], value, bound) is None


def _kind_of_value(value: Term | None) -> str:
    assert isinstance(value, Literal)
    kind = f"has the datatype {_shown(value.datatype)}" if value.datatype else "is text"
    if value.language:
        kind += f" in the language {value.language}"
    return kind


def _demand(name: str, shape: Term, shapes: ShapeIndex, depth: int) -> str:
    given = shapes.listed(shape, name) if name in _LISTS else shapes.parameters(shape, name)
    if name in _OF_SHAPES:
        texts = [_summary(each, shapes, depth) for each in given]
    else:
        kinds = _KINDS if name == "nodeKind" else {}
        texts = [kinds.get(str(each)) or _shown(each, short=name not in ("in", "hasValue")) for each in given]
    return _DEMANDS[name].format(_listed(texts, ", " if name in _LISTS else " and "))


def _summary(shape: Term, shapes: ShapeIndex, depth: int) -> str:
    if isinstance(shape, str):
        return iris.local_name(shape)
    if depth >= _DEEPEST:
        return "[…]"
    parts = [_demand(name, shape, shapes, depth + 1) for name in _DEMANDS if shapes.parameters(shape, name)]
    parts += [_summary(each, shapes, depth + 1).strip("[]") for each in shapes.parameters(shape, "property")]
    if shape in shapes.paths:
        name = path_text(shapes.paths[shape])
        parts = [f"have {name}", *parts] if shapes.parameters(shape, "minCount") else [f"for {name}", *parts]
    return f"[{', '.join(part.removeprefix('be ') for part in parts)}]"


def _listed(texts: list[str], separator: str) -> str:
    more = f" and {len(texts) - _MOST_LISTED:,} more" if len(texts) > _MOST_LISTED else ""
    return separator.join(texts[:_MOST_LISTED]) + more


def _shown(term: Term, *, short: bool = False) -> str:
    if isinstance(term, Literal):
        return quote(term.text).strip('"') if term.datatype in _NUMBERS else quote(term.text)
    if isinstance(term, int):
        return "an item without an id"
    for prefix, namespace in (("xsd", XSD), ("sh", SH)):
        if term.startswith(namespace):
            return f"{prefix}:{term.removeprefix(namespace)}"
    if name := term_name(term):
        return name if short else f"schema:{name}"
    return iris.local_name(term) if short else f"<{quote(term)[1:-1]}>"


def _text(term: Term | None) -> str:
    if isinstance(term, int):
        return "this item"
    return term.text if isinstance(term, Literal) else term or ""
