"""The stored form of a baseline: counts of findings by page and cause, with no lines and no values.

Version 1 needs only `format`, `version`, `profile` and `pages`. The other keys say how the findings came about. They
may be missing, and a release that does not know them can leave them aside.
"""

import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypeAlias

from md2rdf.audit.labels import label_of, parse_label
from md2rdf.audit.paths import PagePath
from md2rdf.core.atomic import write_whole
from md2rdf.core.errors import SourceError, UsageError
from md2rdf.core.findings import SEVERITIES, Finding, Severity
from md2rdf.core.jsontext import dumps
from md2rdf.core.version import __version__
from md2rdf.core.wording import counted
from md2rdf.sources.files import read_text
from md2rdf.validation.rules.catalogue import RULES

_FORMAT, _VERSION = "md2rdf-baseline", 1

RunOptions: TypeAlias = dict[str, list[str]]
"""The options of a run that decide what it can find, such as `{"shapes": ["feed.ttl"]}`. Defaults are left out."""


@dataclass
class BaselineFile:
    path: Path
    profile: str
    pages: dict[str, Counter[str]]
    """By each page's key, its count of findings for each cause's label. Pages without findings are listed too."""
    written_by: str | None = __version__
    """The release of md2rdf that found them."""
    options: RunOptions = field(default_factory=dict)
    severities: dict[str, Severity] = field(default_factory=dict)
    """By label, for the causes whose severity is not their rule's, such as a user's shape that only warns."""
    unconfirmed: set[str] = field(default_factory=set)
    """The pages with entries that an earlier release found, and that `written_by` has not yet looked for."""

    @classmethod
    def load(cls, path: Path) -> Self:
        stored = _read_json(path)

        def part(key: str, default: object, is_valid: Callable[[Any], bool]) -> Any:
            if not is_valid(value := stored.get(key, default)):
                raise UsageError(f'{path} is damaged: its "{key}" is not as --write-baseline writes it')
            return value

        pages = part("pages", None, _is_table_of(_is_table_of(lambda count: type(count) is int and count >= 0)))
        return cls(
            path,
            str(stored.get("profile")),
            {key: +Counter(counts) for key, counts in pages.items()},
            part("md2rdf", None, lambda version: isinstance(version, str | None)),
            part("options", {}, _is_table_of(_is_list_of_texts)),
            part("severities", {}, _is_table_of(lambda severity: severity in SEVERITIES)),
            set(part("unconfirmed", [], _is_list_of_texts)),
        )

    def write(self) -> None:
        """Everything is sorted, so that a commit shows only what changed."""
        labels = {label for counts in self.pages.values() for label in counts}
        optional = {
            "options": self.options,
            "severities": {label: self.severities[label] for label in sorted(labels & self.severities.keys())},
            "unconfirmed": sorted(self.unconfirmed),
        }
        stored = {
            "format": _FORMAT,
            "version": _VERSION,
            "md2rdf": self.written_by,
            "profile": self.profile,
            **{key: value for key, value in optional.items() if value},
            "pages": {key: dict(sorted(self.pages[key].items())) for key in sorted(self.pages)},
        }
        write_whole(self.path, dumps(stored, indent=2) + "\n")

    def severity_of(self, label: str) -> Severity:
        return self.severities.get(label) or _usual_severity(label)

    def is_from_another_release(self, key: str) -> bool:
        return self.written_by != __version__ or key in self.unconfirmed


def _usual_severity(label: str) -> Severity:
    rule = RULES.get(parse_label(label).code)
    return rule.severity if rule else "info"


def _read_json(path: Path) -> dict[str, Any]:
    try:
        stored = json.loads(read_text(str(path)))
    except SourceError as error:
        raise UsageError(f"{error}; --write-baseline makes a baseline") from error
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not a baseline, or is damaged: {error}") from error
    if not isinstance(stored, dict) or stored.get("format") != _FORMAT:
        raise UsageError(f"{path} is not a baseline; --write-baseline makes one")
    if stored.get("version") != _VERSION:
        raise UsageError(f"{path} is a baseline of version {stored.get('version')!r}; this md2rdf reads {_VERSION}")
    return stored


def _is_table_of(is_valid: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda table: isinstance(table, dict) and all(map(is_valid, table.values()))


def _is_list_of_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


class BaselineDraft:
    """Collects a run's findings for `--write-baseline`."""

    def __init__(self, path: Path, profile: str, options: RunOptions) -> None:
        if not _may_be_replaced(path):
            raise UsageError(f"will not write {path}: it is not a baseline; choose another name, or remove it first")
        self._path = path
        self._profile = profile
        self._options = options
        self._pages: dict[str, tuple[PagePath, Counter[str]]] = {}
        self._severities: dict[str, Severity] = {}

    def add(self, page: PagePath, findings: Iterable[Finding]) -> None:
        counts: Counter[str] = Counter()
        for finding in findings:
            label = label_of(finding)
            counts[label] += 1
            so_far = self._severities.get(label, "info")
            self._severities[label] = min(so_far, finding.severity, key=SEVERITIES.index)
        if earlier := self._pages.get(page.key_with_site):  # an archive may hold a page twice
            counts |= earlier[1]
        self._pages[page.key_with_site] = (page, counts)

    def write(self) -> None:
        """A key names its site only where two sites have the same path."""
        sites = Counter(page.key for page, _ in self._pages.values())
        pages = {page.key if sites[page.key] == 1 else key: counts for key, (page, counts) in self._pages.items()}
        unusual = {label: each for label, each in self._severities.items() if each != _usual_severity(label)}
        BaselineFile(self._path, self._profile, pages, options=self._options, severities=unusual).write()

    def sentence(self) -> str:
        findings = sum(counts.total() for _, counts in self._pages.values())
        return f"Recorded {counted(findings, 'finding')} on {counted(len(self._pages), 'page')} in {self._path}"


def _may_be_replaced(path: Path) -> bool:
    """Only an empty file or a baseline may be replaced. The text is searched, so one with a merge conflict counts."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
        return True
    text = read_text(str(path))
    return not text.strip() or re.search(rf'"format":\s*"{_FORMAT}"', text) is not None
