"""Text that its own kind of value finds fault with: a check digit, an encoding, an escape."""

from collections.abc import Iterator

from md2rdf.core.rules.catalogue import RULES
from md2rdf.html.notices import Notice
from md2rdf.rdf.terms import Literal
from md2rdf.validation.schemaorg.occurrences import Occurrence
from md2rdf.validation.schemaorg.registry import check
from md2rdf.values.doubts import doubts_about

_LONGEST_SUGGESTION = 200


@check
def doubtful_text(occurrence: Occurrence) -> Iterator[Notice]:
    statement = occurrence.statement
    if not isinstance(statement.object, Literal):
        return
    is_prose = statement.origin.is_prose
    # A fix replaces the whole value, so it starts from the page's own white space.
    text = occurrence.text if is_prose or statement.written is None else statement.written.strip()
    for code, message, mend in doubts_about(occurrence.name, text, in_json=statement.origin.syntax == "json-ld"):
        notice = occurrence.notice(RULES[code], f"{occurrence.name}: {message}", mend)
        if is_prose:  # readers would go on seeing the mistake, and no one would be told
            notice = notice._replace(fix=None)
        yield notice._replace(suggestion=None) if len(text) > _LONGEST_SUGGESTION else notice
