"""The severity that a project gives to each finding."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from md2rdf.audit.ignores import checked_selector, names_of
from md2rdf.core.errors import UsageError
from md2rdf.core.findings import Finding, Severity
from md2rdf.values.spelling import unknown_name

_BY_WORD: dict[str, Severity] = {"error": "error", "warning": "warning", "note": "info", "info": "info"}


@dataclass(frozen=True)
class Severities:
    """The `[severity]` table of the settings, or `severity=` in Python."""

    entries: Mapping[str, Severity] = field(default_factory=dict)
    """By CODE or CODE:NAME."""

    @classmethod
    def parse(cls, table: object) -> Self:
        if not isinstance(table, Mapping):
            raise UsageError('severity must be a table, with lines such as "missing-recommended:sku" = "error"')
        entries = {}
        for key, word in table.items():
            entry = checked_selector(str(key))
            if not isinstance(word, str) or word not in _BY_WORD:
                raise unknown_name(f"{key} has the unknown severity", str(word), _BY_WORD, "use error, warning or note")
            entries[entry] = _BY_WORD[word]
        return cls(entries)

    def of(self, code: str, names: Iterable[str]) -> Severity | None:
        """The first of the names that has an entry decides, and the code alone comes last."""
        keys = (*(f"{code}:{name}" for name in names), code)
        return next((self.entries[key] for key in keys if key in self.entries), None)

    def applied(self, finding: Finding) -> Finding:
        severity = self.entries and self.of(finding.code, names_of(finding))
        return replace(finding, severity=severity) if severity else finding
