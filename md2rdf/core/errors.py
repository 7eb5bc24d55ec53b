"""The exceptions that md2rdf raises on purpose."""

from md2rdf.core.credentials import text_without_credentials


class Error(Exception):
    """The base class of all md2rdf's errors. Its text never holds a URL's credentials."""

    def __str__(self) -> str:
        return text_without_credentials(super().__str__())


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


def missing_extra(extra: str, purpose: str) -> UsageError:
    return UsageError(f"{purpose} needs the '{extra}' extra: in the md2rdf folder, run pip install '.[{extra}]'")


def cause(error: BaseException) -> str:
    """A library's or the system's error as one line for users."""
    text = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return " ".join(text.split()) or type(error).__name__
