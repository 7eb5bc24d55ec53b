"""The reports of `md2rdf diff`. Each is given in parts, so that no report is ever whole in memory."""

from collections.abc import Iterator
from os.path import commonprefix
from typing import Any

from md2rdf.audit.diff.changes import Change, ChangedValue
from md2rdf.audit.diff.differences import ChangeCause, Differences, PageChange
from md2rdf.core.jsontext import dumps
from md2rdf.core.wording import printable, quote
from md2rdf.report.csv import csv_line
from md2rdf.report.json import further_members
from md2rdf.report.writer import styled

_TONES = {"lost": "error", "changed": "warning", "moved": "bold", "gained": "good"}
_COLUMNS = ("input", "page", "kind", "what", "type", "property", "thing", "old", "new")
_CONTEXT = 30
_LONGEST_CELL = 32_000  # Excel breaks a row at a cell of over 32,767 characters


def changes_text(differences: Differences, colour: bool) -> Iterator[str]:
    for cause in differences.ranked():
        yield styled(printable(cause.message()), _TONES[cause.key.kind], colour) + "\n"
        yield from (f"    {printable(_example_line(example))}\n" for example in cause.examples)
        if more := cause.changes - len(cause.examples):
            yield styled(f"    and {more:,} more; --format csv lists them all", "faint", colour) + "\n"
        yield "\n"
    yield styled(differences.sentence(), "bold", colour) + "\n"


def _example_line(example: PageChange) -> str:
    old, new = _shown(example.change)
    verb = "leads to" if example.change.key.kind == "moved" else "became"
    values = f"{old} {verb} {new}" if old and new else old or new
    where = f", in {example.change.thing}" if example.change.thing else ""
    return f"{example.page.name}: {values}{where}" if values else example.page.name


def _shown(change: Change) -> tuple[str | None, str | None]:
    """The old and the new value, cut short. Two long texts that start alike are quoted from near where they differ."""
    old, new = change.old, change.new
    if old and new and old.is_page_text and new.is_page_text:
        alike = len(commonprefix([old.text, new.text]))  # noqa: RUF071 (these are texts, not paths)
        if alike > 2 * _CONTEXT:
            old, new = (ChangedValue("…" + value.text[alike - _CONTEXT :]) for value in (old, new))
    return _quoted(old), _quoted(new)


def _quoted(value: ChangedValue | None) -> str | None:
    if value is None:
        return None
    return quote(value.text) if value.is_page_text else value.text


def changes_json(differences: Differences, colour: bool) -> Iterator[str]:
    yield '{"changes": ['
    for number, each in enumerate(differences.every_change()):
        yield ("," if number else "") + "\n" + dumps(dict(zip(_COLUMNS, _row(each), strict=True)))
    summary = {
        "pages": differences.pages,
        "changed": differences.changed_pages,
        "unreadable": differences.unreadable,
        "not_reached": differences.not_reached,
        "partly_read": differences.partly_read,
        "ignored": differences.ignored.count,
    }
    rest = {"causes": [_cause_json(cause) for cause in differences.ranked()], "summary": summary}
    yield f"\n]{further_members(rest)}\n"


def _cause_json(cause: ChangeCause) -> dict[str, Any]:
    examples = ((page.name, *_shown(change)) for page, change in cause.examples)
    return cause.key._asdict() | {
        "message": cause.message(),
        "pages": cause.pages,
        "changes": cause.changes,
        "pattern": f"/{cause.pattern}",
        "examples": [{"input": name, "old": old, "new": new} for name, old, new in examples],
    }


def changes_csv(differences: Differences, colour: bool) -> Iterator[str]:
    yield csv_line(_COLUMNS)
    yield from (csv_line(_row(each), _LONGEST_CELL) for each in differences.every_change())


def _row(each: PageChange) -> list[str | None]:
    """The values of `_COLUMNS`."""
    page, change = each
    old, new = (value.text if value else None for value in (change.old, change.new))
    return [page.name, page.path.key, *change.key, change.thing, old, new]
