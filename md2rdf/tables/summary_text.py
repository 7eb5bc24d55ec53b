"""A `PagesSummary` as text for people to read."""

import shlex
from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from md2rdf.core.wording import counted, printable
from md2rdf.tables.summary import PagesSummary, PropertyCoverage, TypeSummary
from md2rdf.things.main_entity import MainEntityRank, main_entity_rank

_WIDEST_NAME = 40
_BAR = 10
# A brief summary shows this many, which fit on a screen or two.
_BRIEF_TYPES, _BRIEF_DETAILS, _BRIEF_PROPERTIES = 15, 3, 12
_BOLD, _DIM = "1", "2"


class SummaryText:
    def __init__(self, summary: PagesSummary, *, width: int | None, colour: bool, brief: bool) -> None:
        """`brief` keeps to the commonest types and properties, and says what it leaves out."""
        self._summary = summary
        self._width = width
        self._colour = colour
        self._brief = brief

    def __str__(self) -> str:
        return "".join(f"{line.rstrip()}\n" for line in self._lines())

    def _lines(self) -> Iterator[str]:
        summary, types = self._summary, self._summary.commonest_first()
        pages = counted(summary.pages, "page")
        if not types:
            yield f"{pages}, none with such things"
            yield self._styled("--render always also reads what scripts add.", _DIM)
            return
        yield f"{pages}, {summary.pages_with_things:,} with things of {counted(len(types), 'type')}"
        if len(types) > 1:
            yield from self._overview(types)
        # Types that a page can be about, such as Product, come before logos and breadcrumbs.
        types.sort(key=lambda each: main_entity_rank((each[0],)) not in (MainEntityRank.SUBJECT, MainEntityRank.TEXT))
        for name, each in types[:_BRIEF_DETAILS] if self._brief else types:
            yield from self._details(name, each)
        yield ""
        first = shlex.quote(printable(types[0][0]))
        if len(types) > 1:
            yield self._styled(f"All of one type:  md2rdf summary --type {first} INPUT...", _DIM)
        yield self._styled(f"As a table:       md2rdf table {first} INPUT... -o table.csv", _DIM)

    def _overview(self, types: list[tuple[str, TypeSummary]]) -> Iterator[str]:
        shown = types[:_BRIEF_TYPES] if self._brief else types
        room = self._room_for(["Type", *(name for name, _ in shown)])
        yield ""
        yield self._styled(f"{'Type':{room}}  {'Pages':>7}  {'Things':>8}  Pages by syntax", _BOLD)
        for name, each in shown:
            yield self._clipped(f"{self._padded(name, room)}  {each.pages:7,}  {each.things:8,}  {_syntaxes(each)}")
        if rest := [printable(name) for name, _ in types[len(shown) :]]:
            yield self._styled(self._clipped(f"and {len(rest):,} more: {', '.join(rest)}"), _DIM)

    def _details(self, name: str, summary: TypeSummary) -> Iterator[str]:
        extent = f"{counted(summary.things, 'thing')} on {counted(summary.pages, 'page')} ({_syntaxes(summary)})"
        yield ""
        yield f"{self._styled(printable(name), _BOLD)}: {extent}"
        names = [each for each, _ in summary.properties.counts.most_common()]
        if self._brief:  # the shortcuts stand for the nested values that matter most
            names.sort(key=lambda each: "." in each)
        shown = names[:_BRIEF_PROPERTIES] if self._brief else names
        shortcuts = {f"{each} (shortcut)": each for each in summary.shortcuts.counts}
        room = self._room_for([*shown, *shortcuts])
        for each in shown:
            yield self._coverage_line(self._padded(each, room), each, summary.properties, summary.things)
        for label, each in shortcuts.items():
            yield self._coverage_line(self._padded(label, room), each, summary.shortcuts, summary.things)
        if rest := [printable(each) for each in names[len(shown) :]]:
            yield self._styled(self._clipped(f"  and {len(rest):,} more: {', '.join(rest)}"), _DIM)

    def _coverage_line(self, label: str, name: str, coverage: PropertyCoverage, things: int) -> str:
        count = coverage.counts[name]
        percent = count * 100 // things  # rounded down, so that 100% means every thing
        bar = "█" * (percent * _BAR // 100) or "▏"
        share = f"{percent}%" if percent else "<1%"
        return self._clipped(f"  {label}  {share:>4}  {bar:{_BAR}}  {printable(coverage.examples[name])}")

    @staticmethod
    def _room_for(names: list[str]) -> int:
        return min(max((cell_len(printable(name)) for name in names), default=0), _WIDEST_NAME)

    @staticmethod
    def _padded(name: str, room: int) -> str:
        """A name that is wider than `room` is not cut, since the user may need to type it."""
        return printable(name) + " " * (room - cell_len(printable(name)))

    def _clipped(self, line: str) -> str:
        return set_cell_size(line, self._width - 1) + "…" if self._width and cell_len(line) > self._width else line

    def _styled(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self._colour else text


def _syntaxes(summary: TypeSummary) -> str:
    return ", ".join(f"{syntax} {pages:,}" for syntax, pages in summary.syntaxes.most_common())
