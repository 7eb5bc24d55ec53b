"""A page of which an archive holds only the start."""

import re

from md2rdf.core.rules.inputs import TRUNCATED_PAGE
from md2rdf.core.rules.jsonld import BROKEN_JSON, EMPTY_BLOCK, REPAIRED_JSON
from md2rdf.html.document import Document
from md2rdf.html.locations import at_character
from md2rdf.html.notices import Notice

_SCRIPT_TAG = re.compile("<(?P<end>/)?script", re.IGNORECASE)


def report_truncation(document: Document, reason: str) -> None:
    """Says so, and takes back the blame for a JSON-LD block that the cut runs through."""
    source = document.source
    last = next(reversed(list(_SCRIPT_TAG.finditer(source.text))), None)
    cut_block = source.position(last.start()) if last and not last["end"] else None

    def is_from_cut(notice: Notice) -> bool:
        if not cut_block or notice.rule not in (BROKEN_JSON, EMPTY_BLOCK, REPAIRED_JSON) or not notice.location:
            return False
        return (notice.location.position() or cut_block) >= cut_block

    document.notices[:] = [notice for notice in document.notices if not is_from_cut(notice)]
    end = at_character(source.position(max(len(source.text) - 1, 0)))
    document.notices.report(TRUNCATED_PAGE, end, f"the page is truncated ({reason}); what came before was read")
