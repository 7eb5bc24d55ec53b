"""An output never replaces an input."""

import os
import stat
import sys
from collections.abc import Iterable
from pathlib import Path

from md2rdf.core.errors import UsageError
from md2rdf.core.options import StrPath
from md2rdf.sources.files import has_suffix


def refuse_to_replace(output: StrPath | None, inputs: Iterable[StrPath], suffixes: tuple[str, ...] = ()) -> None:
    """A folder among `inputs` stands for its files with these suffixes, and - for standard input."""
    if not output or output == "-" or not os.path.isfile(output):  # noqa: PTH113 (Path.is_file can raise)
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
    ways = (output.resolve(), output.parent.resolve() / output.name)  # it may be a link in the folder, or into it
    return any(has_suffix(way.name, suffixes) and any(map(Path(name).samefile, way.parents)) for way in ways)
