"""A large file over HTTP, as one stream that outlasts a busy server and dropped connections."""

import io
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from time import sleep

from md2rdf.core.errors import SourceError
from md2rdf.core.limits import Limits
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.client import ConnectError, TransferError
from md2rdf.sources.fetching.fetcher import Fetcher, check_status
from md2rdf.sources.fetching.messages import Request, Response
from md2rdf.sources.fetching.pacing import LONGEST_WAIT, backoff, retry_after
from md2rdf.sources.fetching.settings import Fetching
from md2rdf.sources.responses import is_server_busy

_RETRIES_FACTOR = 2  # an archive gets more retries than a page, since far more is lost with it


class _BusyError(TransferError):
    def __init__(self, response: Response) -> None:
        super().__init__(f"HTTP {response.status}")
        self.retry_after = retry_after(response.header("retry-after"))


class RemoteFile(io.RawIOBase):
    """It has no deadline, only the timeouts for silence, and it bypasses the cache."""

    def __init__(self, url: str, settings: Fetching) -> None:
        self._url, self._settings = url, settings
        self._position = 0
        self._version: tuple[str | None, ...] | None = None
        self._chunks = self._whole_body()
        self._unread = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        unread = self._unread or memoryview(next(self._chunks, b""))
        count = min(len(buffer), len(unread))
        buffer[:count], self._unread = unread[:count], unread[count:]
        return count

    def close(self) -> None:
        self._chunks.close()
        super().close()

    def _whole_body(self) -> Generator[bytes, None, None]:
        if self._settings.offline:
            raise SourceError("remote files are not cached, and --offline is set")
        failures = 0
        fetcher = Fetcher(replace(self._settings, cache=False))
        with closing(fetcher.client):
            while True:
                try:
                    for chunk in self._rest_of_body(fetcher):
                        failures = 0
                        self._position += len(chunk)
                        yield chunk
                    return
                except (ConnectError, TransferError) as error:
                    if isinstance(error, ConnectError) and not self._position:
                        raise
                    asked = error.retry_after if isinstance(error, _BusyError) else 0
                    if failures >= self._settings.retries * _RETRIES_FACTOR or asked > LONGEST_WAIT:
                        raise SourceError(f"gave up at byte {self._position:,}: {error}") from error
                    sleep(max(asked, backoff(failures)))
                    failures += 1

    def _rest_of_body(self, fetcher: Fetcher) -> Iterator[bytes]:
        headers = {"accept": "*/*", "accept-encoding": "identity"}
        if self._position:
            headers["range"] = f"bytes={self._position}-"
        response = fetcher.stream(addresses.typed_by_user(self._url), Request(Limits(), headers=headers))
        if is_server_busy(response.status):
            raise _BusyError(response)
        check_status(response)
        assert response.chunks
        with closing(response.chunks):
            to_skip = self._position - self._start_of(response)
            for chunk in response.chunks:
                if len(chunk) > to_skip:
                    yield chunk[to_skip:]
                to_skip = max(to_skip - len(chunk), 0)
        length = (response.header("content-range") or "").rpartition("/")[2]
        if to_skip or (length.isdecimal() and self._position < int(length)):
            raise TransferError("the server sent only a part of the file")

    def _start_of(self, response: Response) -> int:
        """Where in the file the response begins. A server may ignore the range, and send the whole file."""
        content_range = (response.header("content-range") or "") if response.status == 206 else "0-"
        start = content_range.removeprefix("bytes ").partition("-")[0]
        if not start.isdecimal() or int(start) > self._position:
            raise SourceError("the server sent another part of the file than was asked for")
        version = response.header("etag"), response.header("last-modified")
        if self._position and version != self._version:
            raise SourceError("the file changed on the server while it was being read")
        self._version = version
        return int(start)
