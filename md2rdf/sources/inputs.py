"""From what the user names (files, folders, URLs, sitemaps) to pages. One bad input never stops the others."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Unpack

from md2rdf.core.errors import Error, LimitError, MarkupError, SourceError, UsageError
from md2rdf.core.options import Keywords, Options, StrPath, checked_options
from md2rdf.pages.page import Page, checked_base
from md2rdf.sources.fetching.settings import Fetching
from md2rdf.sources.files import files_in, is_warc, read_file
from md2rdf.sources.source import Failure, Read, Skipped, Source

if TYPE_CHECKING:
    from md2rdf.sources.web import Web


def read(
    *inputs: StrPath,
    base: str | None = None,
    sitemaps: Iterable[str] = (),
    fetching: Fetching | None = None,
    on_error: Callable[[str, Error], object] | None = None,
    **keywords: Unpack[Keywords],
) -> Iterator[Page]:
    """The pages in files, folders, WARC archives, URLs and sitemaps. It takes the keywords of `extract`.

    An input that fails raises its error, unless `on_error` is there to be told its name and the error.
    """
    names, listed = [os.fspath(each) for each in inputs], [sitemaps] if isinstance(sitemaps, str) else list(sitemaps)
    options, base = checked_options(**keywords), checked_base_for(base, names, listed)

    def pages() -> Iterator[Page]:
        for result in read_inputs(names, listed, base, options, fetching or Fetching()):
            if isinstance(result, Read):
                yield result.page
            elif isinstance(result, Failure):
                if on_error is None:
                    raise result.as_error() from result.error
                on_error(result.name, result.error)

    return pages()


def checked_base_for(base: str | None, inputs: Sequence[str], sitemaps: Sequence[str] = ()) -> str | None:
    if base and (len(inputs) != 1 or sitemaps or is_warc(inputs[0])):
        raise UsageError("a base goes with one page or one folder; several inputs and WARC records have their own URLs")
    return checked_base(base)


def is_web_page(name: str) -> bool:
    return name.lower().startswith(("http://", "https://")) and not is_warc(name)


def read_inputs(
    inputs: Iterable[str],
    sitemaps: Iterable[str],
    base: str | None,
    options: Options,
    fetching: Fetching,
    urls: Sequence[str] = (),
) -> Iterator[Read | Failure | Skipped]:
    """`urls` are fetched whatever they look like: a list of URLs never names a file."""
    with ExitStack() as stack:

        @cache
        def web() -> "Web":
            from md2rdf.sources.web import Web

            return Web(fetching, options, stack)

        def page(source: Source) -> Read | Failure:
            try:
                renders = fetching.render != "never" or fetching.screenshot
                return web().page(source) if renders else Read(source, source.page(options))
            except (SourceError, LimitError, MarkupError) as error:
                return Failure(source.name, error)

        for are_urls, names in groupby(inputs, is_web_page):
            if are_urls:
                yield from web().read_urls(names, base)
                continue
            for file in (file for name in names for file in files_in(name, base)):
                for each in [file] if isinstance(file, Failure) else read_file(file, options.limits):
                    yield page(each) if isinstance(each, Source) else each
        if urls:
            yield from web().read_urls(urls, base)
        for sitemap in sitemaps:
            yield from web().read_sitemap(sitemap)
