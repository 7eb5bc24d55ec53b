"""The kinds of QueryError that callers tell apart."""

from md2rdf.core.errors import QueryError
from md2rdf.core.wording import printable

_SHOWN_BEFORE, _SHOWN = 60, 100


class QueryTimeoutError(QueryError):
    """The query ran for longer than the caller allowed."""


class QuerySyntaxError(QueryError):
    """`line` and `column` count code points from 1, in the text as the user wrote it."""

    line: int
    column: int

    def __init__(self, problem: str, line: int, column: int, excerpt: str) -> None:
        super().__init__(f"syntax error at line {line}, column {column}: {problem}\n{excerpt}")
        self.problem, self.line, self.column, self._excerpt = problem, line, column, excerpt

    def __reduce__(self) -> tuple[type, tuple[str, int, int, str]]:
        return type(self), (self.problem, self.line, self.column, self._excerpt)


def syntax_error(problem: str, text: str, offset: int) -> QuerySyntaxError:
    """The error for this offset in the query, with an excerpt of its line and a mark under the place."""
    before = text[:offset].replace("\r\n", "\n").replace("\r", "\n").split("\n")
    rest = text[offset : offset + _SHOWN].replace("\r", "\n").partition("\n")[0]
    left, right = (printable(part.replace("\t", " ")) for part in (before[-1][-_SHOWN_BEFORE:], rest))
    excerpt = f"  {(left + right)[: max(_SHOWN, len(left) + 1)]}\n  {' ' * len(left)}^"
    return QuerySyntaxError(problem, len(before), len(before[-1]) + 1, excerpt)
