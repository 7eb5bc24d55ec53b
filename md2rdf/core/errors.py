"""The exceptions that md2rdf raises on purpose."""

from md2rdf.core.credentials import text_without_credentials
from md2rdf.core.spans import Position


class Error(Exception):
    """The base class of all md2rdf's errors. Its text never holds a URL's credentials."""

    def __init__(
        self, *args: object, command_hint: str | None = None, line: int | None = None, column: int | None = None
    ) -> None:
        """`command_hint` is advice that names a command or an option. `line` and `column` count from 1."""
        super().__init__(*args)
        self.command_hint, self.line, self.column = command_hint, line, column

    @property
    def message(self) -> str:
        """Without the hint, which is of no use to someone who is looking at the workbench."""
        return text_without_credentials(super().__str__())

    def __str__(self) -> str:
        return f"{self.message} ({self.command_hint})" if self.command_hint else self.message


class UsageError(Error, ValueError):
    """An option or argument is wrong, or an extra is not installed."""


class SourceError(Error):
    """An input cannot be read: a missing file, a failed URL, bytes that are not a page."""


class MarkupError(Error):
    """Markup that its standard rejects. Only `w3c` mode raises this; the others give a finding."""


class LimitError(Error):
    """A page exceeds one of the `Limits`."""


class OutputError(Error):
    """A result cannot be written: RDF/XML cannot express a term, or the disk refuses."""


class QueryError(Error):
    """A SPARQL query is malformed, refused or stopped."""


class StoreError(Error):
    """A store or batch folder is in use, damaged, or was made for something else."""


def markup_error(message: str, position: Position | None) -> MarkupError:
    return MarkupError(f"line {position[0]}: {message}", line=position[0]) if position else MarkupError(message)


def missing_extra(extra: str, purpose: str) -> UsageError:
    return UsageError(f"{purpose} needs the '{extra}' extra: in the md2rdf folder, run pip install '.[{extra}]'")


def cause(error: BaseException) -> str:
    """A library's or the system's error as one line for users."""
    text = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return " ".join(text.split()) or type(error).__name__
