"""Finds the small edits inside a large one, such as a page that is pasted over itself with two words changed.

difflib would take quadratic time on a page's repeated markup. This splits both texts at a piece that they share, and
goes on with each half. The edits are always right, though not always the smallest.
"""

from collections.abc import Iterator

from md2rdf.core.spans import Edit

_LONGEST_PIECES = (128, 16)
_SHORTEST_PIECE = 3
_EIGHTHS = (4, 2, 6, 3, 5, 1, 7)  # where in a text a piece is looked for, the middle first


def differences(old: str, new: str, offset: int = 0) -> Iterator[Edit]:
    """The edits, in order, that turn `old`, which starts at `offset`, into `new`."""
    head = _same_length(old, new)
    tail = _same_length(old[head:][::-1], new[head:][::-1])
    old, new, offset = old[head : len(old) - tail], new[head : len(new) - tail], offset + head
    # A piece of the shorter text is the more likely to be in both.
    places = _shared_place(old, new) if len(old) <= len(new) else _shared_place(new, old)[::-1]
    if places:
        in_old, in_new = places
        yield from differences(old[:in_old], new[:in_new], offset)
        yield from differences(old[in_old:], new[in_new:], offset + in_old)
    elif old or new:
        yield Edit(offset, offset + len(old), new)


def _same_length(one: str, other: str) -> int:
    unequal = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unequal, min(len(one), len(other)))


def _shared_place(short: str, long: str) -> tuple[int, ...]:
    """Where a piece that both texts hold starts in each, or nothing. A piece that is not repeated is the surest."""
    if len(short) <= _SHORTEST_PIECE:
        return ()
    repeated: tuple[int, ...] = ()
    for longest in _LONGEST_PIECES:
        length = max(_SHORTEST_PIECE, min(longest, len(short) // 8))
        for eighths in _EIGHTHS:
            start = max(1, min(len(short) * eighths // 8, len(short) - length))
            piece = short[start : start + length]
            if (first := long.find(piece)) < 0:
                continue
            if first == long.rfind(piece) and short.count(piece) == 1:
                return start, first
            # The repeat to take is the one that is least out of step.
            near = [long.find(piece, start), long.rfind(piece, 0, start + length)]
            repeated = repeated or (start, min((at for at in near if at >= 0), key=lambda at: abs(at - start)))
    return repeated
