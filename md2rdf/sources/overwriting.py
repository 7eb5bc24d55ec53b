"""An output never replaces an input."""

import os
import re
import stat
import sys
from collections.abc import Iterable
from pathlib import Path

from md2rdf.core.errors import SourceError, UsageError
from md2rdf.core.options import StrPath
from md2rdf.sources.files import JSON_LD_SUFFIX, is_input_in, read_text
from md2rdf.sources.signatures import has_suffix, is_local_file

# Release 0.1 wrote an array whose members are not indented. Since then, the context has a prefix that is our own.
_START_FOR_SEVERAL_PAGES = re.compile(
    r'\[\n\{\n  "@context": \{|\{\n  "@context": \{\n(?:    ".*\n)*?    "schema_http": '
)


def refuse_to_replace(output: StrPath | None, inputs: Iterable[StrPath], suffixes: tuple[str, ...] = ()) -> None:
    """A folder among `inputs` stands for its files with these suffixes, and - for standard input."""
    if not output or not is_local_file(output):
        return
    for name in inputs:
        try:
            is_input = _holds(name, Path(output), suffixes)
        except (OSError, ValueError):  # a URL, or a file that reading will report
            continue
        if is_input:
            what = f"one of the pages in {name}" if Path(name).is_dir() else "an input"
            raise UsageError(f"will not write {output}: it is {what}; choose another name, or remove the file first")


def _holds(name: StrPath, output: Path, suffixes: tuple[str, ...]) -> bool:
    status = os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).stat()
    if not stat.S_ISDIR(status.st_mode):
        return os.path.samestat(status, output.stat())
    paths = (output.resolve(), output.parent.resolve() / output.name)  # it may be a link in the folder, or into it
    if not any(is_input_in(top, path, suffixes) for path in paths for top in path.parents if Path(name).samefile(top)):
        return False
    return not (".html" in suffixes and has_suffix(output.name, (JSON_LD_SUFFIX,)) and _is_earlier_output(output))


def _is_earlier_output(file: Path) -> bool:
    """Whether a JSON-LD file starts as only `convert` writes it. The form for one page may be anyone's."""
    try:
        text = read_text(str(file))
    except SourceError:
        return False
    return not text or _START_FOR_SEVERAL_PAGES.match(text) is not None
