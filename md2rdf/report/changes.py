"""The report of `md2rdf diff`."""

from collections.abc import Iterator
from typing import Any

from md2rdf.audit.differences import ChangeCause, Differences
from md2rdf.core.findings import printable
from md2rdf.core.jsontext import dumps
from md2rdf.report.writer import styled

_TONES = {"lost": "error", "changed": "warning", "gained": "good"}


def changes_text(differences: Differences, colour: bool) -> str:
    lines = [line for cause in differences.ranked() for line in _cause_lines(cause, colour)]
    return "\n".join([*lines, styled(differences.sentence(), "bold", colour)]) + "\n"


def _cause_lines(cause: ChangeCause, colour: bool) -> Iterator[str]:
    yield styled(printable(cause.message()), _TONES[cause.key.kind], colour)
    for page, old, new in cause.examples:
        values = f"{old} became {new}" if old and new else old or new
        yield "    " + printable(f"{page}: {values}" if values else page)
    yield ""


def changes_json(differences: Differences, colour: bool) -> str:
    summary = {
        "pages": differences.pages,
        "changed": differences.changed_pages,
        "unreadable": differences.unreadable,
        "partly_read": differences.partly_read,
    }
    return (
        dumps({"causes": [_cause_json(cause) for cause in differences.ranked()], "summary": summary}, indent=2) + "\n"
    )


def _cause_json(cause: ChangeCause) -> dict[str, Any]:
    return cause.key._asdict() | {
        "message": cause.message(),
        "pages": cause.pages,
        "changes": cause.changes,
        "pattern": f"/{cause.pattern}",
        "examples": [{"input": page, "old": old, "new": new} for page, old, new in cause.examples],
    }
