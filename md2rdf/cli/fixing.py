"""`validate --fix` and `--diff`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from md2rdf.cli.run import Run
from md2rdf.cli.terminal import is_terminal, opened_binary_output
from md2rdf.core.atomic import replacing
from md2rdf.core.errors import Error, OutputError, UsageError, cause
from md2rdf.core.findings import Finding, counted, printable
from md2rdf.fixes.mending import mended
from md2rdf.fixes.patches import patch
from md2rdf.running.work import Done
from md2rdf.sources.files import is_remote, is_warc
from md2rdf.sources.source import Failure, Found, Read, Source
from md2rdf.validation.validator import Validator

_Value = TypeVar("_Value")
Wanted = Callable[[Read, Finding], bool]


class _Change(NamedTuple):
    before: bytes
    after: bytes
    fixes: int


class _Outcome(NamedTuple, Generic[_Value]):
    change: _Change | None
    value: _Value


def results_after_fixing(
    run: Run, task: Callable[[Read], _Value], validator: Validator, is_wanted: Wanted
) -> Iterator[Done[_Value] | Failure]:
    """Like `Run.results`, but each file is first mended in place."""
    sources = _own_files(run, "--fix", may_be_stdin=False)
    fixes = files = 0
    for result in run.results(partial(_after_mending, task, validator, is_wanted), sources):
        if isinstance(result, Failure):
            yield result
            continue
        change, value = result.value
        try:
            if change:
                _rewrite(Path(result.name), change)
                fixes, files = fixes + change.fixes, files + 1
        except Error as error:
            run.fail(result.name, error)
            yield Failure(result.name, error)
        else:
            yield Done(result.name, value)
    run.messages.note(f"Mended {counted(fixes, 'finding')} in {counted(files, 'file')}")


def results_with_patch(
    run: Run, task: Callable[[Read], _Value], validator: Validator, is_wanted: Wanted
) -> Iterator[Done[_Value] | Failure]:
    """Like `Run.results` on the pages as they are, while the output gets the patch that would mend them."""
    sources = _own_files(run, "--diff", may_be_stdin=True)
    fixes = files = 0
    with opened_binary_output(run.output) as write:
        for result in run.results(partial(_beside_mending, task, validator, is_wanted), sources):
            if isinstance(result, Failure):
                yield result
                continue
            change, value = result.value
            if change:
                text = patch(result.name, change.before, change.after)
                write(_inert(text) if is_terminal(run.output) else text)
                fixes, files = fixes + change.fixes, files + 1
            yield Done(result.name, value)
    run.messages.note(f"--fix would mend {counted(fixes, 'finding')} in {counted(files, 'file')}")


def _own_files(run: Run, flag: str, *, may_be_stdin: bool) -> Iterable[Found]:
    inputs = run.inputs
    if (
        inputs.sites
        or inputs.fetching.render != "never"
        or any(is_remote(name) or is_warc(name) for name in inputs.names)
    ):
        raise UsageError(f"{flag} mends files of your own, not URLs, archives or rendered pages")
    if "-" in inputs.names and not may_be_stdin:
        raise UsageError(f"{flag} rewrites files, so it cannot take standard input; --diff can")
    refusal = OutputError(f"{flag} mends plain files, and this page is compressed or in an archive")
    return (
        Failure(each.name, refusal) if isinstance(each, Source) and not each.is_plain_file else each
        for each in run.sources()
    )


def _mending(read: Read, validator: Validator, is_wanted: Wanted) -> tuple[_Change | None, Read]:
    page, record, fixes = mended(read.source.html, read.record, validator, partial(is_wanted, read))
    return _Change(read.source.html, page, fixes) if fixes else None, Read(replace(read.source, html=page), record)


def _after_mending(
    task: Callable[[Read], _Value], validator: Validator, is_wanted: Wanted, read: Read
) -> _Outcome[_Value]:
    change, again = _mending(read, validator, is_wanted)
    return _Outcome(change, task(again))


def _beside_mending(
    task: Callable[[Read], _Value], validator: Validator, is_wanted: Wanted, read: Read
) -> _Outcome[_Value]:
    return _Outcome(_mending(read, validator, is_wanted)[0], task(read))


def _rewrite(path: Path, change: _Change) -> None:
    try:
        now = path.read_bytes()
    except OSError as error:
        raise OutputError(cause(error)) from error
    if now == change.after:  # it was named twice, or through a link
        return
    if now != change.before:
        raise OutputError("it changed while it was being mended, and is left as it is")
    with replacing(path) as file:
        file.write(change.after)


def _inert(text: bytes) -> bytes:
    lines = text.decode(errors="replace").replace("\r\n", "\n").split("\n")
    return "\n".join("\t".join(map(printable, line.split("\t"))) for line in lines).encode()
