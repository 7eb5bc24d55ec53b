"""A page's bytes with what is known about them, or the reason why there are none."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from md2rdf.core.credentials import without_credentials
from md2rdf.core.errors import Error, SourceError
from md2rdf.core.input_formats import DATA_FORMATS, format_of_content
from md2rdf.core.options import Options
from md2rdf.html.source import first_characters
from md2rdf.pages.record import PageRecord, read_page

_TAG = re.compile(r"<(?:!|[A-Za-z][A-Za-z0-9-]*[\s/>])")
_TRIPLES_START = re.compile(r"(?:\s|#.*)*+(?:@prefix|@base|(?i:prefix|base)\s\S*\s*<|_:|<[a-z]+:[^\s>]*>\s+[<a{])")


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
    is_graph: bool = False
    """Whether `html` is N-Triples that we wrote for one graph of a file, so that its lines mean nothing."""
    parsed: tuple[Options, PageRecord] | None = field(default=None, compare=False, repr=False)
    """What `record` has given already, and for which options. It stays in this process."""

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"parsed": None}

    def reading(self, options: Options) -> Options:
        """The options with what is known of this source. What the user said comes first."""
        if self.is_graph:
            return replace(options, format="nt", encoding=None, places=False, canonical=False)
        encoding = self.charset if self.rendered else options.encoding or self.charset
        format = (
            "html" if self.rendered else options.format or format_of_content(first_characters(self.html), self.format)
        )
        return replace(options, encoding=encoding, format=format)

    def record(self, options: Options) -> PageRecord:
        if self.parsed and self.parsed[0] is options:
            return self.parsed[1]
        record = read_page(self.html, self.url, self.reading(options), self.truncated)
        is_assumed_html = not options.format and not self.format and record.document.format == "html"
        if is_assumed_html and not record.graph.statements and _is_no_html(record.source.text):
            raise SourceError(f"not an HTML page; if it is data, say which with --from {'|'.join(DATA_FORMATS)}")
        return record


def _is_no_html(text: str) -> bool:
    return bool(text.strip()) and (not _TAG.search(text) or _TRIPLES_START.match(text) is not None)


class Read(NamedTuple):
    source: Source
    record: PageRecord


@dataclass(frozen=True)
class Failure:
    name: str
    error: Error
    passing: bool = False
    """Whether trying again might help, as when a file could not be opened."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", without_credentials(self.name))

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
