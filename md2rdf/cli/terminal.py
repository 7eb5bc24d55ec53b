"""Standard output, standard error, and files named by -o."""

import codecs
import os
import stat
import sys
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NoReturn, Protocol, Self

from md2rdf.core.atomic import replacing
from md2rdf.core.credentials import text_without_credentials
from md2rdf.core.errors import OutputError, UsageError, cause
from md2rdf.core.wording import printable

if TYPE_CHECKING:
    from rich.progress import Progress

FAILED = 2  # the exit status for wrong usage, or an input that could not be read
_SECONDS_BEFORE_PROGRESS = 1.0  # quicker work shows no progress and never imports rich
_BINARY_SUFFIXES = frozenset(
    """.7z .arrow .avro .br .bz2 .db .doc .docx .duckdb .feather .hdt .jpeg .jpg .ods .orc .parquet .pdf .png .sqlite
    .tar .tgz .wacz .xls .xlsm .xlsx .xz .zip .zst""".split()
)
_WELL_KNOWN_SUFFIXES = _BINARY_SUFFIXES | frozenset(
    """.csv .htm .html .json .jsonl .jsonld .md .n3 .ndjson .nq .nt .owl .rdf .sarif .srj .srx .svg .toml .trig .trix
    .tsv .ttl .turtle .warc .xhtml .xml .yaml .yml""".split()
)


def is_terminal(output: str | None) -> bool:
    return output in (None, "-") and sys.stdout.isatty()


def wants_colour(output: str | None) -> bool:
    return is_terminal(output) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def exit_after_broken_pipe(status: int) -> NoReturn:
    """Standard output goes to the null device first, or Python would print an error when it flushes on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


class HasSuffixes(Protocol):
    @property
    def suffixes(self) -> tuple[str, ...]: ...


def chosen_format(named: str | None, output: str | None, formats: Mapping[str, HasSuffixes]) -> str | None:
    """The format that the user named, else the suffix's. Text may go under any text suffix, but not a binary one."""
    if named is None:
        by_suffix = {suffix: name for name, format in reversed(list(formats.items())) for suffix in format.suffixes}
        return by_suffix.get(check_suffix(output, by_suffix))
    suffix = _suffix_of(output)
    if suffix in _BINARY_SUFFIXES and suffix not in formats[named].suffixes:
        raise UsageError(f"cannot write a {suffix} file as {named}")
    return named


def check_suffix(output: str | None, writable: Collection[str]) -> str:
    """The output's suffix. A well-known one that the command cannot write is refused, since the name would mislead."""
    suffix = _suffix_of(output)
    if suffix in _WELL_KNOWN_SUFFIXES and suffix not in writable:
        choice = f"; it writes {', '.join(sorted(writable))}" if writable else ""
        raise UsageError(f"this command cannot write a {suffix} file{choice}")
    return suffix


def _suffix_of(output: str | None) -> str:
    return Path((output or "").lower().removesuffix(".gz")).suffix


@contextmanager
def opened_output(output: str | None, *, for_spreadsheet: bool = False) -> Iterator[Callable[[str], None]]:
    """Gives a function that writes text to -o or standard output. It is always UTF-8, whatever the locale."""
    with opened_binary_output(output, for_spreadsheet=for_spreadsheet) as write:
        yield lambda text: write(text.encode(errors="backslashreplace"))


@contextmanager
def opened_binary_output(output: str | None, *, for_spreadsheet: bool = False) -> Iterator[Callable[[bytes], None]]:
    """Gives a function that writes bytes to -o or standard output. A name that ends in .gz is gzipped.

    `for_spreadsheet` starts a file with a byte-order mark, without which Excel on Windows does not read CSV as UTF-8.
    Standard output, a pipe and a device get none, since a program reads those.
    """
    has_mark = for_spreadsheet and _is_regular_file(output)

    def writer(file: BinaryIO) -> Callable[[bytes], None]:
        def write(whole: bytes) -> None:
            data = memoryview(whole)
            while data:  # an unbuffered stream may take only a part
                data = data[file.write(data) :]
            if is_terminal(output):
                file.flush()

        if has_mark:
            write(codecs.BOM_UTF8)
        return write

    if output is None or output == "-":
        try:
            yield writer(sys.stdout.buffer)
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            raise
        except OSError as error:
            raise OutputError(f"cannot write the output: {cause(error)}") from error
        return
    with replacing(Path(output)) as file:
        if output.lower().endswith(".gz"):
            import gzip

            with gzip.GzipFile("", "wb", 6, file, 0) as zipped:
                yield writer(zipped)  # type: ignore[arg-type]
        else:
            yield writer(file)


def _is_regular_file(output: str | None) -> bool:
    """True also for a name that does not exist yet, since it will be a regular file."""
    if output is None or output == "-":
        return False
    with suppress(OSError):
        return stat.S_ISREG(Path(output).stat().st_mode)
    return True


class Messages:
    """Standard error: one line a message, and on a terminal the progress of long work."""

    def __init__(self, *, quiet: bool, may_show_progress: bool = True) -> None:
        self.quiet = quiet
        self._shows_progress = may_show_progress and not quiet and sys.stderr.isatty()
        self._started = time.monotonic()
        self._progress: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._progress:
            self._progress.stop()
            self._progress = None

    def note(self, text: str) -> None:
        if not self.quiet:
            self.failure(text)

    def failure(self, text: str) -> None:
        text = text_without_credentials(text)
        if self._progress:
            self._progress.console.print(printable(text), markup=False, highlight=False, emoji=False, soft_wrap=True)
        else:
            sys.stderr.write(printable(text) + "\n")

    def progress(self, pages: int, done: int | None = None, total: int | None = None) -> None:
        """Updates the progress line. With a `total`, it shows at once, with a bar and the time left."""
        elapsed = time.monotonic() - self._started
        if not self._shows_progress or (elapsed < _SECONDS_BEFORE_PROGRESS and not total):
            return
        if not self._progress:
            from rich import console, progress

            bar = [progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()] if total else []
            columns = [progress.SpinnerColumn(), progress.TextColumn("{task.description}"), *bar]
            self._progress = progress.Progress(
                *columns,
                console=console.Console(stderr=True),
                transient=True,
                redirect_stdout=False,
                speed_estimate_period=3600,
            )
            self._progress.add_task("", total=total)
            self._progress.start()
        description = f"{pages:,} pages, {pages / elapsed:,.1f} a second"
        self._progress.update(self._progress.task_ids[0], description=description, completed=done)
