"""Edits count in a page's decoded text. This applies them to the page as it was saved, and keeps every other byte."""

import codecs
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import AnyStr

from md2rdf.core.encodings import encoding_named
from md2rdf.core.errors import OutputError
from md2rdf.core.spans import Edit

_BOMS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16le", codecs.BOM_UTF16_BE: "utf-16be"}
_LINE_END = re.compile("\r\n|\r|\n")


def spliced(page: AnyStr, encoding: str | None, edits: Sequence[Edit]) -> AnyStr:
    """`edits` are in order, and none overlaps another."""
    if isinstance(page, str):
        bom = "\ufeff" if page.startswith("\ufeff") else ""
        text = page.removeprefix(bom)
        return bom + _applied(text, _with_line_ends_of(text, edits))
    mark = next((each for each in _BOMS if page.startswith(each)), b"")
    codec = encoding_named(_BOMS.get(mark) or encoding).codec_info
    return mark + _spliced_bytes(page.removeprefix(mark), codec, edits)


def _spliced_bytes(data: bytes, codec: codecs.CodecInfo, edits: Sequence[Edit]) -> bytes:
    text = codec.decode(data, "replace")[0]
    edits = _with_line_ends_of(text, edits)
    places = _byte_offsets(data, codec, [offset for edit in edits for offset in (edit.start, edit.end)])
    pieces, at = [], 0
    for edit in edits:
        start, end = next(places), next(places)
        pieces += [data[at:start], codec.encode(edit.text, "replace")[0]]
        at = end
    result = b"".join(pieces) + data[at:]
    if codec.decode(result, "replace")[0] != _applied(text, edits):
        raise OutputError(f"cannot be mended in its encoding, {codec.name}; save it as UTF-8")
    return result


def _with_line_ends_of(text: str, edits: Sequence[Edit]) -> Sequence[Edit]:
    """Edits count CRLF as one character, and write a line end as LF."""
    if "\r" not in text:
        return edits
    pairs = [found.start() - earlier for earlier, found in enumerate(re.finditer("\r\n", text))]
    line_end = _LINE_END.findall(text)[0]
    return [
        Edit(start + bisect_left(pairs, start), end + bisect_left(pairs, end), new.replace("\n", line_end))
        for start, end, new in edits
    ]


def _applied(text: str, edits: Sequence[Edit]) -> str:
    bounds = pairwise([Edit(0, 0, ""), *edits, Edit(len(text), len(text), "")])
    return "".join(text[before.end : after.start] + after.text for before, after in bounds)


def _byte_offsets(data: bytes, codec: codecs.CodecInfo, offsets: Sequence[int]) -> Iterator[int]:
    """Where each of these characters starts. Encoding the text again would not tell, if any byte was invalid."""
    decoder = codec.incrementaldecoder("replace")
    taken, decoded, last = 0, 0, ""
    for offset in offsets:
        while decoded < offset and taken < len(data):
            piece = data[taken : taken + max(1, (offset - decoded) // 2)]
            last = decoder.decode(piece)
            taken, decoded = taken + len(piece), decoded + len(last)
        # A broken sequence is known to be broken only once the character after it has been read.
        yield taken - len(codec.encode(last[offset - decoded :], "replace")[0]) if decoded > offset else taken
