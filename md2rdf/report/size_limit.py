"""Fits the parts of a report into a size limit, by giving up detail before it gives up any part."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

_Item = TypeVar("_Item")


class Fitted(Generic[_Item]):
    """Some items, each written in the fullest of several forms that there is room for.

    `forms` run from the briefest to the fullest. All items get one form before any gets the next, and earlier items
    are served first. A form that gives an empty text leaves the item as it was. With `keep_all`, every item gets the
    first form, whatever the room.
    """

    def __init__(
        self, items: Sequence[_Item], forms: Sequence[Callable[[_Item], str]], room: int, *, keep_all: bool = False
    ) -> None:
        self.parts = [""] * len(items)
        """The text of each item, which is empty for one that was left out."""
        self.size = 0
        """In bytes of UTF-8."""
        self.lacking = [len(items)] * len(forms)
        """For each form, how many items did not get it."""
        for level, form in enumerate(forms):
            for number, item in enumerate(items):
                if part := form(item):
                    size = self.size + _bytes(part) - _bytes(self.parts[number])
                    if size > room and not (keep_all and level == 0):
                        return
                    self.parts[number], self.size = part, size
                    self.lacking[level] -= 1


def _bytes(text: str) -> int:
    return len(text.encode(errors="backslashreplace"))
