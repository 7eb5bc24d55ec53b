"""`md2rdf.read`, and what every Python function that takes inputs shares with it."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import TypeAlias, TypeVar, Unpack

from md2rdf.core.errors import Error
from md2rdf.core.options import Options, StrPath
from md2rdf.pages.options import Keywords, checked_options, with_base
from md2rdf.pages.page import Page
from md2rdf.running.runner import Done, Outcome, Work, Workers
from md2rdf.sources.fetching.settings import MAX_PAGES, Fetching, Sites
from md2rdf.sources.inputs import Inputs, sources_in
from md2rdf.sources.source import Failure, Note, Read

_Value = TypeVar("_Value")

OnError: TypeAlias = Callable[[str, Error], object]
"""Called with the name of an input that failed, and its error."""


def read(
    *inputs: StrPath,
    base: str | None = None,
    sitemaps: Iterable[str] = (),
    crawl: Iterable[str] = (),
    max_pages: int = MAX_PAGES,
    fetching: Fetching | None = None,
    on_error: OnError | None = None,
    **keywords: Unpack[Keywords],
) -> Iterator[Page]:
    """The pages in files, folders, WARC archives, URLs and sitemaps. It takes the keywords of `extract`.

    `crawl` follows links from these pages, up to `max_pages`.
    An input that fails raises its error, unless `on_error` is there to be told its name and the error.
    """
    wanted, options = checked_inputs(inputs, base, sitemaps, crawl, max_pages, fetching, **keywords)
    return task_values(_page, wanted, options, on_error)


def _page(read: Read) -> Page:
    return Page(read.record)


def checked_inputs(
    inputs: Iterable[StrPath],
    base: str | None = None,
    sitemaps: Iterable[str] = (),
    crawl: Iterable[str] = (),
    max_pages: int = MAX_PAGES,
    fetching: Fetching | None = None,
    **keywords: Unpack[Keywords],
) -> tuple[Inputs, Options]:
    """What to read and how, from the arguments of `read`."""
    sites = Sites(sitemaps=_listed(sitemaps), crawl=_listed(crawl), max_pages=max_pages)
    base, options = with_base(base, checked_options(**keywords))
    return Inputs([os.fspath(each) for each in inputs], sites, base, fetching or Fetching()), options


def _listed(urls: Iterable[str]) -> list[str]:
    return [urls] if isinstance(urls, str) else list(urls)


def task_values(
    task: Callable[[Read], _Value], inputs: Inputs, options: Options, on_error: OnError | None
) -> Iterator[_Value]:
    """The task's result for each page of the inputs, worked out in this process."""
    with closing(sources_in(inputs, options)) as found:  # or an error that the caller keeps would keep a crawl going
        yield from values_of(Work(options, task).over(found, Workers()), on_error)


def values_of(outcomes: Iterable[Outcome[_Value]], on_error: OnError | None) -> Iterator[_Value]:
    """The value for each page that was read. A note becomes a warning, and a failure goes to `on_error` or raises."""
    for outcome in outcomes:
        if isinstance(outcome, Done):
            yield outcome.value
        elif isinstance(outcome, Note):
            warnings.warn(outcome.text, stacklevel=2)
        elif isinstance(outcome, Failure):
            if on_error is None:
                raise outcome.as_error() from outcome.error
            on_error(outcome.name, outcome.error)
