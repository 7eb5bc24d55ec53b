"""An assertion for a project's own tests. It knows responses by their attributes, and imports no web framework."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from md2rdf.core.errors import UsageError
from md2rdf.core.input_formats import format_of_media_type
from md2rdf.pages.page import Page, extract, record_of
from md2rdf.report.python import validate
from md2rdf.sources import bodies
from md2rdf.validation.profiles import Profile

__all__ = ["assert_valid"]


def assert_valid(
    html_or_response: object,
    base: str | None = None,
    expect: str | Iterable[str] = (),
    profile: Profile = "schemaorg",
    ignore: str | Iterable[str] = (),
) -> Page:
    """Raise AssertionError, with the text report, unless the page has structured data and no errors. Return the page.

    It takes text, bytes, or a response from Django, Flask, httpx or requests, whose status must be 2xx.
    `base` defaults to the response's URL. The other arguments are those of `md2rdf.validate`.
    """
    __tracebackhide__ = True  # pytest then shows the caller's line
    if isinstance(html_or_response, str | bytes):
        page = extract(html_or_response, base)
    elif not hasattr(html_or_response, "status_code"):
        raise UsageError(f"expected text, bytes or a response, not {type(html_or_response).__name__}")
    elif problem := _status_problem(html_or_response):
        raise AssertionError(problem)
    else:
        page = _page_of(html_or_response, base)
    report = validate(page, profile, ignore=ignore, expect=expect)
    if not report.conforms:
        raise AssertionError(f"the page's structured data has errors\n\n{report.serialize('text')}")
    if not record_of(page).graph.statements:
        raise AssertionError(f"the page has no structured data\n\n{report.serialize('text')}")
    return page


def _status_problem(response: Any) -> str | None:
    if 200 <= response.status_code < 300:
        return None
    location = response.headers.get("Location")
    redirect = f"; it redirects to {location}, so have the client follow redirects" if location else ""
    return f"{_url_of(response) or 'the response'} has the status {response.status_code}{redirect}"


def _page_of(response: Any, base: str | None) -> Page:
    content_type = response.headers.get("Content-Type")
    format: Any = format_of_media_type(bodies.media_type(content_type))
    return extract(_body_of(response), base or _url_of(response), encoding=bodies.charset(content_type), format=format)


def _body_of(response: Any) -> bytes:
    if hasattr(response, "get_data"):  # Flask
        return bytes(response.get_data())
    if hasattr(response, "getvalue"):  # Django, whose streaming responses have no `content`
        return bytes(response.getvalue())
    return bytes(response.content)


def _url_of(response: Any) -> str | None:
    """None for a response that no client asked for, such as one that a view returned."""
    for name in ("wsgi_request", "asgi_request"):  # Django
        if request := getattr(response, name, None):
            return str(request.build_absolute_uri())
    with suppress(AttributeError, RuntimeError):  # httpx raises RuntimeError where there is no request
        return str(response.request.url)
    return None
