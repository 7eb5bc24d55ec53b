"""What every report format is."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeAlias

from md2rdf.report.entries import Entry
from md2rdf.report.summary import Summary

Write: TypeAlias = Callable[[str], object]


class Writer(ABC):
    left_out: str | None = None
    """What a finished report had no room for."""

    def __init__(self, write: Write, *, colour: bool = False, only_summary: bool = False) -> None:
        self._write = write
        self._colour = colour
        self._only_summary = only_summary
        self._start()

    def _start(self) -> None:  # noqa: B027 (some formats have no head and no state)
        """Before the first page."""

    @abstractmethod
    def add(self, entry: Entry) -> None: ...

    @abstractmethod
    def finish(self, summary: Summary) -> None: ...
