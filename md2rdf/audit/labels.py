"""What makes findings one cause, and the label under which baselines and SARIF store that cause."""

import re
from typing import NamedTuple, Self

from md2rdf.core import iris
from md2rdf.core.findings import Finding, Severity, details_of
from md2rdf.syntaxes.table import SYNTAX_NAMES
from md2rdf.validation.rules.custom import CUSTOM_SHAPE

_SITE_SCOPE = "across pages"
_SYNTAX_BY_NAME = {name: syntax for syntax, name in SYNTAX_NAMES.items()}
_LABEL = re.compile(rf"([^ ]*)(?: (.*?))??(?: \(([^()]*)\))?(?: in ({'|'.join(_SYNTAX_BY_NAME)}))?", re.DOTALL)


class CauseKey(NamedTuple):
    code: str
    severity: Severity
    type: str | None
    property: str | None
    syntax: str | None
    constraint: str | None
    """For a user's shape, its name and its kind of constraint, since all such findings share one code.

    For a site rule it says so, since a code may also be a page rule's, and baselines must tell the two apart.
    """

    @classmethod
    def of(cls, finding: Finding) -> Self:
        details = details_of(finding)
        constraint = _SITE_SCOPE if details.is_from_site_rule else None
        if finding.code == CUSTOM_SHAPE.code and details.result:
            component = iris.local_name(details.result.component).removesuffix("ConstraintComponent")
            constraint = " ".join(filter(None, [iris.local_name(details.result.owner or ""), component]))
        syntax = details.syntax if details.syntax in SYNTAX_NAMES else None
        return cls(finding.code, finding.severity, finding.type, finding.property, syntax, constraint)

    def subject(self) -> str:
        """`Offer.price in Microdata`"""
        name = ".".join(filter(None, [self.type, self.property]))
        syntax = self.syntax and f"in {SYNTAX_NAMES[self.syntax]}"
        return " ".join(filter(None, [name, self.constraint and f"({self.constraint})", syntax]))

    def label(self) -> str:
        """Baselines and SARIF's fingerprints store this, so a change to it needs a new version of both."""
        return f"{self.code} {self.subject()}".strip()


def label_of(finding: Finding) -> str:
    return CauseKey.of(finding).label()


class ParsedLabel(NamedTuple):
    """What a stored label tells of its cause."""

    code: str
    subject: str
    """`Offer.price`, or a type or a property alone."""
    constraint: str
    syntax: str | None

    @property
    def is_from_site_rule(self) -> bool:
        return self.constraint == _SITE_SCOPE

    def names(self) -> list[str]:
        """Each NAME that `CODE:NAME` could give for the cause, the narrowest first."""
        return [*self.constraint.split()[:-1], self.subject, *reversed(self.subject.split("."))]


def parse_label(label: str) -> ParsedLabel:
    """Reverses `CauseKey.label`, since a baseline keeps nothing else of a cause."""
    parts = _LABEL.fullmatch(label)
    assert parts
    code, subject, constraint, syntax = parts.groups("")
    return ParsedLabel(code, subject, constraint, _SYNTAX_BY_NAME.get(syntax))
