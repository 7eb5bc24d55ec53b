"""Cookies, which last for one chain of redirects."""

from collections.abc import Mapping
from email.message import Message
from http.cookiejar import CookieJar, DefaultCookiePolicy
from io import BytesIO
from urllib.request import Request
from urllib.response import addinfourl

from md2rdf.core.credentials import without_credentials
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.messages import Response
from md2rdf.sources.responses import header_values


def cookies_for(url: str, redirects: list[Response]) -> str | None:
    """The Cookie header's value for the next request of a chain."""
    if not any(each.header("set-cookie") for each in redirects):
        return None
    # Python's default would send a host's own cookie to its subdomains too.
    jar = CookieJar(DefaultCookiePolicy(strict_ns_domain=DefaultCookiePolicy.DomainStrictNonDomain))
    for each in redirects:
        headers = Message()
        for value in header_values(each.headers, "set-cookie"):
            headers["set-cookie"] = value
        jar.extract_cookies(addinfourl(BytesIO(), headers, each.url), _request(each.url))  # type: ignore[arg-type]
    request = _request(url)
    jar.add_cookie_header(request)
    return request.get_header("Cookie")


def with_cookies(headers: Mapping[str, str], cookies: str | None) -> Mapping[str, str]:
    """The headers with the site's cookies after any that the user gave."""
    if not cookies:
        return headers
    return {**headers, "cookie": "; ".join(filter(None, [headers.get("cookie"), cookies]))}


def cookies_set_for(response: Response) -> list[str]:
    """The Set-Cookie values from the response's host, on the way to it and with it."""
    host = addresses.host(response.url)
    chain = [each for each in (*response.redirects, response) if addresses.host(each.url) == host]
    return [value for each in chain for value in header_values(each.headers, "set-cookie")]


def _request(url: str) -> Request:
    return Request(without_credentials(url))
