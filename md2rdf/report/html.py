"""The report as one HTML file that loads nothing, can be read without scripts, and stays small for a large site."""

from base64 import b64encode
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from md2rdf.audit.causes import Cause
from md2rdf.audit.entries import RENDERED_NOTE, Entry
from md2rdf.audit.globs import is_specific
from md2rdf.audit.labels import CauseKey
from md2rdf.audit.paths import PagePath
from md2rdf.audit.summary import NOUNS, Summary
from md2rdf.core.findings import SEVERITIES, Finding
from md2rdf.core.page_urls import site_key
from md2rdf.core.version import __version__
from md2rdf.core.wording import counted, quote
from md2rdf.html.excerpts import Excerpt
from md2rdf.report.entities import EntityConflicts
from md2rdf.report.recommendations import joined_key, with_recommendations_joined, with_recommended_causes_joined
from md2rdf.report.size_limit import Fitted
from md2rdf.report.writer import Writer, readiness, shown, thing_named, web_url
from md2rdf.validation.rules.catalogue import RULES
from md2rdf.validation.verdicts import DISCLAIMER, Feature

_TEMPLATES = Path(__file__).with_name("templates")
# In bytes. The rest of 5 MB is for the page around the sections, and for the rules' examples.
_ROOM = 4_700_000
_ROOM_FOR_A_LIST = 150_000
_ROOM_FOR_DETAILS_OF_CAUSES = 1_000_000
_MOST_DETAILS = 25_000  # more findings and verdicts than this cannot fit, so they are not kept in memory
_MOST_ON_A_PAGE = 100
_FIRST_LINKS = 10
_PAGE_GROUPS = {
    "error": "Pages with errors",
    "warning": "Pages with warnings",
    "info": "Pages with notes",
    "good": "Other pages",
}


@dataclass
class _ReportPage:
    """A page's own entry, joined with the one that the site rules add."""

    number: int
    name: str
    path: PagePath
    url: str | None
    is_rendered: bool
    counts: Counter[str] = field(default_factory=Counter)
    """Its findings by severity, apart from the folded notes."""
    folded: int = 0
    findings: list[tuple[Finding, Excerpt | None]] = field(default_factory=list)
    features: Sequence[Feature] = ()
    has_details: bool = True
    """False if `findings` and `features` were not kept."""
    causes: list[int] = field(default_factory=list)
    label: str = ""

    @property
    def group(self) -> str:
        return next((severity for severity in SEVERITIES if self.counts[severity]), "good")


class _Links(NamedTuple):
    """What the parts of the report need to refer to each other."""

    pages: Mapping[str, _ReportPage]
    listed_pages: set[int]
    causes: Mapping[CauseKey, list[int]]

    def label(self, name: str) -> str:
        return self.pages[name].label if name in self.pages else name

    def page_number(self, name: str) -> int | None:
        page = self.pages.get(name)
        return page.number if page and page.number in self.listed_pages else None

    def cause_numbers(self, finding: Finding, page: _ReportPage | None = None) -> list[int]:
        """There may be several for a finding that joins the recommendations of one thing."""
        numbers = self.causes.get(joined_key(CauseKey.of(finding)), ())
        return [number for number in numbers if not page or number in page.causes]


