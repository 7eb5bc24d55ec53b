"""Applies every fix that needs no guess, in rounds, until none is left.

A finding's edits are offsets into the page's decoded text. They are applied to the page as it was saved, and every
other byte is kept.
"""

import codecs
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import AnyStr, Generic, NamedTuple, Unpack

from md2rdf.core.encodings import encoding_named
from md2rdf.core.errors import OutputError
from md2rdf.core.findings import Finding
from md2rdf.core.spans import Edit
from md2rdf.html.source import SourceText
from md2rdf.pages.options import Keywords, checked_options, with_base
from md2rdf.pages.record import PageRecord, read_page
from md2rdf.validation.profiles import DEFAULT_PROFILE, Profile
from md2rdf.validation.validator import Validator

# One fix can reveal another: once a type's name is right, its properties are checked. Real pages need three rounds at
# most.
_MOST_ROUNDS = 10

_BOMS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16le", codecs.BOM_UTF16_BE: "utf-16be"}
_LINE_END = re.compile("\r\n|\r|\n")


class Fixed(NamedTuple, Generic[AnyStr]):
    page: AnyStr
    record: PageRecord
    """The fixed page, read again."""
    fixes: int
    rounds: list[list[Edit]]
    """The edits of each round, as offsets into the text that the round before it left."""


def fix(
    html: AnyStr, base: str | None = None, *, profile: Profile = DEFAULT_PROFILE, **keywords: Unpack[Keywords]
) -> AnyStr:
    """The page with each `fixable` finding fixed and nothing else changed. It takes the keywords of `extract`."""
    record = read_page(html, *with_base(base, checked_options(**keywords)))
    return apply_fixes(html, record, Validator(profile)).page


def apply_fixes(
    page: AnyStr, record: PageRecord, validator: Validator, is_wanted: Callable[[Finding], bool] | None = None
) -> Fixed[AnyStr]:
    """Fixes a page, of which `record` is the reading. Findings that `is_wanted` rejects stay as they are."""
    fixes, rounds = 0, []
    for _ in range(_MOST_ROUNDS):
        edits, count = compatible_edits(filter(is_wanted, validator.validate(record).findings), record.source)
        if not edits:
            break
        page = apply_edits(page, record.source.encoding, edits)
        record = read_page(page, record.document.address, record.options)
        fixes += count
        rounds.append(edits)
    return Fixed(page, record, fixes, rounds)


def compatible_edits(findings: Iterable[Finding], source: SourceText) -> tuple[list[Edit], int]:
    """The findings' edits in order, and how many findings they fix.

    A finding whose edits touch those of an earlier one is left for the next round.
    """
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


def apply_edits(page: AnyStr, encoding: str | None, edits: Sequence[Edit]) -> AnyStr:
    """The page with the edits made, in its own encoding and line ends. The edits are in order and do not overlap."""
    if isinstance(page, str):
        bom = "\ufeff" if page.startswith("\ufeff") else ""
        text = page.removeprefix(bom)
        return bom + _apply_to_text(text, _with_line_ends_of(text, edits))
    mark = next((each for each in _BOMS if page.startswith(each)), b"")
    codec = encoding_named(_BOMS.get(mark) or encoding).codec_info
    return mark + _apply_to_bytes(page.removeprefix(mark), codec, edits)


def _apply_to_bytes(data: bytes, codec: codecs.CodecInfo, edits: Sequence[Edit]) -> bytes:
    text = codec.decode(data, "replace")[0]
    edits = _with_line_ends_of(text, edits)
    places = _byte_offsets(data, codec, [offset for edit in edits for offset in (edit.start, edit.end)])
    pieces, at = [], 0
    for edit in edits:
        start, end = next(places), next(places)
        pieces += [data[at:start], codec.encode(edit.text, "replace")[0]]
        at = end
    result = b"".join(pieces) + data[at:]
    if codec.decode(result, "replace")[0] != _apply_to_text(text, edits):
        raise OutputError(f"cannot be fixed in its encoding, {codec.name}; save it as UTF-8")
    return result


def _with_line_ends_of(text: str, edits: Sequence[Edit]) -> Sequence[Edit]:
    """The edits, adjusted to the text's line ends. As given, they count CRLF as one character and write LF."""
    if "\r" not in text:
        return edits
    pairs = [found.start() - earlier for earlier, found in enumerate(re.finditer("\r\n", text))]
    line_end = _LINE_END.findall(text)[0]
    adjusted = []
    for edit in edits:
        start, end = (offset + bisect_left(pairs, offset) for offset in (edit.start, edit.end))
        new, following = edit.text.replace("\n", line_end), text[end : end + 1]
        # A CR that comes to stand before an LF would make one line end of two, so it gets an LF of its own.
        if text.endswith("\r", 0, start) and (new or following).startswith("\n"):
            new = "\n" + new
        if new.endswith("\r") and following == "\n":
            new += "\n"
        adjusted.append(Edit(start, end, new))
    return adjusted


def _apply_to_text(text: str, edits: Sequence[Edit]) -> str:
    bounds = pairwise([Edit(0, 0, ""), *edits, Edit(len(text), len(text), "")])
    return "".join(text[before.end : after.start] + after.text for before, after in bounds)


def _byte_offsets(data: bytes, codec: codecs.CodecInfo, offsets: Sequence[int]) -> Iterator[int]:
    """The byte offset of each character offset. Encoding the text again would be wrong if any byte was invalid."""
    decoder = codec.incrementaldecoder("replace")
    taken, decoded, last = 0, 0, ""
    for offset in offsets:
        while decoded < offset and taken < len(data):
            piece = data[taken : taken + max(1, (offset - decoded) // 2)]
            last = decoder.decode(piece)
            taken, decoded = taken + len(piece), decoded + len(last)
        # The decoder reports an invalid sequence only after it has read the next character, so it may have gone too
        # far.
        yield taken - len(codec.encode(last[offset - decoded :], "replace")[0]) if decoded > offset else taken
