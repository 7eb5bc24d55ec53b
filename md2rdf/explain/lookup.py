"""Finds what a name refers to, and explains it in plain text."""

import shlex
from collections.abc import Callable

from md2rdf.explain.features import feature_explanation
from md2rdf.explain.terms import member_explanation, property_explanation, type_explanation
from md2rdf.validation.rich.feature_shapes import feature_names
from md2rdf.validation.rules.catalogue import RULES
from md2rdf.values.spelling import unknown_name
from md2rdf.vocab.context import term_name
from md2rdf.vocab.schemaorg import vocabulary


def explanation(name: str) -> str:
    """Explains a finding's code, a type, a property, an enumeration's member or a feature, or raises `UsageError`.

    A name that is both a type and a feature, such as Recipe, gets both explanations.
    """
    if name in RULES:
        return _rule_explanation(name)
    terms = vocabulary()
    topics: list[tuple[str, Callable[[str], str]]] = [
        *((each, _rule_explanation) for each in RULES),
        *((each, type_explanation) for each in terms.parents),
        *((each, property_explanation) for each in terms.domains),
        *((each, member_explanation) for each in terms.members if each not in terms.parents),
        *((each, feature_explanation) for each in feature_names()),
    ]
    wanted = _short_name(name)
    in_any_case = [topic for topic in topics if topic[0].lower() == wanted.lower()]
    found = [topic for topic in in_any_case if topic[0] == wanted] or in_any_case
    if not found:
        known = [each for each, _ in topics]
        raise unknown_name("no finding, type, property or feature is named", wanted, known, "see md2rdf explain")
    # Whoever types `recipe` may well mean the type, and not the rare property of that name.
    others = sorted({topic[0] for topic in in_any_case if topic not in found})
    pointers = [f"See also: md2rdf explain {shlex.quote(each)}\n" for each in others]
    return "\n".join([*(explain(each) for each, explain in found), *pointers])


def contents() -> str:
    """The codes and the features."""
    codes = "".join(f"{rule.code:<26}{rule.severity}\n" for rule in RULES.values())
    features = "".join(f"{name:<26}feature\n" for name in feature_names())
    return codes + features


def _short_name(name: str) -> str:
    """`price` for `schema:price`, for its URL, and for `Offer.price` as reports write it."""
    kind, dot, property = name.partition(".")
    if dot and kind in vocabulary().parents:
        return property
    return term_name(name) or name.removeprefix("schema:")


def _rule_explanation(code: str) -> str:
    return f"{code} ({RULES[code].severity})\n\n{RULES[code].explanation()}"