class HtmlWriter(Writer):
    def _start(self) -> None:
        self._pages: list[_ReportPage] = []
        self._by_name: dict[str, _ReportPage] = {}
        self._failures: list[tuple[str, str | None]] = []
        self._without_data: list[tuple[str, str | None]] = []
        self._hosts: Counter[str | None] = Counter()
        self._folders: dict[str, None] = {}
        self._details_kept: Counter[str] = Counter()
        self._conflicts = EntityConflicts()

    def add(self, entry: Entry) -> None:
        url = web_url(entry)
        if url and not entry.is_from_site_rules:
            self._hosts[site_key(url)] += 1
        if entry.error is not None:
            self._failures.append((url or entry.name, entry.error))
            return
        self._folders[entry.path.site] = None
        if entry.is_from_site_rules:
            self._conflicts.add(entry)
        elif not entry.has_data:
            self._without_data.append((url or entry.name, None))
        if not entry.is_from_site_rules or entry.name not in self._by_name:
            self._by_name[entry.name] = _ReportPage(len(self._pages) + 1, entry.name, entry.path, url, entry.rendered)
            self._pages.append(self._by_name[entry.name])
        self._add_findings(self._by_name[entry.name], entry)

    def _add_findings(self, page: _ReportPage, entry: Entry) -> None:
        findings = list(filter(self._is_shown, entry.findings))
        page.folded += len(entry.findings) - len(findings)
        page.counts.update(finding.severity for finding in findings)
        if self._only_summary or self._details_kept[page.group] > _MOST_DETAILS:
            page.has_details = False
            return
        page.findings += [(each, entry.excerpt(each)) for each in with_recommendations_joined(findings)]
        page.findings.sort(key=lambda pair: SEVERITIES.index(pair[0].severity))
        del page.findings[_MOST_ON_A_PAGE + 1 :]  # one more than is shown, to tell that there are more
        page.features = page.features or entry.features
        self._details_kept[page.group] += len(page.findings) + sum(len(each.verdicts) for each in entry.features)

    def finish(self, summary: Summary) -> None:
        ranked = with_recommended_causes_joined(summary.causes.ranked())
        causes = list(enumerate(filter(self._is_shown, ranked), 1))
        links = self._links(causes)
        environment = _environment(links, summary)
        write: Any = environment.get_template("parts.html").module

        folded = [(None, cause) for cause in ranked if not self._is_shown(cause)]
        notes = Fitted(folded, [write.cause_name, write.note], _ROOM_FOR_A_LIST, keep_all=True)
        failures = Fitted(self._failures, [write.listed], _ROOM_FOR_A_LIST)
        without_data = Fitted(self._without_data, [write.listed], _ROOM_FOR_A_LIST)
        entities = Fitted(self._conflicts.rows(summary.entities), [write.entity], _ROOM_FOR_A_LIST)
        room = _ROOM - sum(each.size for each in (notes, failures, without_data, entities))

        # Pages are fitted before causes, which link only to the pages that are listed.
        reserved = Fitted(causes, [write.cause_name], 0, keep_all=True).size + _ROOM_FOR_DETAILS_OF_CAUSES
        pages = self._pages_to_list()
        page_forms = [write.page_name, partial(write.page, with_excerpts=False), write.page]
        fitted_pages = Fitted(pages, page_forms, room - reserved)
        links.listed_pages.update(page.number for page, part in zip(pages, fitted_pages.parts, strict=True) if part)
        briefly = partial(write.cause, most_links=_FIRST_LINKS)
        cause_forms = [write.cause_name, partial(briefly, with_excerpts=False), briefly, write.cause]
        fitted_causes = Fitted(causes, cause_forms, room - fitted_pages.size, keep_all=True)

        self.left_out = _left_out(fitted_causes, fitted_pages, (failures, without_data), entities)
        groups: dict[str, list[str]] = {title: [] for title in _PAGE_GROUPS.values()}
        for page, part in zip(pages, fitted_pages.parts, strict=True):
            groups[_PAGE_GROUPS[page.group]].append(part)
        script = (_TEMPLATES / "report.js").read_text("utf-8")
        self._write(
            environment.get_template("report.html").render(
                title=self._title,
                sites=[host for host, _ in self._hosts.most_common()] or list(filter(None, self._folders)),
                day=date.today(),
                causes=fitted_causes.parts,
                notes=notes.parts,
                note_count=sum(cause.findings for _, cause in folded),
                codes=sorted({cause.code for _, cause in causes}),
                entities=entities.parts,
                failures=failures.parts,
                without_data=without_data.parts,
                pages={title: parts for title, parts in groups.items() if parts},
                left_out=self.left_out,
                script=script,
                script_hash=b64encode(sha256(script.encode()).digest()).decode(),
            )
        )

    def _links(self, causes: Sequence[tuple[int, Cause]]) -> _Links:
        names_by_url = Counter(page.url for page in self._by_name.values())
        for page in self._pages:
            is_ambiguous = page.url and page.url != page.name and names_by_url[page.url] > 1
            page.label = f"{page.url} ({page.name})" if is_ambiguous else page.url or page.name
        numbers: dict[CauseKey, list[int]] = {}
        for number, cause in causes:
            numbers.setdefault(joined_key(cause.key), []).append(number)
            for name in dict.fromkeys(cause.inputs):
                self._by_name[name].causes.append(number)
        return _Links(self._by_name, set(), numbers)

    def _pages_to_list(self) -> list[_ReportPage]:
        """The worst first. A page that has no data and no findings is only in the list of those without data."""
        if self._only_summary:
            return []
        without_data = {label for label, _ in self._without_data}
        pages = (page for page in self._pages if page.counts or (page.url or page.name) not in without_data)
        return sorted(pages, key=lambda page: list(_PAGE_GROUPS).index(page.group))


def _left_out(
    causes: Fitted[Any], pages: Fitted[Any], lists: Sequence[Fitted[Any]], entities: Fitted[Any]
) -> str | None:
    losses = [
        ("the excerpts on {}", pages.lacking[2], "page"),
        ("the findings and verdicts of {}", pages.lacking[1], "page"),
        ("the names of {}", pages.lacking[0] + sum(each.lacking[0] for each in lists), "page"),
        ("the full list of pages for {}", causes.lacking[3], "cause"),
        ("the excerpts of {}", causes.lacking[2], "cause"),
        ("the messages and examples of {}", causes.lacking[1], "cause"),
        ("{} about entities", entities.lacking[0], "row"),
    ]
    lost = "; ".join(text.format(counted(count, noun)) for text, count, noun in losses if count)
    if not lost:
        return None
    return f"To stay small, the HTML report leaves out {lost}. It has every cause, and JSON and CSV have every finding"


def _environment(links: _Links, summary: Summary) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters |= {"shown": shown, "number": "{:,}".format, "quoted": quote}
    environment.globals |= {
        "counted": counted,
        "disclaimer": DISCLAIMER,
        "is_specific": is_specific,
        "links": links,
        "most": _MOST_ON_A_PAGE,
        "nouns": NOUNS,
        "readiness": readiness,
        "rendered_note": RENDERED_NOTE,
        "rules": RULES,
        "summary": summary,
        "thing_named": thing_named,
        "version": __version__,
    }
    return environment
