"""The report as one HTML file that needs no script, loads nothing, and stays small however large the site is."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import jinja2

from md2rdf.audit.causes import SEVERITIES, with_recommended_causes_joined
from md2rdf.audit.entries import RENDERED_NOTE, Entry
from md2rdf.audit.paths import is_specific
from md2rdf.audit.summary import NOUNS, Summary
from md2rdf.core.findings import Finding, counted, printable
from md2rdf.core.version import __version__
from md2rdf.report.writer import Writer, place, readiness, related_place, thing_named
from md2rdf.validation.rules.catalogue import RULES
from md2rdf.validation.rules.rich_results import with_recommendations_joined
from md2rdf.validation.verdicts import DISCLAIMER

# The bytes that each section may take. Together with the page around them, they keep the file under 5 MB.
_ROOM_FOR_CAUSES = 1_200_000
_ROOM_FOR_A_LIST = 200_000
_ROOM_FOR_PAGES = 2_400_000
_FIRST_CAUSES = 15
_MOST_ON_A_PAGE = 100
_LONGEST_TEXT = 1_000
_PAGE_GROUPS = {
    "error": "Pages with errors",
    "site": "Pages with findings across the site",
    "warning": "Pages with warnings",
    "fine": "Other pages",
}


@dataclass
class _Section:
    """A section of the report. It keeps the first parts that fit in `room` bytes, and counts the rest."""

    room: int
    count: int = 0
    size: int = 0
    parts: list[str] = field(default_factory=list)

    def add(self, render: Callable[[], str]) -> None:
        self.count += 1
        if self.count == len(self.parts) + 1:
            part = render()
            if self.size + _bytes(part) <= self.room:
                self.parts.append(part)
                self.size += _bytes(part)

    def shrink(self, room: int) -> None:
        while self.size > room:
            self.size -= _bytes(self.parts.pop())

    @property
    def left_out(self) -> int:
        return self.count - len(self.parts)


def _bytes(text: str) -> int:
    return len(text.encode(errors="backslashreplace"))


class HtmlWriter(Writer):
    def _start(self) -> None:
        environment = _environment()
        self._template = environment.get_template("report.html")
        self._macros: Any = environment.get_template("parts.html").module
        self._failed, self._without_data = _Section(_ROOM_FOR_A_LIST), _Section(_ROOM_FOR_A_LIST)
        self._pages = {group: _Section(_ROOM_FOR_PAGES) for group in _PAGE_GROUPS}

    def add(self, entry: Entry) -> None:
        if entry.error is not None:
            self._failed.add(partial(self._macros.listed, entry))
            return
        if not entry.has_data and not entry.is_from_site_rules:
            self._without_data.add(partial(self._macros.listed, entry))
        severities = [finding.severity for finding in entry.findings]
        worst = next((each for each in _PAGE_GROUPS if each in severities), "fine")
        group = "site" if entry.is_from_site_rules else worst
        if not self._only_summary and (entry.has_data or group != "fine"):
            is_first = not any(section.count for section in self._pages.values())
            self._pages[group].add(lambda: self._macros.page(entry, _most_severe_first(entry), severities, is_first))

    def finish(self, summary: Summary) -> None:
        causes = _Section(_ROOM_FOR_CAUSES)
        for cause in with_recommended_causes_joined(summary.causes.ranked()):
            causes.add(partial(self._macros.cause, cause, summary.pages))
        room = _ROOM_FOR_PAGES
        for section in self._pages.values():
            section.shrink(room)
            room -= section.size
        pages = sum(section.left_out for section in (self._failed, self._without_data, *self._pages.values()))
        lacking = [counted(count, noun) for count, noun in ((causes.left_out, "cause"), (pages, "page")) if count]
        if lacking:
            self.left_out = (
                f"To stay small, the HTML report counts {' and '.join(lacking)} without listing them; "
                "the JSON and CSV reports have every finding"
            )
        self._write(
            self._template.render(
                summary=summary,
                causes=causes,
                failed=self._failed,
                without_data=self._without_data,
                pages={title: self._pages[group] for group, title in _PAGE_GROUPS.items()},
                left_out=self.left_out,
            )
        )


def _most_severe_first(entry: Entry) -> list[Finding]:
    return sorted(with_recommendations_joined(entry.findings), key=lambda finding: SEVERITIES.index(finding.severity))


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters |= {"shown": _shown, "number": "{:,}".format}
    environment.globals |= {
        "counted": counted,
        "disclaimer": DISCLAIMER,
        "first_causes": _FIRST_CAUSES,
        "is_specific": is_specific,
        "most": _MOST_ON_A_PAGE,
        "nouns": NOUNS,
        "place": place,
        "readiness": readiness,
        "related_place": related_place,
        "rendered_note": RENDERED_NOTE,
        "rules": RULES,
        "thing_named": thing_named,
        "version": __version__,
    }
    return environment


def _shown(text: str) -> str:
    return printable(text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…")
