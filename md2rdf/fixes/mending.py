"""Applies every fix that needs no guess, until none is left."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import AnyStr, Generic, NamedTuple, Unpack

from md2rdf.core.findings import Finding
from md2rdf.core.spans import Edit
from md2rdf.fixes.splicing import spliced
from md2rdf.html.source import SourceText
from md2rdf.pages.options import Keywords, checked_options, with_base
from md2rdf.pages.record import PageRecord, read_page
from md2rdf.validation.profiles import DEFAULT_PROFILE
from md2rdf.validation.validator import Validator

# One mend can bring the next to light, as a type's name does its properties'. Real pages need three rounds at most.
_MOST_ROUNDS = 10


class Mended(NamedTuple, Generic[AnyStr]):
    page: AnyStr
    record: PageRecord
    """The mended page, read again."""
    fixes: int


def fix(
    html: AnyStr, base: str | None = None, *, profile: str = DEFAULT_PROFILE, **keywords: Unpack[Keywords]
) -> AnyStr:
    """The page with each `fixable` finding mended and nothing else changed. It takes the keywords of `extract`."""
    record = read_page(html, *with_base(base, checked_options(**keywords)))
    return mended(html, record, Validator(profile)).page


def mended(
    page: AnyStr, record: PageRecord, validator: Validator, is_wanted: Callable[[Finding], bool] | None = None
) -> Mended[AnyStr]:
    """`record` is what reading `page` gave. Findings that are not wanted stay as they are."""
    fixes = 0
    for _ in range(_MOST_ROUNDS):
        edits, count = compatible_edits(filter(is_wanted, validator.validate(record).findings), record.source)
        if not edits:
            break
        page = spliced(page, record.source.encoding, edits)
        record = read_page(page, record.document.address, record.options)
        fixes += count
    return Mended(page, record, fixes)


def compatible_edits(findings: Iterable[Finding], source: SourceText) -> tuple[list[Edit], int]:
    """The edits in order, and how many findings they mend. One that touches an earlier one's text waits a round."""
    chosen: list[Edit] = []
    count = 0
    for finding in findings:
        edits = [Edit(*source.extent(span)[:2], text) for span, text in finding.edits]
        if edits and not any(_collides(edit, chosen) for edit in edits):
            count += 1
            for edit in edits:
                place = bisect_left(chosen, edit)
                if chosen[place : place + 1] != [edit]:
                    chosen.insert(place, edit)
    return chosen, count


def _collides(edit: Edit, chosen: list[Edit]) -> bool:
    place = bisect_left(chosen, edit)
    neighbours = chosen[max(place - 1, 0) : place + 1]
    return any(other != edit and other.start <= edit.end and edit.start <= other.end for other in neighbours)
