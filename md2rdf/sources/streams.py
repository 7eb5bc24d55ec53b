"""The bytes of a file, wherever it is."""

import gzip
import io
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, cast

from md2rdf.core.errors import SourceError, cause, missing_extra
from md2rdf.core.iris import is_web_url
from md2rdf.sources.fetching.settings import Fetching
from md2rdf.sources.signatures import is_gzip, is_remote


def open_file(path: str, fetching: Fetching | None = None) -> AbstractContextManager[IO[bytes]]:
    if path == "-":
        return nullcontext(sys.stdin.buffer)
    if not is_remote(path):
        return Path(path).open("rb")
    if is_web_url(path):
        from md2rdf.sources.remote import RemoteFile

        return io.BufferedReader(RemoteFile(path, fetching or Fetching()))
    try:
        import fsspec
    except ImportError as error:
        raise missing_extra("crawl", "reading a remote file") from error
    try:
        system, name = fsspec.url_to_fs(path)
        opened: IO[bytes] = system.open(name, "rb")
    except FileNotFoundError as error:
        raise SourceError("not found, or not reachable") from error
    except Exception as error:  # each file system has exceptions of its own
        raise SourceError(cause(error)) from error
    return opened


def decompressed(stream: IO[bytes]) -> IO[bytes]:
    """The stream's content, gunzipped if it starts as gzip does, whatever the file is called."""
    start = stream.read(2)
    stream = joined(start, stream)
    return cast(IO[bytes], gzip.GzipFile(fileobj=stream)) if is_gzip(start) else stream


def joined(start: bytes, rest: IO[bytes], length: int | None = None) -> IO[bytes]:
    """A stream of `start` and then up to `length` bytes of `rest`. A pipe cannot seek, so this puts bytes back."""
    return io.BufferedReader(_Joined(start, rest, sys.maxsize if length is None else length))


class _Joined(io.RawIOBase):
    def __init__(self, start: bytes, rest: IO[bytes], length: int) -> None:
        self._start = io.BytesIO(start)
        self._rest = rest
        self._left = length

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        if count := self._start.readinto(buffer):
            return count
        data = self._rest.read(min(len(buffer), self._left))
        self._left -= len(data)
        buffer[: len(data)] = data
        return len(data)
