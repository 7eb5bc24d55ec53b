"""A page's bytes with what is known about them, or the reason why there are none."""

import re
import sys
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from md2rdf.core.credentials import without_credentials
from md2rdf.core.errors import Error, SourceError
from md2rdf.core.input_formats import DATA_FORMATS, format_of_content
from md2rdf.core.limits import Limits
from md2rdf.core.options import Options
from md2rdf.html.document import Document
from md2rdf.html.local_files import Address, LocalFile
from md2rdf.html.source import first_characters
from md2rdf.pages.record import PageRecord, read_page
from md2rdf.pages.source_facts import BatchFacts, SourceFacts
from md2rdf.sources.responses import ResponseRecord

_NO_SIZE_LIMITS = Limits(input_size=sys.maxsize, output_size=sys.maxsize)
_TAG = re.compile(r"<(?:!|[A-Za-z][A-Za-z0-9-]*[\s/>])")
_TRIPLES_START = re.compile(r"(?:\s|#.*)*+(?:@prefix|@base|(?i:prefix|base)\s\S*\s*<|_:|<[a-z]+:[^\s>]*>\s+[<a{])")


@dataclass(frozen=True)
class Source:
    name: str
    """What messages call the page: a path or a URL."""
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
    is_named_graph: bool = False
    """Whether `url` is the name that a file of quads gave this graph."""
    response: ResponseRecord | None = field(default=None, compare=False)
    """What the server answered, for a page from the web or from an archive."""
    file: LocalFile | None = None
    """For a local file that is read without a URL."""
    may_be_any_size: bool = False
    """For a graph of a local N-Quads file on its way into a store."""
    batch: BatchFacts | None = None
    """For a graph of a batch's shard."""
    parsed: tuple[Options, PageRecord | Document] | None = field(default=None, compare=False, repr=False)
    """The tree or the record that fetching has made already, and the options for it. No worker is sent it."""

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"parsed": None}

    @property
    def address(self) -> Address:
        return self.url or self.file

    def effective_options(self, options: Options) -> Options:
        """The options with this source's format and encoding filled in, unless the user named those."""
        if self.is_graph:
            limits = _NO_SIZE_LIMITS if self.may_be_any_size else options.limits
            return replace(options, format="nt", encoding=None, places=False, canonical=False, limits=limits)
        if self.rendered:
            return replace(options, encoding=self.charset, format=self.format or "html")
        format = options.format or format_of_content(first_characters(self.html), self.format)
        return replace(options, encoding=options.encoding or self.charset, format=format)

    def record(self, options: Options) -> PageRecord:
        earlier = self.parsed[1] if self.parsed and self.parsed[0] is options else None
        if isinstance(earlier, PageRecord):
            return earlier
        effective = self.effective_options(options)
        if earlier:
            record = PageRecord(Document(earlier, self.address, effective), effective, self._facts())
        else:
            record = read_page(self.html, self.address, effective, self._facts())
        is_assumed_html = not options.format and not self.format and record.document.format == "html"
        if is_assumed_html and not record.graph.statements and _is_clearly_not_html(record.source.text):
            hint = f"if it is data, say which with --from {'|'.join(DATA_FORMATS)}"
            raise SourceError("not an HTML page", command_hint=hint)
        return record

    def _facts(self) -> SourceFacts:
        facts = SourceFacts(self.truncated, batch=self.batch, shares_blank_nodes=self.is_graph and not self.batch)
        if not (response := self.response):
            return facts
        return facts._replace(
            fetched_from=response.url,
            moved_urls=response.moved_urls,
            captured=response.captured,
            has_noindex_header=response.forbids_indexing,
        )


def _is_clearly_not_html(text: str) -> bool:
    return bool(text.strip()) and (not _TAG.search(text) or _TRIPLES_START.match(text) is not None)


class Read(NamedTuple):
    """A page that has been read, as a task gets it."""

    source: Source
    record: PageRecord


@dataclass(frozen=True)
class Failure:
    """An input or a page that could not be read. It takes the page's place, so that the others go on."""

    name: str
    error: Error
    is_transient: bool = False
    """Whether trying again might help, as when a file could not be opened."""
    response: ResponseRecord | None = field(default=None, compare=False)
    """What the server answered, such as a 404. None where it was not reached."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", without_credentials(self.name))

    def as_error(self) -> Error:
        return type(self.error)(f"{self.name}: {self.error}")


@dataclass(frozen=True)
class Skipped:
    """Neither a page nor a failure: a WARC record or a batch's entry with no page, or a redirect not followed."""

    reason: str | None
    """What the note on an archive counts it as. None for a crawl's redirect, since a crawl writes its own note."""
    response: ResponseRecord | None = field(default=None, compare=False)
    """What the server answered, where that was a redirect or an error."""
    absent_page: str | None = None
    """The name of a page that a batch found to be empty, gone or moved."""


class Note(NamedTuple):
    """Something to tell the user that is no failure."""

    text: str


@dataclass(frozen=True)
class CrawlOutcome:
    """How a crawl or a sitemap ended. It comes after the last of its pages."""

    kind: Literal["crawl", "sitemap"]
    starts: tuple[str, ...]
    """The start pages after their redirects, or the sitemap's own URL."""
    left: tuple[str, ...] = ()
    """The links that were still waiting when the crawl stopped at --max-pages."""
    unreachable: tuple[str, ...] = ()
    """The pages of a crawl, or the sitemap files, that could not be read. What they lead to is unknown."""
    not_followed: tuple[str, ...] = ()
    """The links that robots.txt or nofollow ruled out, or that the cache lacked. Their pages may well exist."""

    @property
    def ran_to_end(self) -> bool:
        return not self.left

    @property
    def is_complete(self) -> bool:
        """Whether a page that was neither met nor `not_followed` is really not linked or listed any more."""
        return not self.left and not self.unreachable


Found: TypeAlias = Source | Failure | Skipped | Note | CrawlOutcome
"""What reading an input gives."""
