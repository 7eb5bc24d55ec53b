"""Text that its own kind of value finds fault with: a check digit, an encoding, an escape."""

import re
from collections.abc import Iterator

from md2rdf.core.rules.catalogue import RULES
from md2rdf.core.rules.plausibility import MONTHS_FOR_MINUTES
from md2rdf.html.diagnostics import Diagnostic
from md2rdf.rdf.terms import Literal
from md2rdf.validation.schemaorg import fitting
from md2rdf.validation.schemaorg.occurrences import Occurrence
from md2rdf.validation.schemaorg.registry import check
from md2rdf.values import languages
from md2rdf.values.doubts import doubts_about
from md2rdf.values.identifiers import GTIN_LENGTHS
from md2rdf.values.prices import split_doubt
from md2rdf.values.ranges import PRICES
from md2rdf.values.written import Mend, written_value

_LONGEST_SUGGESTION = 200
_FEWEST_UNLIKELY_MONTHS = 5
_ONLY_MONTHS = re.compile(r"P(?:0+Y)?0*([1-9][0-9]{0,3})M")


@check(
    *GTIN_LENGTHS, "isbn", *languages.PROPERTIES, when=lambda text: "&" in text or text[0] == '"' or not text.isascii()
)
def doubtful_text(occurrence: Occurrence) -> Iterator[Diagnostic]:
    statement = occurrence.statement
    if not isinstance(statement.object, Literal):
        return
    is_prose = statement.origin.is_prose
    # A fix replaces the whole value, so it starts from the page's own white space.
    text = occurrence.text if is_prose or statement.written is None else statement.written.strip()
    for code, message, mend in doubts_about(occurrence.name, text, in_json=statement.origin.syntax == "json-ld"):
        diagnostic = occurrence.diagnostic(RULES[code], f"{occurrence.name}: {message}", mend)
        if is_prose:  # readers would go on seeing the mistake, and no one would be told
            diagnostic = diagnostic._replace(fix=None)
        yield diagnostic._replace(suggestion=None) if len(text) > _LONGEST_SUGGESTION else diagnostic


@check(*PRICES)
def split_price(occurrence: Occurrence) -> Iterator[Diagnostic]:
    if occurrence.record and (doubt := split_doubt(written_value(occurrence.statement, occurrence.record.document))):
        yield occurrence.diagnostic(RULES[doubt.code], f"{occurrence.name}: {doubt.message}", doubt.mend)


@check("cookTime", "prepTime", "totalTime", "performTime", "timeRequired", "duration")
def months_for_minutes(occurrence: Occurrence) -> Iterator[Diagnostic]:
    if not (found := _ONLY_MONTHS.fullmatch(occurrence.text)):
        return
    types = occurrence.item.types_meant
    # A course or a lease may last months, and so may a ham, but it does not cook for them.
    is_short = fitting.is_one_of(types, ["Recipe", "MediaObject", "Movie", "MusicRecording"])
    if is_short and (occurrence.name in ("cookTime", "duration") or int(found[1]) >= _FEWEST_UNLIKELY_MONTHS):
        clause = "counts months; minutes come after a T"
        yield occurrence.about_value(MONTHS_FOR_MINUTES, clause, Mend(f"PT{found[1]}M", False))
