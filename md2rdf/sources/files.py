"""Pages in files, folders and standard input, and remote archives."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, NamedTuple
from urllib.parse import quote

from md2rdf.core import iris
from md2rdf.core.errors import Error, SourceError, cause, missing_extra
from md2rdf.core.input_formats import format_of_path
from md2rdf.core.limits import Limits, check_input
from md2rdf.sources.source import Failure, Skipped, Source

PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml", ".warc")
GZIP_MAGIC = b"\x1f\x8b"
_REMOTE = re.compile("[A-Za-z][A-Za-z0-9+.-]+://")


class File(NamedTuple):
    path: str
    """Or `-`, or an address that fsspec opens."""
    base: str | None = None


def has_suffix(path: str, suffixes: tuple[str, ...]) -> bool:
    path = path.partition("?")[0] if is_remote(path) else path
    return path.lower().removesuffix(".gz").endswith(suffixes)


def is_warc(path: str) -> bool:
    return has_suffix(path, (".warc",))


def is_remote(path: str) -> bool:
    return _REMOTE.match(path) is not None


def files_in(path: str, base: str | None, suffixes: tuple[str, ...] = PAGE_SUFFIXES) -> Iterator[File | Failure]:
    """The file itself, or a folder's files at any depth in a fixed order."""
    if path == "-" or is_remote(path) or not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise)
        yield File(path, base)
        return
    problems: list[OSError] = []
    found = False
    for folder, subfolders, names in os.walk(path, onerror=problems.append):
        subfolders.sort()
        for file in (Path(folder, name) for name in sorted(names) if has_suffix(name, suffixes)):
            found = True
            relative = quote(os.fsencode(file.relative_to(path).as_posix()))
            yield File(str(file), base and f"{base.rstrip('/')}/{relative}")
    yield from (Failure(str(problem.filename), SourceError(cause(problem)), True) for problem in problems)
    if not found and not problems:
        yield Failure(
            path, SourceError(f"this folder has no file that ends in {', '.join(suffixes)} (or those and .gz)")
        )


def own_url(path: str) -> str | None:
    if path == "-":
        return None
    return iris.absolute(path) if is_remote(path) else Path(os.path.abspath(path)).as_uri()  # noqa: PTH100 (keeps links)


def open_file(path: str) -> AbstractContextManager[IO[bytes]]:
    if path == "-":
        return nullcontext(sys.stdin.buffer)
    if not is_remote(path):
        return Path(path).open("rb")
    try:
        import fsspec
    except ImportError as error:
        raise missing_extra("crawl", "reading a remote file") from error
    try:
        system, name = fsspec.url_to_fs(path)
        # Without blocks, HTTP is read as one stream, which any server can give.
        opened: IO[bytes] = system.open(name, "rb", **({"block_size": 0} if path.startswith("http") else {}))
    except FileNotFoundError as error:
        raise SourceError("not found, or not reachable") from error
    except Exception as error:  # each file system has exceptions of its own
        raise SourceError(cause(error)) from error
    return opened


def read_file(file: File, limits: Limits) -> Iterator[Source | Failure | Skipped]:
    name = "<stdin>" if file.path == "-" else file.path
    try:
        with open_file(file.path) as opened:
            start = opened.read(1024)
            stream = io.BufferedReader(_Resumed(start, opened))
            is_gzip = start.startswith(GZIP_MAGIC)
            if is_warc(file.path) or (_inflated_start(start) if is_gzip else start).startswith(b"WARC/"):
                from md2rdf.sources.warc import read_warc

                yield from read_warc(stream, name, limits)
                return
            html = _at_most(gzip.GzipFile(fileobj=stream) if is_gzip else stream, limits)
    except Error as error:
        yield Failure(name, error, isinstance(error, SourceError))
    except (OSError, EOFError, zlib.error) as error:
        yield Failure(name, SourceError(cause(error)), isinstance(error, OSError) and error.errno is not None)
    else:
        yield Source(
            name, html, file.base or own_url(file.path), is_plain_file=not is_gzip, format=format_of_path(file.path)
        )


def read_text(path: str) -> str:
    """A user's own small file, perhaps gzipped: UTF-8, or what its byte-order mark says."""
    import webencodings

    try:
        with open_file(path) as opened:
            data = opened.read()
        text: str = webencodings.decode(
            gzip.decompress(data) if data.startswith(GZIP_MAGIC) else data, "utf-8", "strict"
        )[0]
    except (OSError, EOFError, zlib.error, SourceError, UnicodeError) as error:
        raise SourceError(f"cannot read {path}: {cause(error)}") from error
    return text


def read_lines(path: str) -> list[str]:
    """A list of URLs or paths, one a line. Blank lines and # comments are left out."""
    return [line for line in map(str.strip, read_text(path).splitlines()) if line and not line.startswith("#")]


def _inflated_start(start: bytes) -> bytes:
    return zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(start, 8)


def _at_most(stream: io.BufferedIOBase, limits: Limits) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(1 << 20):
        size += len(chunk)
        check_input(size, limits)
        chunks.append(chunk)
    return b"".join(chunks)


class _Resumed(io.RawIOBase):
    """A stream with the bytes already taken from it put back, since a pipe cannot seek."""

    def __init__(self, start: bytes, rest: IO[bytes]) -> None:
        self._start = io.BytesIO(start)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._start.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
