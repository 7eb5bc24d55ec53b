"""Pages in files, folders and standard input, and remote archives."""

import gzip
import os
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple
from urllib.parse import quote

from md2rdf.core import iris
from md2rdf.core.credentials import without_credentials
from md2rdf.core.encodings import decoded
from md2rdf.core.errors import Error, SourceError, cause
from md2rdf.core.input_formats import DATA_FORMATS, INPUT_FORMATS, PAGE_FORMATS, format_of_path
from md2rdf.core.limits import Limits, check_input
from md2rdf.core.options import StrPath
from md2rdf.html.local_files import Address, LocalFile
from md2rdf.sources.fetching.settings import Fetching
from md2rdf.sources.signatures import (
    ARCHIVE_SUFFIXES,
    HTML_START_SIZE,
    has_suffix,
    is_archive,
    is_gzip,
    is_local_file,
    is_local_folder,
    is_remote,
    is_resource_fork,
    may_be_named_from_a_url,
    starts_an_archive,
    starts_as_html,
)
from md2rdf.sources.source import Failure, Found, Source
from md2rdf.sources.streams import decompressed, joined, open_file

if TYPE_CHECKING:
    from md2rdf.sources.warc_ranges import ByteRange

PAGE_SUFFIXES = (*(suffix for name in PAGE_FORMATS for suffix in INPUT_FORMATS[name].suffixes), *ARCHIVE_SUFFIXES)
JSON_LD_SUFFIX = ".jsonld"
"""The one kind of data file that a folder gives unasked. Most `.json` files are something else."""
_STDOUT, _STDERR = 1, 2
_SAFE_IN_A_QUERY = "?/%!$&'()*+,;=:@"


class File(NamedTuple):
    path: str
    """A local path, `-` for standard input, a URL, or an address that fsspec opens."""
    base: str | None = None
    typed_path: str | None = None
    """Where `path` was made absolute, what the user typed."""

    @property
    def name(self) -> str:
        """What messages, reports and stored records call it."""
        return self.typed_path or self.location

    @property
    def location(self) -> str:
        """Its path without any credentials."""
        if is_remote(self.path):
            return without_credentials(self.path)
        return "<stdin>" if self.path == "-" else self.path

    @property
    def address(self) -> Address:
        if self.base or self.path == "-":
            return self.base
        if is_remote(self.path):
            return iris.absolute(without_credentials(self.path))
        return LocalFile.at(self.path, self.typed_path)

    def source(self, content: bytes) -> Source:
        address = self.address
        if isinstance(address, LocalFile):
            return Source(self.name, content, None, file=address)
        return Source(self.name, content, address)


def files_in(
    path: str, base: str | None, suffixes: tuple[str, ...] = PAGE_SUFFIXES, output: str | None = None
) -> Iterator[File | Failure]:
    """The file itself, or a folder's files at any depth in a fixed order. A folder never gives the run's outputs."""
    if not is_local_folder(path):
        yield File(path, base)
        return
    own_outputs = {_identity(each) for each in (output, _STDOUT, _STDERR) if each} - {None}
    problems: list[OSError] = []
    found = False
    other_formats: Counter[str | None] = Counter()
    for folder, subfolders, names in os.walk(path, onerror=problems.append):
        subfolders.sort()
        if not found:
            other_formats.update(format_of_path(name) for name in names if not has_suffix(name, suffixes))
        for file in (Path(folder, name) for name in sorted(names)):
            if not is_input_in(Path(path), file, suffixes) or _identity(file) in own_outputs:
                continue
            found = True
            if _is_special(file):
                yield Failure(str(file), SourceError("not a regular file; a pipe is read only where it is named"))
            else:
                yield File(str(file), base and _url_of(file.relative_to(path), base, suffixes))
    yield from (Failure(str(problem.filename), SourceError(cause(problem)), True) for problem in problems)
    if not found and not problems:
        yield Failure(path, SourceError(_why_nothing_to_read(suffixes, other_formats)))


