"""How a rule joins the default profile: by a shape with its `md2rdf:code`, or by a function marked `@check`."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from md2rdf.core.findings import Rule
from md2rdf.html.notices import Notice
from md2rdf.validation.schemaorg.occurrences import Occurrence
from md2rdf.validation.schemaorg.shapes import Shape

Check: TypeAlias = Callable[[Occurrence], Iterable[Notice]]
Wording: TypeAlias = Callable[[Occurrence, Shape], Notice]

CHECKS: list[Check] = []
WORDINGS: dict[str, Wording] = {}


def check(function: Check) -> Check:
    """For what SHACL Core cannot say. The function sees each value that is text or a link."""
    CHECKS.append(function)
    return function


def explains(*rules: Rule) -> Callable[[Wording], Wording]:
    """Optional: words or a suggestion beyond what the shape's own message gives."""

    def register(function: Wording) -> Wording:
        WORDINGS.update(dict.fromkeys((rule.code for rule in rules), function))
        return function

    return register


def clause_of(shape: Shape) -> str:
    """A message that starts with "The value" can be said of any one value."""
    return shape.message.removeprefix("The value ").removesuffix(".")


def plain_wording(occurrence: Occurrence, shape: Shape) -> Notice:
    return occurrence.about_value(shape.rule, clause_of(shape))
