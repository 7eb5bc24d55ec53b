"""Schema.org's types, properties and enumeration members in words, with what rich results ask of them."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from md2rdf.explain.examples import EXAMPLES
from md2rdf.explain.features import STRENGTHS, demands, feature_shapes, way_along
from md2rdf.explain.layout import document, section, wrapped
from md2rdf.validation import names
from md2rdf.validation.rich.feature_shapes import targets
from md2rdf.validation.shacl.paths import Chain, Step
from md2rdf.values.ranges import CURRENCIES, PRICES
from md2rdf.vocab.context import SCHEMA
from md2rdf.vocab.schemaorg import vocabulary

_DATATYPE_FORMS = {
    "Boolean": "true or false",
    "Date": "an ISO 8601 date, such as 2026-04-29",
    "DateTime": "an ISO 8601 date and time, such as 2026-04-29T08:00:00+02:00",
    "Distance": "a number and a unit, such as 7 ft",
    "Duration": "an ISO 8601 duration, such as PT1H30M",
    "Energy": "a number and a unit, such as 240 calories",
    "Float": "a number, with a dot for decimals",
    "Integer": "a whole number",
    "Mass": "a number and a unit, such as 7 kg",
    "Number": "a number, with a dot for decimals",
    "Time": "an ISO 8601 time, such as 19:30:00",
    "URL": "a web address, such as https://shop.example/kettle",
}
_PROPERTY_FORMS = {
    **dict.fromkeys(PRICES, "a plain decimal, such as 1299.50, with no currency sign and no commas"),
    **dict.fromkeys(CURRENCIES, "an ISO 4217 code, such as EUR"),
    **{f"gtin{length}": f"{length} digits, of which the last is a check digit" for length in (8, 12, 13, 14)},
    "gtin": "8, 12, 13 or 14 digits, of which the last is a check digit",
    "isbn": "10 or 13 digits, of which the last is a check digit",
    "inLanguage": "a BCP 47 language tag, such as en or en-GB",
}
"""Where validation asks more of a text or a number than its datatype says."""


def type_explanation(name: str) -> str:
    terms = vocabulary()
    lineage = sorted(terms.ancestors(name), key=lambda kind: (-len(terms.ancestors(kind)), kind))
    subtypes = [kind for kind, parents in terms.parents.items() if name in parents]
    facts = [_listed("A kind of", lineage[1:]), _listed("Subtypes", subtypes)]
    if terms.is_datatype(name) or terms.is_enumeration(name):
        return _entry(name, "type", *facts, section("Value", [_form(name)]))
    properties = {
        kind: [each for each, domains in terms.domains.items() if kind in domains and each not in terms.successors]
        for kind in lineage
    }
    return _entry(
        name,
        "type",
        *facts,
        section("Properties", (f"of {kind}: {', '.join(own)}" for kind, own in properties.items() if own)),
        *_features_of_type(name),
    )


def property_explanation(name: str) -> str:
    terms = vocabulary()
    ranges = terms.ranges[name]
    forms = [_form(kind) for kind in ranges]
    if name in _PROPERTY_FORMS:
        forms = [_PROPERTY_FORMS[name], *(_form(kind) for kind in ranges if kind not in ("Text", "Number"))]
    uses: dict[str, list[str]] = {strength: [] for strength in STRENGTHS}
    for feature, shape in feature_shapes().items():
        for demand in demands(shape):
            if demand.shape.min_count and name in demand.shape.properties:
                others = [each for each in dict.fromkeys(demand.shape.properties) if each != name]
                choice = f" (or {', '.join(others)})" if others and not demand.shape.needs else ""
                if name == demand.shape.blamed or not demand.shape.blamed:
                    entry = ", ".join([feature, *demand.where]) + choice
                    uses[demand.strength].append(entry)
    return _entry(
        name,
        "property",
        _listed("Used on", terms.domains[name]),
        section("Value" if len(forms) == 1 else "Value, one of", forms),
        *(section(f"{strength.capitalize()} for", entries) for strength, entries in uses.items()),
    )


def member_explanation(name: str) -> str:
    return _entry(
        name, "enumeration member", _listed("A value of", vocabulary().members[name]), f"Write it as {SCHEMA}{name}"
    )


def _entry(name: str, kind: str, *blocks: str) -> str:
    terms = vocabulary()
    return document(
        f"{name} ({kind})",
        "\n".join(map(wrapped, _meanings().get(name, "").splitlines())),
        _listed("Superseded by", terms.successors.get(name, [])),
        *blocks,
        wrapped(f"The meaning is from Schema.org {terms.release}, CC BY-SA 3.0: {SCHEMA}{name}"),
    )


@cache
def _meanings() -> dict[str, str]:
    return dict(json.loads((files("md2rdf.vocab") / "meanings.json").read_bytes())["meanings"])


def _listed(heading: str, terms: list[str]) -> str:
    return wrapped(f"{heading}: {', '.join(terms)}") if terms else ""


def _form(kind: str) -> str:
    terms = vocabulary()
    if kind in _DATATYPE_FORMS:
        return _DATATYPE_FORMS[kind]
    if terms.is_datatype(kind):
        return "text"
    if terms.is_enumeration(kind) and (members := terms.members_of([kind])):
        return f"{SCHEMA} followed by one of {', '.join(members)}"
    return f"a nested {kind}"


def _features_of_type(name: str) -> Iterator[str]:
    """What each feature asks of a thing of this type itself, and then the features that have it as a part."""
    ancestors = vocabulary().ancestors(name)
    predicates = [names.IS + name, *(names.KIND + kind for kind in ancestors)]
    targeted = {iri for predicate in predicates for iri in targets().get(predicate, ())}
    excluding = {Step(names.NOT + kind) for kind in ancestors}
    others = []
    for feature, shape in feature_shapes().items():
        steps = shape.path.parts if isinstance(shape.path, Chain) else ()
        if shape.iri in targeted and not shape.subject and excluding.isdisjoint(steps):
            own = [each for each in demands(shape) if not each.where and each.shape.min_count]
            lists = {
                strength: "; ".join(each.shape.needs or each.shape.subject for each in own if each.strength == strength)
                for strength in STRENGTHS
            }
            entries = [f"{strength}: {listed}" for strength, listed in lists.items() if listed]
            # A feature that has the type's name is explained in full after the type.
            if feature != name:
                entries.append(f'for its parts and an example: md2rdf explain "{feature}"')
                yield section(f"The rich result {feature} {way_along(shape.path)}".strip(), entries)
        elif f'"@type": "{name}"' in json.dumps(EXAMPLES[feature]):
            others.append(feature)
    yield _listed("It has a part in the rich results", others)
