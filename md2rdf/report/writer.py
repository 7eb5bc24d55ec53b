"""What the report formats share: their base class, and the phrases of the reports that people read."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeAlias

from md2rdf.audit.causes import Cause
from md2rdf.audit.entries import Entry
from md2rdf.audit.summary import Summary
from md2rdf.core.findings import Finding, RelatedPlace
from md2rdf.core.page_urls import site_key
from md2rdf.core.wording import printable, quote, shortened
from md2rdf.report.recommendations import (
    FindingOrCause,
    folded_notes,
    is_minor_recommendation,
    with_recommended_causes_joined,
)
from md2rdf.validation.verdicts import Feature, Verdict

Write: TypeAlias = Callable[[str], object]

_TITLE = "Structured data report"
_LONGEST_TEXT = 1_000
_STYLES = {"error": "1;31", "warning": "1;33", "info": "1;36", "good": "32", "bold": "1", "faint": "2"}


def styled(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour else text


def place(name: str, finding: Finding) -> str:
    return f"{name}:{finding.line}:{finding.column}" if finding.line else name


def web_url(entry: Entry) -> str | None:
    """The URL that a page came from, else the one that it states. A file may have neither."""
    return next((url for url in (entry.source_url, entry.url, entry.name) if url and site_key(url)), None)


def shown(text: str, longest: int = _LONGEST_TEXT) -> str:
    """A page's text as a report that people read shows it."""
    return printable(shortened(text, longest))


def related_place(name: str, related: RelatedPlace) -> str:
    """`shop.html:4:12: bestRating is "5"`, where `name` is the page of the finding itself."""
    where = f":{related.span.line}:{related.span.column}" if related.span else ""
    return printable(f"{related.input or name}{where}: {related.message}")


def readiness(verdict: Feature | Verdict) -> str:
    return "has what it requires" if verdict.ready else "lacks " + "; ".join(verdict.missing_required)


def thing_named(verdict: Verdict) -> str:
    """`Product "Kettle" at line 5`"""
    name = verdict.name or verdict.id
    return " ".join(
        filter(None, [verdict.type, name and quote(name), f"at line {verdict.line}" if verdict.line else ""])
    )


class Writer(ABC):
    left_out: str | None = None
    """What a finished report had no room for."""

    def __init__(
        self,
        write: Write,
        *,
        colour: bool = False,
        only_summary: bool = False,
        title: str | None = None,
        notes: bool = False,
    ) -> None:
        self._write = write
        self._colour = colour
        self._only_summary = only_summary
        self._notes = notes
        """Whether a report for people lists the minor recommendations, which it otherwise counts in one line."""
        self._title = title or _TITLE
        self._start()

    def _start(self) -> None:  # noqa: B027 (some formats have no head and no state)
        """Before the first page."""

    def _is_shown(self, finding: FindingOrCause) -> bool:
        return self._notes or not is_minor_recommendation(finding)

    def _shown_causes(self, summary: Summary) -> list[Cause]:
        return with_recommended_causes_joined(list(filter(self._is_shown, summary.causes.ranked())))

    def _folded_notes(self, summary: Summary) -> str:
        """The line that stands for the causes that are not shown, or nothing."""
        return "" if self._notes else folded_notes(summary.causes.ranked())

    @abstractmethod
    def add(self, entry: Entry) -> None: ...

    @abstractmethod
    def finish(self, summary: Summary) -> None: ...
