"""One command's pass over its inputs."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import click

from md2rdf.cli.options import fetching_from, reading_from
from md2rdf.cli.terminal import FAILED, Messages, is_terminal, opened_output
from md2rdf.core.errors import Error
from md2rdf.core.rules.jsonld import REMOTE_CONTEXT
from md2rdf.core.rules.page import MERGED, NO_DATA
from md2rdf.pages.page import Page
from md2rdf.sources.files import read_lines
from md2rdf.sources.inputs import checked_base_for, read_inputs
from md2rdf.sources.source import Failure, Read, Skipped

_MOST_SHOWN = 5
_WORTH_A_NOTE = (NO_DATA.code, REMOTE_CONTEXT.code, MERGED.code)


class Run:
    def __init__(self, given: dict[str, Any], *, needs_input: bool = True, streams: bool = True) -> None:
        self.inputs: Sequence[str] = given["inputs"]
        self.has_input = bool(self.inputs or given["urls"] or given["sitemap"])
        if needs_input and not self.has_input:
            raise click.UsageError("name an input: a file, a folder, a URL, - for standard input, --urls or --sitemap")
        self.options = reading_from(given)
        self._fetching = fetching_from(given)
        self._sitemaps = given["sitemap"]
        self._urls = [url for path in given["urls"] for url in read_lines(path)]
        self._base = checked_base_for(given["base"], self.inputs, [*self._sitemaps, *self._urls])
        self._output = given.get("output")
        # A bar and data that streams to the same terminal would overwrite each other.
        self.messages = Messages(quiet=given["quiet"], may_show_progress=not (streams and is_terminal(self._output)))
        self.pages_read = 0
        self.failures = 0

    def results(self) -> Iterator[Read | Failure]:
        skipped: Counter[str] = Counter()
        with self.messages:
            for result in read_inputs(
                self.inputs, self._sitemaps, self._base, self.options, self._fetching, self._urls
            ):
                if isinstance(result, Skipped):
                    skipped[result.reason] += 1
                    continue
                if isinstance(result, Failure):
                    self.fail(result.name, result.error)
                else:
                    self.pages_read += 1
                yield result
                self.messages.progress(self.pages_read)
        if skipped:
            self.messages.note("WARC records skipped: " + ", ".join(f"{n:,} {reason}" for reason, n in skipped.items()))

    def pages(self) -> Iterator[Read]:
        """The pages that could be read, with a word on what reading dropped or repaired."""
        for result in self.results():
            if isinstance(result, Read):
                self._tell_findings(result)
                yield result

    def fail(self, name: str, error: Error) -> None:
        self.failures += 1
        self.messages.failure(f"md2rdf: {name}: {error}")

    def write_parts(
        self,
        part: Callable[[Page], str],
        head: str,
        between: str,
        tail: str,
        alone: Callable[[Page], str] | None = None,
    ) -> None:
        """Write one document from a part for each page. Where every input fails, a file named by -o stays as it was."""
        pages = self.pages()
        first = list(islice(pages, 2 if alone else 1))
        if alone and len(first) == 1:
            part, head, tail = alone, "", ""
        parts = self._parts(chain(first, pages), part)
        text = next(parts, None)
        if text is None and self.failures:
            return
        with opened_output(self._output) as write:
            write(head + (text or ""))
            separator = between if text else ""
            for text in filter(None, parts):
                write(separator + text)
                separator = between
            write(tail)

    def _parts(self, pages: Iterable[Read], part: Callable[[Page], str]) -> Iterator[str]:
        for source, page in pages:
            try:
                yield part(page)
            except Error as error:
                self.fail(source.name, error)

    def exit(self, status: int = 0) -> None:
        sys.exit(FAILED if self.failures else status)

    def _tell_findings(self, read: Read) -> None:
        name = read.source.name + " (rendered)" * read.source.rendered
        shown = 0
        for finding in read.page.findings:
            shown += finding.severity != "info"
            if finding.code in _WORTH_A_NOTE or (finding.severity != "info" and shown <= _MOST_SHOWN):
                place = f":{finding.line}:{finding.column}" if finding.line else ""
                self.messages.note(f"{name}{place}: {finding.severity}[{finding.code}]: {finding.message}")
        if shown > _MOST_SHOWN:
            self.messages.note(f"{name}: and {shown - _MOST_SHOWN} more; md2rdf validate lists them all")