def is_input_in(folder: Path, file: Path, suffixes: tuple[str, ...]) -> bool:
    """By its suffix or, where pages are wanted and its name says nothing, by how it starts."""
    if has_suffix(file.name, suffixes):
        return not is_resource_fork(file.name)
    if ".html" not in suffixes or not may_be_named_from_a_url(file.name.removesuffix(".gz")):
        return False
    if any(part.startswith(".") for part in file.relative_to(folder).parts):  # such as .git, with thousands of files
        return False
    if not is_local_file(file):
        return False
    try:
        with file.open("rb") as opened:
            return starts_as_html(decompressed(opened).read(HTML_START_SIZE))
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False
    except OSError:  # it may be a page, and reading it will report the error
        return True


def _identity(file: StrPath | int) -> tuple[int, int] | None:
    """The same for every path to one file, and for its descriptor."""
    try:
        status = os.stat(file)  # noqa: PTH116 (it takes a descriptor too)
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if status.st_ino else None


def _url_of(relative: Path, base: str, suffixes: tuple[str, ...]) -> str:
    """In `item?id=2`, as wget names a page, the query is the URL's own."""
    path, query = relative.as_posix(), ""
    if "?" in relative.name and not has_suffix(relative.name, suffixes):
        query = relative.name[relative.name.index("?") :]
    path, query = quote(os.fsencode(path.removesuffix(query))), quote(os.fsencode(query), safe=_SAFE_IN_A_QUERY)
    return f"{base.rstrip('/')}/{path}{iris.escape(query)}"


def _why_nothing_to_read(suffixes: tuple[str, ...], other_formats: Counter[str | None]) -> str:
    data_format = next((name for name, _ in other_formats.most_common() if name in DATA_FORMATS), None)
    if data_format and set(PAGE_SUFFIXES) <= set(suffixes):
        return f"this folder has data files and no page; to read those, give --from {data_format}"
    reason = f"this folder has no file that ends in {', '.join(suffixes)} (or those and .gz)"
    return f"{reason}; it has some for --from {data_format}" if data_format else reason


def _is_special(file: Path) -> bool:
    """A pipe or a device, which could keep a reader waiting for ever."""
    return not is_local_file(file) and os.path.exists(file)  # noqa: PTH110 (Path.exists can raise)


def read_file(
    file: File, limits: Limits, fetching: Fetching | None = None, byte_range: "ByteRange | None" = None
) -> Iterator[Found]:
    """`byte_range` is for a local WARC file."""
    try:
        with open_file(file.path, fetching) as opened:
            start = opened.read(1024)
            if is_archive(file.path) or starts_an_archive(start):
                from md2rdf.sources.archives import read_archive
                from md2rdf.sources.warc_ranges import read_range

                stream = read_range(opened, byte_range) if byte_range else joined(start, opened)
                yield from read_archive(stream, file.path, file.name, limits, fetching)
                return
            html = _read_within_limit(decompressed(joined(start, opened)), limits)
    except Error as error:
        yield Failure(file.name, error, isinstance(error, SourceError))
    except (OSError, EOFError, zlib.error) as error:
        yield Failure(file.name, SourceError(cause(error)), isinstance(error, OSError) and error.errno is not None)
    else:
        # In a name such as get?file=a.json, the suffix is only the end of a query.
        format = None if "?" in Path(file.path).name and starts_as_html(start) else format_of_path(file.path)
        yield replace(file.source(html), is_plain_file=not is_gzip(start), format=format)


def read_text(path: str) -> str:
    """A user's own small file, perhaps gzipped: UTF-8, or what its byte-order mark says."""
    try:
        with open_file(path) as opened:
            return decoded(decompressed(opened).read(), "utf-8", "strict")
    except (OSError, EOFError, zlib.error, SourceError, UnicodeError) as error:
        raise SourceError(f"cannot read {File(path).name}: {cause(error)}") from error


def _read_within_limit(stream: IO[bytes], limits: Limits) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(1 << 20):
        size += len(chunk)
        check_input(size, limits)
        chunks.append(chunk)
    return b"".join(chunks)
