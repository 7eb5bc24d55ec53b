"""Which formats to request, and which one a response is in."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

from md2rdf.core.credentials import without_credentials
from md2rdf.core.errors import Error, SourceError
from md2rdf.core.input_formats import INPUT_FORMATS, PAGE_FORMATS, format_of_path
from md2rdf.core.limits import Limits
from md2rdf.sources import bodies
from md2rdf.sources.fetching.fetcher import check_status
from md2rdf.sources.fetching.messages import Request, Response
from md2rdf.sources.source import Source

# What servers call a file whose suffix they do not know.
_VAGUE_TYPES = (
    "",
    "text/plain",
    "application/octet-stream",
    "binary/octet-stream",
    "application/xml",
    "text/xml",
    "application/gzip",
    "application/x-gzip",
)


@dataclass(frozen=True)
class Negotiator:
    """The formats that a run accepts. It makes the request for them, and a source of the response."""

    limits: Limits
    format: str | None = None
    """From --from. It outranks a response's Content-Type."""
    only_pages: bool = False

    def request(self, url: str) -> Request:
        def wants(final_url: str, content_type: str | None) -> bool:
            return self.may_be_read([final_url, url], content_type)

        if self.format is None or self.format in PAGE_FORMATS or self.only_pages:
            return Request(self.limits, wants)
        return Request(self.limits, wants, headers={"accept": f"{INPUT_FORMATS[self.format].media_types[0]},*/*;q=0.1"})

    def may_be_read(self, urls: Iterable[str], content_type: str | None) -> bool:
        return not content_type or self._format_of(urls, content_type) is not None

    def source(self, response: Response | Error, base: str | None = None) -> Source:
        """Raises for a failed request, an error status, or a format that is not accepted."""
        if isinstance(response, Error):
            raise response
        check_status(response)
        content_type, body = response.header("content-type"), response.body(self.limits)
        format = self._format_of([each.url for each in (response, *response.redirects[:1])], content_type)
        if format is None and (content_type or (self.only_pages and not bodies.starts_with_tag(body))):
            served = bodies.media_type(content_type) or "something with no content type"
            hint = None if self.only_pages else "if it is a page or RDF after all, name its format with --from"
            raise SourceError(f"not HTML but {served}", command_hint=hint)
        body = bodies.gunzipped(body, self.limits)
        name, record = without_credentials(response.url), response.record()
        return Source(name, body, base or record.url, bodies.charset(content_type), format=format, response=record)

    def _format_of(self, urls: Iterable[str], content_type: str | None) -> str | None:
        stated = bodies.format_of(content_type)
        if self.only_pages:
            return stated if stated in PAGE_FORMATS else None
        if self.format or stated or bodies.media_type(content_type) not in _VAGUE_TYPES:
            return self.format or stated
        by_suffix = (format_of_path(urlsplit(url).path) for url in urls)
        return next((format for format in by_suffix if format and format != "html"), None)
