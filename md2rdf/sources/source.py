"""A page's bytes with what is known about them, or the reason why there are none."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from md2rdf.core.errors import Error
from md2rdf.core.options import Options
from md2rdf.pages.page import Page, read_page


@dataclass(frozen=True)
class Source:
    name: str
    """What to call it in a message: a path or a URL."""
    html: bytes
    url: str | None
    charset: str | None = None
    """From the HTTP header."""
    rendered: bool = False

    def page(self, options: Options) -> Page:
        if self.charset and (self.rendered or not options.encoding):
            options = replace(options, encoding=self.charset)
        return read_page(self.html, self.url, options)


class Read(NamedTuple):
    source: Source
    page: Page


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
