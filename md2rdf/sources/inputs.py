"""From what the user names (files, folders, URLs, sitemaps) to pages. One bad input never stops the others."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from md2rdf.core import iris
from md2rdf.core.errors import UsageError
from md2rdf.core.input_formats import DATA_FORMATS, INPUT_FORMATS, PAGE_FORMATS
from md2rdf.core.options import Options
from md2rdf.pages.options import checked_base
from md2rdf.sources.fetching.settings import Fetching, Sites, files_written, may_render
from md2rdf.sources.files import JSON_LD_SUFFIX, PAGE_SUFFIXES, File, files_in, read_file
from md2rdf.sources.graphs import can_stream, pages_in, streamed_pages
from md2rdf.sources.overwriting import refuse_to_replace
from md2rdf.sources.signatures import is_archive
from md2rdf.sources.source import Found, Skipped, Source

if TYPE_CHECKING:
    from md2rdf.sources.web import Web


@dataclass(frozen=True)
class Inputs:
    """The inputs of one run, and how to fetch them."""

    names: Sequence[str]
    """Files, folders, archives and URLs, and - for standard input."""
    sites: Sites = field(default_factory=Sites)
    base: str | None = None
    fetching: Fetching = field(default_factory=Fetching)
    output: str | None = None
    """The file that the run will write. No folder gives it as an input."""

    def __post_init__(self) -> None:
        if self.names or self.sites.urls:
            checked_base_for(self.base, self.names, bool(self.sites))
        elif self.sites and self.base and not iris.is_web_url(checked_base(self.base)):
            raise UsageError("the base of a crawl or a sitemap is the live site's http or https URL")

    @property
    def is_empty(self) -> bool:
        return not self.names and not self.sites


@dataclass(frozen=True)
class InputEnd(Skipped):
    """Comes after the last page of a file, a folder or a run of URLs, when the pages are read for a store."""

    path: str | None = None


def checked_base_for(base: str | None, inputs: Sequence[str], has_sites: bool = False) -> str | None:
    if base and (len(inputs) != 1 or has_sites or is_archive(inputs[0])):
        raise UsageError(
            "a base goes with one page or one folder, or with crawls and sitemaps alone; "
            "several inputs and WARC records have their own URLs"
        )
    return checked_base(base)


def is_web_page(name: str) -> bool:
    return iris.is_web_url(name) and not is_archive(name)


def sources_in(inputs: Inputs, options: Options, *, for_store: bool = False) -> Generator[Found, None, None]:
    """A store also takes the N-Quads files in a folder, and takes local N-Quads at any size."""
    for output in files_written(inputs.fetching):
        refuse_to_replace(output, inputs.names, folder_suffixes(options))
    for found in _files_and_responses(inputs, options, for_store):
        yield from pages_in(found, options) if isinstance(found, Source) else [found]


def _files_and_responses(inputs: Inputs, options: Options, for_store: bool) -> Iterator[Found]:
    base, fetching = checked_base(inputs.base), inputs.fetching
    suffixes = store_suffixes(options) if for_store else folder_suffixes(options)
    with ExitStack() as stack:

        @cache
        def web() -> "Web":
            from md2rdf.sources.web import Web

            return Web(fetching, options, stack)

        def in_file(file: File) -> Iterator[Found]:
            if can_stream(file, options):
                yield from streamed_pages(file, options, any_size=for_store)
                return
            for each in read_file(file, options.limits, fetching):
                if (
                    may_render(fetching)
                    and isinstance(each, Source)
                    and each.effective_options(options).format in PAGE_FORMATS
                ):
                    yield from web().rendered_file(each)
                else:
                    yield each

        def end(path: str | None = None) -> list[InputEnd]:
            return [InputEnd(None, path=path)] if for_store else []

        for are_urls, names in groupby(inputs.names, is_web_page):
            if are_urls:
                yield from web().read_urls(names, base)
                yield from end()
                continue
            for name in names:
                for file in files_in(name, base, suffixes, inputs.output):
                    yield from in_file(file) if isinstance(file, File) else [file]
                yield from end(name)
        if inputs.sites.urls:
            yield from web().read_urls(inputs.sites.urls, None)
            yield from end()
        if inputs.sites.sitemaps or inputs.sites.crawl:
            yield from web().read_sites(inputs.sites, base)


def store_suffixes(options: Options) -> tuple[str, ...]:
    return folder_suffixes(options) + (() if options.format else INPUT_FORMATS["nq"].suffixes)


def folder_suffixes(options: Options) -> tuple[str, ...]:
    """A folder gives its pages and JSON-LD files, unless a format is asked for."""
    if options.format in DATA_FORMATS:
        return INPUT_FORMATS[options.format].suffixes
    return PAGE_SUFFIXES if options.format else (*PAGE_SUFFIXES, JSON_LD_SUFFIX)
