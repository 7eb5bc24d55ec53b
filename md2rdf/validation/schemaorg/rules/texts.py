"""Text that its own kind of value finds fault with: a check digit, an encoding, an escape."""

from collections.abc import Iterator

from md2rdf.core.rules.catalogue import RULES
from md2rdf.html.notices import Notice
from md2rdf.rdf.terms import Literal
from md2rdf.validation.schemaorg.occurrences import Occurrence
from md2rdf.validation.schemaorg.registry import check
from md2rdf.values.doubts import doubts_about


@check
def doubtful_text(occurrence: Occurrence) -> Iterator[Notice]:
    statement = occurrence.statement
    if not isinstance(statement.object, Literal):
        return
    for code, message, mend in doubts_about(
        occurrence.name, occurrence.text, in_json=statement.origin.syntax == "json-ld"
    ):
        if mend and statement.origin.is_prose:  # readers would go on seeing the mistake, and no one would be told
            mend = mend._replace(certain=False)
        yield occurrence.notice(RULES[code], f"{occurrence.name}: {message}", mend)
