"""An output never replaces an input."""

import os
import stat
import sys
from collections.abc import Iterable
from pathlib import Path

from md2rdf.core.errors import UsageError
from md2rdf.core.options import StrPath
from md2rdf.sources.files import JSON_LD_SUFFIX, is_input_in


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
    if ".html" in suffixes:  # among pages, a JSON-LD file that is named as the output is taken for the last run's
        suffixes = tuple(suffix for suffix in suffixes if suffix != JSON_LD_SUFFIX)
    return any(is_input_in(top, way, suffixes) for way in ways for top in way.parents if Path(name).samefile(top))
