"""`--log`: a line of JSON for each fetch."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from md2rdf.core.credentials import without_credentials
from md2rdf.core.errors import OutputError, cause
from md2rdf.core.jsontext import dumps
from md2rdf.core.version import __version__
from md2rdf.sources.fetching.downloads import Download
from md2rdf.sources.fetching.messages import Response
from md2rdf.sources.source import Failure, Read


class FetchLog:
    def __init__(self, path: Path, parser: str) -> None:
        self._path, self._parser = path, parser
        with self._as_output_error():
            self._file = path.open("wb")

    def write(self, download: Download | None, result: Read | Failure) -> None:
        with self._as_output_error():
            self._file.write(_log_line(download, result, self._parser))
            self._file.flush()  # so that the log shows how far a run has come, even if the run is killed

    def close(self) -> None:
        with suppress(OSError):  # `write` has reported the same error already
            self._file.close()

    @contextmanager
    def _as_output_error(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise OutputError(f"cannot write {self._path}: {cause(error)}") from error


def _log_line(download: Download | None, result: Read | Failure, parser: str) -> bytes:
    """`download` is None for a URL that was never requested."""
    response = download.outcome if download and isinstance(download.outcome, Response) else None
    page = result.record if isinstance(result, Read) else None
    record = {
        "url": without_credentials(download.target.url) if download else getattr(result, "name", None),
        "final_url": response and without_credentials(response.url),
        "status": response and response.status,
        "content_type": response and response.header("content-type"),
        "from_cache": bool(response and response.from_cache),
        "rendered": isinstance(result, Read) and result.source.rendered,
        "parser": parser,
        "md2rdf_version": __version__,
        "time": (download.started if download else datetime.now(UTC)).isoformat(timespec="seconds"),
        "seconds": round(download.seconds, 3) if download else 0,
        "items": len(page.items) if page else 0,
        "triples": len(page.graph.triples) if page else 0,
        "findings": len(page.findings) if page else 0,
        "error": str(result.error) if isinstance(result, Failure) else None,
    }
    return (dumps(record) + "\n").encode()
