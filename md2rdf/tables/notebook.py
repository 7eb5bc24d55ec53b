"""A table as HTML, which notebooks show for `Rows` and `Report`."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice

from md2rdf.core.wording import printable, shortened

_MOST_ROWS = 100
_MOST_COLUMNS = 50
_LONGEST_CELL = 300
# Without these classes, notebooks take the text between two dollar signs for a formula.
_NO_FORMULAS = "tex2jax_ignore mathjax_ignore"


def html_table(caption: str, columns: Sequence[str], rows: Iterable[Iterable[str]], count: int) -> str:
    """`count` is the number of rows. Only the first are read."""
    if count > _MOST_ROWS:
        caption += f"; the first {_MOST_ROWS} are shown"
    if len(columns) > _MOST_COLUMNS:
        caption += f"; {_MOST_COLUMNS} of {len(columns):,} columns are shown"
    body = "".join(_row("td", row) for row in islice(rows, _MOST_ROWS))
    return (
        f'<table class="{_NO_FORMULAS}"><caption>{escape(caption)}</caption>\n'
        f"<thead>{_row('th', columns)}</thead><tbody>{body}</tbody></table>"
    )


def _row(tag: str, cells: Iterable[str]) -> str:
    shown = (f'<{tag} style="text-align: left">{_cell(text)}</{tag}>' for text in islice(cells, _MOST_COLUMNS))
    return f"<tr>{''.join(shown)}</tr>\n"


def _cell(text: str) -> str:
    lines = shortened(text, _LONGEST_CELL).splitlines()
    return "<br>".join(escape(printable(line.replace("\xa0", " "))) for line in lines)
