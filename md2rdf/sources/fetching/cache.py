"""The HTTP cache on disk, which follows RFC 9111 through hishel."""

import logging
import os
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

import httpx2
import platformdirs
from hishel import CacheOptions, Entry, SqliteStorage
from hishel.httpx2 import CacheTransport

from md2rdf.core.errors import SourceError, UsageError, cause
from md2rdf.sources.fetching.settings import Fetching

FORMAT_VERSION = 1
ADDED_FRESHNESS = "max-age=0, added-by=md2rdf"
# hishel logs a traceback for a damaged entry and carries on. With no handler at all, Python would print it.
_SILENCE = logging.NullHandler()


class NotCachedError(SourceError):
    pass


class _AlwaysRevalidate(httpx2.BaseTransport):
    """Where a server states no lifetime a cache may guess one, of up to a week. Someone mending a page cannot wait."""

    def __init__(self, inner: httpx2.BaseTransport) -> None:
        self._inner = inner

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        response = self._inner.handle_request(request)
        states_lifetime = (
            "expires" in response.headers or "max-age" in response.headers.get("cache-control", "").lower()
        )
        if (
            not states_lifetime
            and response.status_code != 304
            and (response.status_code < 400 or response.status_code == 404)
        ):
            response.headers = httpx2.Headers([*response.headers.raw, (b"cache-control", ADDED_FRESHNESS.encode())])
        return response

    def close(self) -> None:
        self._inner.close()


class _Storage(SqliteStorage):
    def get_entries(self, key: str) -> list[Entry]:
        """Only the newest. hishel keeps a response that a later one has replaced, and would serve it offline."""
        entries = super().get_entries(key)
        for replaced in entries[:-1]:
            self.remove_entry(replaced.id)
        return entries[-1:]


class _Offline(httpx2.BaseTransport):
    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        raise NotCachedError("not in the cache, and --offline is set")


def cached(inner: httpx2.BaseTransport, settings: Fetching) -> httpx2.BaseTransport:
    if not settings.cache:
        return inner
    root = settings.cache_dir or os.environ.get("MD2RDF_CACHE_DIR") or platformdirs.user_cache_dir("md2rdf")
    folder = Path(root, f"http-v{FORMAT_VERSION}")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds the user's headers
    except OSError as error:
        raise UsageError(f"cannot keep the cache in {folder}: {cause(error)}; use --cache-dir or --no-cache") from error
    logging.getLogger("hishel").addHandler(_SILENCE)
    storage = _Storage(database_path=folder / "responses.sqlite")
    if settings.offline:  # outside RFC mode hishel serves whatever it has, however stale
        return CacheTransport(_Offline(), storage, rfc=False)
    return CacheTransport(_AlwaysRevalidate(inner), storage, rfc=CacheOptions(shared=False))


def cache_key(url: str, headers: Mapping[str, str]) -> dict[str, Any]:
    """Servers often vary by a cookie or the user agent without saying so, so every header that we send counts."""
    identity = repr((url, sorted((name.lower(), value) for name, value in headers.items())))
    return {"key": sha256(identity.encode()).hexdigest()}
