"""Cuts the inputs into units of work, each with a name that is the same in every run."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from md2rdf.core.errors import UsageError
from md2rdf.sources.files import File, files_in, is_remote, is_warc
from md2rdf.sources.inputs import is_web_page
from md2rdf.sources.source import Failure

_PAGES_PER_UNIT = 100


@dataclass(frozen=True)
class Unit:
    """One WARC file, or a run of page files."""

    files: tuple[File, ...]

    @property
    def name(self) -> str:
        return "part-" + sha256(repr([tuple(file) for file in self.files]).encode()).hexdigest()[:20]

    def stamp(self) -> str:
        """Changes when one of its local files does."""
        return sha256(repr([_stamp(file.path) for file in self.files]).encode()).hexdigest()[:20]


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = None if is_remote(path) else Path(path).stat()
    except OSError:
        return None
    return status and (status.st_size, status.st_mtime_ns)


def plan(inputs: Iterable[str], base: str | None) -> tuple[list[Unit], list[Failure]]:
    archives: list[Unit] = []
    pages: list[File] = []
    failures: list[Failure] = []
    seen = set()
    for name in inputs:
        if name == "-" or is_web_page(name):
            raise UsageError(
                f"batch reads files, folders and WARC archives, not {name}; "
                "fetch pages first with md2rdf convert --keep-html FILE.warc.gz"
            )
        for file in files_in(name if is_remote(name) else os.path.abspath(name), base):  # noqa: PTH100 (keeps links)
            if isinstance(file, Failure):
                failures.append(file)
            elif file.path not in seen:
                seen.add(file.path)
                if is_warc(file.path):
                    archives.append(Unit((file,)))
                else:
                    pages.append(file)
    pages.sort(key=lambda file: file.path)
    runs = [Unit(tuple(pages[start : start + _PAGES_PER_UNIT])) for start in range(0, len(pages), _PAGES_PER_UNIT)]
    return archives + runs, failures
