"""A page of which an archive holds only the start."""

import re

from md2rdf.core.rules.inputs import TRUNCATED_PAGE
from md2rdf.core.rules.jsonld import BROKEN_JSON, EMPTY_BLOCK, REPAIRED_JSON
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.html.document import Document
from md2rdf.html.locations import at_character

_SCRIPT_TAG = re.compile("<(?P<end>/)?script", re.IGNORECASE)


def report_truncation(document: Document, reason: str) -> None:
    """Says so, and takes back the blame for a JSON-LD block that the cut runs through."""
    source = document.source
    last = next(reversed(list(_SCRIPT_TAG.finditer(source.text))), None)
    cut_block = source.position(last.start()) if last and not last["end"] else None

    def is_from_cut(diagnostic: Diagnostic) -> bool:
        if not cut_block or diagnostic.rule not in (BROKEN_JSON, EMPTY_BLOCK, REPAIRED_JSON) or not diagnostic.location:
            return False
        return (diagnostic.location.position() or cut_block) >= cut_block

    document.diagnostics[:] = [diagnostic for diagnostic in document.diagnostics if not is_from_cut(diagnostic)]
    end = at_character(source.position(max(len(source.text) - 1, 0)))
    document.diagnostics.report(TRUNCATED_PAGE, end, f"the page is truncated ({reason}); what came before was read")
