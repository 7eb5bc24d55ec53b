"""A page's bytes with what is known about them, or the reason why there are none."""

from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from md2rdf.core.errors import Error
from md2rdf.core.options import Options
from md2rdf.pages.record import PageRecord, read_page


@dataclass(frozen=True)
class Source:
    name: str
    """What to call it in a message: a path or a URL."""
    html: bytes
    url: str | None
    charset: str | None = None
    """From the HTTP header."""
    rendered: bool = False
    is_plain_file: bool = False
    """Whether `html` is all the bytes of the file called `name`."""
    format: str | None = None
    """One of `INPUT_FORMATS`, where a Content-Type or a file's suffix tells."""
    truncated: str | None = None
    """Why `html` is only the start of the page, where it is."""

    def record(self, options: Options) -> PageRecord:
        if self.charset and (self.rendered or not options.encoding):
            options = replace(options, encoding=self.charset)
        return read_page(self.html, self.url, options)


class Read(NamedTuple):
    source: Source
    record: PageRecord


class Failure(NamedTuple):
    name: str
    error: Error
    passing: bool = False
    """Whether trying again might help, as when a file could not be opened."""

    def as_error(self) -> Error:
        return type(self.error)(f"{self.name}: {self.error}")


class Skipped(NamedTuple):
    """A WARC record that is no successful HTML response."""

    reason: str


class Note(NamedTuple):
    """Something to tell the user that is no failure."""

    text: str


Found: TypeAlias = Source | Failure | Skipped | Note
"""What reading an input gives."""
