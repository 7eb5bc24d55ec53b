"""One command's pass over its inputs: it runs a task on each page, prints failures and notes, and exits."""

import gc
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NoReturn, TypeVar

import click

from md2rdf.cli.terminal import FAILED, Messages, opened_output
from md2rdf.core.errors import Error, UsageError
from md2rdf.core.findings import in_page_order, with_hint
from md2rdf.core.options import Options, StrPath
from md2rdf.core.rules.page import MERGED, NO_CANONICAL_URL, NO_DATA
from md2rdf.running.runner import Done, Outcome, Work, Workers
from md2rdf.sources.fetching.settings import files_written
from md2rdf.sources.inputs import Inputs, folder_suffixes, sources_in
from md2rdf.sources.overwriting import refuse_to_replace
from md2rdf.sources.source import Failure, Found, Note, Read, Skipped, Source

_Value = TypeVar("_Value")

_MOST_SHOWN = 5
_WORTH_A_NOTE = (NO_DATA.code, MERGED.code, NO_CANONICAL_URL.code)


class Run:
    def __init__(
        self, inputs: Inputs, options: Options, workers: Workers, output: str | None, messages: Messages
    ) -> None:
        self.inputs = inputs
        self.options = options
        self.workers = workers
        self.output = output
        self.messages = messages
        self.pages_read = 0
        self.failures = 0

    @property
    def has_only_failures(self) -> bool:
        """Whether every input failed. The file that -o names then stays as it was."""
        return self.failures > 0 and not self.pages_read

    @property
    def page_notes(self) -> Callable[[Read], list[str]] | None:
        """The function that gives a page's notes, unless they would not be printed."""
        return None if self.messages.quiet else _reading_notes

    def require_inputs(self) -> None:
        if self.inputs.is_empty:
            raise click.UsageError("name an input: a file, a folder, a URL, - for standard input, or a whole site")

    def require_inputs_or_store(self, store: str | None) -> None:
        if bool(store) != self.inputs.is_empty:
            raise UsageError("name either inputs or a --store; md2rdf load adds pages to a store")

    def refuse_to_replace_any_of(self, files: Sequence[StrPath]) -> None:
        """Refuses the run if -o, --log, --keep-html or --screenshot names one of these files, or a folder's page."""
        for output in (self.output, *files_written(self.inputs.fetching)):
            refuse_to_replace(output, files, folder_suffixes(self.options))

    def sources(self, *, for_store: bool = False) -> Iterator[Found]:
        return sources_in(self.inputs, self.options, for_store=for_store)

    def results(
        self, task: Callable[[Read], _Value], sources: Iterable[Found] | None = None
    ) -> Iterator[Done[_Value] | Failure]:
        """The task's result for each page, in order. Failures are printed and counted here, and also passed on."""
        gc.freeze()  # all that the command has loaded so far stays, so the cycle collector need not look at it
        work = Work(self.options, task)
        return self.reported(work.over(self.sources() if sources is None else sources, self.workers))

    def reported(self, results: Iterable[Outcome[_Value]]) -> Iterator[Done[_Value] | Failure]:
        """Prints progress, notes and failures, and passes on the pages' results and the failures."""
        skipped: Counter[str] = Counter()
        with self.messages:
            for result in results:
                if isinstance(result, Skipped):
                    if result.reason:
                        skipped[result.reason] += 1
                elif isinstance(result, Note):
                    self.messages.note(result.text)
                elif isinstance(result, Failure):
                    self.fail(result.name, result.error)
                    yield result
                elif isinstance(result, Done):
                    self.pages_read += 1
                    yield result
                    self.messages.progress(self.pages_read)
        if skipped:
            self.messages.note("WARC records skipped: " + ", ".join(f"{n:,} {reason}" for reason, n in skipped.items()))

    def report_all(self, results: Iterable[Outcome[None]]) -> None:
        """`reported` for work that has no values to pass on."""
        for _ in self.reported(results):
            pass

    def values(
        self, task: Callable[[Read], _Value], sources: Iterable[Found] | None = None, *, lists_things: bool = False
    ) -> Iterator[_Value]:
        """The task's result for each page that could be read. It prints notes on what reading dropped or repaired.

        With `lists_things`, a page for which the task finds any gets no `no-data` note, as Open Graph may give them.
        """
        for result in self.results(partial(_with_notes, task, self.messages.quiet, lists_things), sources):
            if not isinstance(result, Failure):
                value, notes = result.value
                for note in notes:
                    self.messages.note(note)
                yield value

    def note(self, text: str) -> None:
        """Prints a note on the whole run. A note on a page starts with the page's name instead."""
        self.messages.note(f"md2rdf: {text}")

    def fail(self, name: str, error: Error) -> None:
        self.failures += 1
        self.messages.failure(f"md2rdf: {name}: {error}")

    def write(self, parts: Iterator[str], head: str = "", between: str = "", tail: str = "") -> None:
        """Write one document from a part for each page. A page with an empty part gets no separator."""

        def document(parts: Iterable[str]) -> Iterator[str]:
            yield head
            for number, part in enumerate(filter(None, parts)):
                yield between + part if number else part
            yield tail

        self.write_document(parts, document)

    def write_document(self, parts: Iterator[_Value], document: Callable[[Iterable[_Value]], Iterable[str]]) -> None:
        """Write the pieces that `document` makes of the parts. Where every input fails, -o's file stays as it was."""
        first = next(parts, None)
        if first is None and self.failures:
            return
        with opened_output(self.output) as write:
            for text in document(parts if first is None else chain([first], parts)):
                write(text)

    def exit(self, status: int = 0) -> NoReturn:
        sys.exit(FAILED if self.failures else status)


def peek_for_one_page(sources: Iterator[Found]) -> tuple[bool, Iterator[Found]]:
    """Whether there is exactly one page, and all the sources again."""
    ahead: list[Found] = []
    pages = 0
    for each in sources:
        ahead.append(each)
        pages += 1 if isinstance(each, Source) else 0
        if pages == 2:
            break
    return pages == 1, chain(ahead, sources)


def _with_notes(
    task: Callable[[Read], _Value], quiet: bool, lists_things: bool, read: Read
) -> tuple[_Value, list[str]]:
    value = task(read)
    return value, [] if quiet else _reading_notes(read, has_data=lists_things and bool(value))


def _reading_notes(read: Read, *, has_data: bool = False) -> list[str]:
    """What reading a page dropped or repaired."""
    name = f"{read.source.name} (rendered)" if read.source.rendered else read.source.name
    diagnostics = [
        each for each in read.record.diagnostics if each.rule.severity != "info" or each.rule.code in _WORTH_A_NOTE
    ]
    if has_data:
        diagnostics = [each for each in diagnostics if each.rule.code != NO_DATA.code]
    notes, problems = [], 0
    for finding in in_page_order([diagnostic.finding() for diagnostic in diagnostics]):
        if finding.severity != "info":
            problems += 1
        if finding.severity == "info" or problems <= _MOST_SHOWN:
            place = f":{finding.line}:{finding.column}" if finding.line else ""
            notes.append(
                f"{name}{place}: {finding.severity}[{finding.code}]: {with_hint(finding.message, finding.hint)}"
            )
    if problems > _MOST_SHOWN:
        notes.append(f"{name}: and {problems - _MOST_SHOWN} more; md2rdf validate lists them all")
    return notes
