"""How a rule joins the default profile: by a shape with its `md2rdf:code`, or by a function marked `@check()`."""

from collections.abc import Callable, Iterable
from typing import Protocol, TypeAlias

from md2rdf.core.findings import Rule
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.validation.rules.context import StatementContext


class Shape(Protocol):
    """What a rule may know of the SHACL shape that a statement failed."""

    rule: Rule
    message: str
    reads: tuple[str, ...]
    """The predicates that the shape follows from its focus node."""


Check: TypeAlias = Callable[[StatementContext], Iterable[Diagnostic]]
Wording: TypeAlias = Callable[[StatementContext, Shape], Diagnostic]

WORDINGS: dict[str, Wording] = {}
_BY_PROPERTY: dict[str, list[Check]] = {}
_BY_SIGN: list[tuple[Callable[[str], object], Check]] = []


def check(*properties: str, when: Callable[[str], object] | None = None) -> Callable[[Check], Check]:
    """For what SHACL Core cannot say.

    The function sees each text or link that is given for one of the `properties`, and any other for which `when`,
    a quick look at the text, is true.
    """

    def register(function: Check) -> Check:
        for name in properties:
            _BY_PROPERTY.setdefault(name, []).append(function)
        if when:
            _BY_SIGN.append((when, function))
        return function

    return register


def checks_for(name: str, text: str) -> list[Check]:
    checks = [function for applies, function in _BY_SIGN if applies(text)]
    named = _BY_PROPERTY.get(name)
    return [*dict.fromkeys(checks + named)] if named else checks


def explains(*rules: Rule) -> Callable[[Wording], Wording]:
    """Optional: words or a suggestion beyond what the shape's own message gives."""

    def register(function: Wording) -> Wording:
        WORDINGS.update(dict.fromkeys((rule.code for rule in rules), function))
        return function

    return register


def clause_of(shape: Shape) -> str:
    """A message that starts with "The value" can be said of any one value."""
    return shape.message.removeprefix("The value ").removesuffix(".")


def plain_wording(context: StatementContext, shape: Shape) -> Diagnostic:
    return context.about_value(shape.rule, clause_of(shape))
