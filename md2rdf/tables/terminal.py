"""A table with aligned columns, for people to read in a terminal."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import BinaryIO

from md2rdf.core.wording import counted, printable
from md2rdf.tables.columns import Column, Row, Table, cell_text

_ROWS_AT_ONCE = 1000  # rich keeps in memory all the rows that it lines up, so it gets a batch at a time
_UNBOUNDED = 1000
_PREVIEW_WIDTH, _GAP = 22, 3


def write_aligned(
    file: BinaryIO, columns: Sequence[Column], rows: Iterable[Row], *, width: int | None = None, colour: bool = False
) -> list[str]:
    """`width` is the terminal's. Longer cells are folded."""
    from rich import box
    from rich.console import Console
    from rich.table import Table as RichTable
    from rich.text import Text

    console = Console(color_system="auto" if colour else None, width=width or _UNBOUNDED)
    rows, count = iter(rows), 0
    while (some := list(islice(rows, _ROWS_AT_ONCE))) or not count:
        table = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for column in columns:
            table.add_column(Text(printable(column.name)), overflow="fold")
        for row in some:
            table.add_row(*(Text(_shown(cell)) for cell in row))
        with console.capture() as captured:
            console.print(table)
        file.write(captured.get().encode())
        count += len(some)
        if len(some) < _ROWS_AT_ONCE:
            break
    file.write(f"{counted(count, 'row')}\n".encode())
    return []


def preview(table: Table, width: int) -> Table:
    """As many of the first columns as fit a terminal, with one short line for each cell."""
    columns, rows = table.columns, iter(table.rows)
    first = list(islice(rows, _ROWS_AT_ONCE))
    widths: list[int] = []
    for number, column in enumerate(columns):
        longest = max((len(cell_text(row[number])) for row in first), default=0)
        wanted = max(len(column.name), min(longest, _PREVIEW_WIDTH))
        if len(widths) > 1 and sum(widths) + _GAP * len(widths) + wanted > width:
            break
        widths.append(wanted)
    shortened = (
        [_shortened(row[number], room, keeps_end=number == 0) for number, room in enumerate(widths)]
        for row in chain(first, rows)
    )
    return Table(columns[: len(widths)], shortened, table.notes)


def _shortened(cell: object, room: int, *, keeps_end: bool) -> str:
    """`keeps_end` is for the pages' URLs, which differ at the end."""
    from rich.cells import cell_len, set_cell_size

    text = printable(" ".join(cell_text(cell).split()))
    if cell_len(text) <= room:
        return text
    return "…" + set_cell_size(text[::-1], room - 1)[::-1] if keeps_end else set_cell_size(text, room - 1) + "…"


def _shown(cell: object) -> str:
    return "\n".join(map(printable, cell_text(cell).replace("\xa0", " ").split("\n")))
