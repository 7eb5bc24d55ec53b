"""`validate --fix` and `--diff`."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from md2rdf.audit.checks import Checks
from md2rdf.audit.fixing import FileChange, FixOutcome, after_fixing, rewrite, without_fixing
from md2rdf.cli.run import Run
from md2rdf.cli.terminal import is_terminal, opened_binary_output
from md2rdf.core.errors import OutputError, UsageError
from md2rdf.core.templates import is_template_name
from md2rdf.core.wording import counted, printable
from md2rdf.fixes.patches import patch, patched_path
from md2rdf.running.runner import Done
from md2rdf.sources.fetching.settings import may_render
from md2rdf.sources.signatures import is_archive, is_remote
from md2rdf.sources.source import Failure, Found, Read, Source

_Value = TypeVar("_Value")


def check_fixable(run: Run, *, in_place: bool) -> None:
    inputs, flag = run.inputs, "--fix" if in_place else "--diff"
    if inputs.sites or may_render(inputs.fetching) or any(is_remote(name) or is_archive(name) for name in inputs.names):
        raise UsageError(f"{flag} fixes files of your own, not URLs, archives or rendered pages")
    if in_place and "-" in inputs.names:
        raise UsageError("--fix rewrites files, so it cannot take standard input; --diff can")


def results_after_fixing(
    run: Run, task: Callable[[Read], _Value], checks: Checks, sources: Iterable[Found]
) -> Iterator[Done[_Value] | Failure]:
    """Like `Run.results`, but each file is first fixed in place."""
    fixing = partial(after_fixing, task, checks)
    return _results(run, fixing, sources, lambda name, change: rewrite(Path(name), change), "Fixed")


def results_with_patch(
    run: Run, task: Callable[[Read], _Value], checks: Checks, sources: Iterable[Found]
) -> Iterator[Done[_Value] | Failure]:
    """Like `Run.results` on the pages as they are, while the output gets the patch that would fix them."""
    patched: set[Path] = set()
    with opened_binary_output(run.output) as write:

        def write_patch(name: str, change: FileChange) -> bool:
            if (path := Path(name).resolve()) in patched:  # named twice, or through a link
                return False
            patched.add(path)
            text = patch(patched_path(name), change.before, change.after)
            write(_printable_patch(text) if is_terminal(run.output) else text)
            return True

        yield from _results(run, partial(without_fixing, task, checks), sources, write_patch, "--fix would fix")


def _results(
    run: Run,
    fixing: Callable[[Read], FixOutcome[_Value]],
    sources: Iterable[Found],
    apply: Callable[[str, FileChange], bool],
    verb: str,
) -> Iterator[Done[_Value] | Failure]:
    fixes = files = 0
    for result in run.results(fixing, map(_if_plain_file, sources)):
        if isinstance(result, Failure):
            yield result
            continue
        change, value = result.value
        if is_template_name(result.name):
            run.messages.note(f"{printable(result.name)} is a template, and is left as it is")
        try:
            if change and apply(result.name, change):
                fixes, files = fixes + change.fixes, files + 1
        except OutputError as error:
            run.fail(result.name, error)
            yield Failure(result.name, error)
        else:
            yield Done(result.name, value)
    run.messages.note(f"{verb} {counted(fixes, 'finding')} in {counted(files, 'file')}")


def _if_plain_file(found: Found) -> Found:
    if isinstance(found, Source) and not found.is_plain_file:
        return Failure(found.name, OutputError("only a plain file can be fixed, and this is compressed or archived"))
    return found


def _printable_patch(text: bytes) -> bytes:
    """The patch for a terminal, with the characters that it would obey written as escapes."""
    lines = text.decode(errors="replace").replace("\r\n", "\n").split("\n")
    return "\n".join("\t".join(map(printable, line.split("\t"))) for line in lines).encode()
