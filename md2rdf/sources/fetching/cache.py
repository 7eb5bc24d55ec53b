"""The HTTP cache. hishel applies RFC 9111; the file is our own."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from uuid import UUID, uuid4

import hishel
import httpx2
import platformdirs
from hishel.httpx2 import CacheTransport

from md2rdf.core.errors import SourceError, UsageError, cause
from md2rdf.sources.fetching.cache_file import FORMAT_VERSION, CacheFile, Stored, responses_in_version_1
from md2rdf.sources.fetching.cookies import with_cookies
from md2rdf.sources.fetching.settings import Fetching
from md2rdf.sources.responses import REDIRECTS

ADDED_FRESHNESS = "max-age=0, added-by=md2rdf"
# These are hashed into every stored key. They must stay as they are, even if the client sends other values.
_USUAL_HEADERS_IN_KEYS = {
    "accept": "text/html,application/xhtml+xml,*/*;q=0.5",
    "accept-encoding": "gzip, deflate, br",
}
# Our own User-Agent names the release. Keys keep this spelling of it, so that an upgrade does not empty the cache.
_OWN_USER_AGENT_IN_KEYS = "md2rdf/0.1.0 (reads structured data)"
_MASK = "md2rdf-digest-"


class NotCachedError(SourceError):
    """The run is offline, and the cache lacks the response."""


def cache_keys(url: str, headers: Mapping[str, str], cookies: str | None) -> list[str]:
    """A request's key, and then the others that will do offline. `cookies` are those that the site has set."""
    if not cookies:
        return [_key(url, headers)]
    masked = "; ".join(map(_masked, cookies.split(";")))
    # Release 0.1 stored cookies as they were, and made its keys from those.
    return [*(_key(url, with_cookies(headers, each)) for each in (masked, cookies)), _key(url, headers)]


def _masked(cookie: str) -> str:
    """`name=value; attributes` with a digest for the value, which may be a session's secret.

    Offline, the masked cookie leads through a chain of redirects to the same responses as the real one did.
    """
    pair, semicolon, attributes = cookie.partition(";")
    name, equals, value = (part.strip() for part in (pair.partition("=") if "=" in pair else ("", "", pair)))
    if not value.startswith(_MASK):
        value = _MASK + sha256(value.encode()).hexdigest()[:32]
    return name + equals + value + semicolon + attributes


def _key(url: str, headers: Mapping[str, str]) -> str:
    """`headers` are those that a request adds. All are in the key, as servers often vary by one without a Vary."""
    keyed = {**_USUAL_HEADERS_IN_KEYS, **headers}
    if keyed.get("user-agent") == Fetching.user_agent:
        keyed["user-agent"] = _OWN_USER_AGENT_IN_KEYS
    return sha256(repr((url, sorted(keyed.items()))).encode()).hexdigest()


class Cache(httpx2.BaseTransport):
    """The caching transport. Each request must carry the result of `cache_keys` as an extension of that name."""

    def __init__(self, inner: httpx2.BaseTransport, settings: Fetching) -> None:
        self._inner = _AlwaysRevalidate(inner)
        self._offline = settings.offline
        self._possibly_cut = 0
        root = settings.cache_dir or os.environ.get("MD2RDF_CACHE_DIR") or platformdirs.user_cache_dir("md2rdf")
        folder = Path(root, f"http-v{FORMAT_VERSION}")
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it may hold pages from behind a login
        except OSError as error:
            advice = "use --cache-dir or --no-cache"
            raise UsageError(f"cannot keep the cache in {folder}: {cause(error)}; {advice}") from error
        older = responses_in_version_1(Path(root, "http-v1", "responses.sqlite"))
        self._file = CacheFile(folder / "responses.sqlite", older)

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        if self._offline:
            return self._offline_response(request)
        if request.method != "GET":
            return self._inner.handle_request(request)
        storage = _Storage(self._file, request)
        return CacheTransport(self._inner, storage, rfc=hishel.CacheOptions(shared=False)).handle_request(request)

    def problems(self) -> Iterator[str]:
        if self._file.problem:
            yield self._file.problem
        if self._possibly_cut:
            yield (
                f"{self._possibly_cut:,} of the responses were cached by an earlier version, which also kept what "
                "--deadline had cut short, and may not be whole; a run without --offline fetches them again"
            )

    def close(self) -> None:
        self._inner.close()
        self._file.close()

    def _offline_response(self, request: httpx2.Request) -> httpx2.Response:
        stored = next(filter(None, map(self._file.get, request.extensions["cache_keys"])), None)
        if stored is None or request.method != "GET":
            raise NotCachedError("not in the cache, and --offline is set")
        if stored.may_be_cut:
            self._possibly_cut += 1
        headers = [(name.encode(), value.encode()) for name, values in stored.headers.items() for value in values]
        stream = httpx2.ByteStream(stored.body)
        return httpx2.Response(
            stored.status, headers=headers, stream=stream, extensions={"caching": {"from_cache": True}}
        )


class _Storage(hishel.BaseStorage):
    """One request's row of the file. The key stands for the URL and the headers, so those are never stored."""

    def __init__(self, file: CacheFile, request: httpx2.Request) -> None:
        super().__init__()
        self._file = file
        self._key: str = request.extensions["cache_keys"][0]
        self._request = hishel.Request("GET", str(request.url), hishel.Headers(dict(request.headers)))

    def get_entries(self, key: str) -> list[hishel.Entry]:
        stored = self._file.get(self._key)
        if stored is None or stored.may_be_cut:
            return []
        if "set-cookie" in stored.headers and stored.status in REDIRECTS:
            return []  # the next request needs the real cookie
        headers = {name: values for name, values in stored.headers.items() if name != "set-cookie"}
        response = hishel.Response(stored.status, hishel.Headers(headers), iter([stored.body]))
        return [hishel.Entry(uuid4(), self._request, response)]

    def create_entry(
        self, request: hishel.Request, response: hishel.Response, key: str, **lifetimes: float | None
    ) -> hishel.Entry:
        return hishel.Entry(uuid4(), request, replace(response, stream=self._saved_at_its_end(response)))

    def update_headers(self, id: UUID, headers: hishel.Headers) -> None:
        self._file.set_headers(self._key, _to_store(headers))

    def remove_entry(self, id: UUID) -> None:
        self._file.remove(self._key)

    def _saved_at_its_end(self, response: hishel.Response) -> Iterator[bytes]:
        assert isinstance(response.stream, Iterator)
        chunks = []
        for chunk in response.stream:
            chunks.append(chunk)
            yield chunk
        self._file.put(self._key, Stored(response.status_code, _to_store(response.headers), b"".join(chunks)))


def _to_store(headers: hishel.Headers) -> dict[str, list[str]]:
    lists = {name: headers.get_list(name) or [] for name in headers if name != "set-cookie2"}
    return {name: list(map(_masked, values)) if name == "set-cookie" else values for name, values in lists.items()}


class _AlwaysRevalidate(httpx2.BaseTransport):
    """Gives a lifetime of zero to a response that states none. hishel would guess one, and hide a page's fix."""

    def __init__(self, inner: httpx2.BaseTransport) -> None:
        self._inner = inner

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        response = self._inner.handle_request(request)
        headers, status = response.headers, response.status_code
        states_lifetime = "expires" in headers or "max-age" in headers.get("cache-control", "").lower()
        if not states_lifetime and status != 304 and (status < 400 or status == 404):
            response.headers = httpx2.Headers([*headers.raw, (b"cache-control", ADDED_FRESHNESS.encode())])
        return response

    def close(self) -> None:
        self._inner.close()
