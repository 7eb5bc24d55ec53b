"""A site's own URLs without their host, so that a move to another host or folder is no change."""

import re
from collections.abc import Collection
from urllib.parse import quote

from md2rdf.audit.paths import PagePath
from md2rdf.core.page_urls import path_key, site_key

_NO_HOST = "site.invalid"
SINGLE_PAGE_URL = f"https://{_NO_HOST}/page"
"""The URL at which two single files are both read, so that their names make no difference."""

_WHOLE_URL = re.compile(r"https?://\S+", re.IGNORECASE)
_HTML_SUFFIX = re.compile(r"\.html?\Z")


def served_at(path: PagePath) -> str:
    """A made-up URL for a file. Links that start with a slash then resolve as they will once the site is served."""
    return f"https://{_NO_HOST}/" + quote(path.path, errors="backslashreplace")


def host_of(text: str) -> str | None:
    """None unless all of the text is a web URL."""
    return site_key(text) if _WHOLE_URL.fullmatch(text) else None


def is_address_known(page_url: str) -> bool:
    """False for a file whose path says nothing of where it is served: a single one, or the index of a folder."""
    return page_url != SINGLE_PAGE_URL and (host_of(page_url) != _NO_HOST or bool(path_key(page_url)))


def ends_with_path(url: str, page_path: str) -> bool:
    """Whether the URL serves the page with this `path_key`, on any host, below any folder, with or without `.html`.

    Every URL ends with a home page's empty path, so that gives False.
    """
    stem = _HTML_SUFFIX.sub("", page_path)
    return bool(stem and host_of(url)) and _HTML_SUFFIX.sub("", path_key(url)).endswith(stem)


class OwnUrls:
    def __init__(self, hosts: Collection[str], old_page: str, new_page: str) -> None:
        """The two pages' own URLs count as one, since pages can pair although their URLs differ."""
        self._hosts = hosts
        self._old_page, self._new_page = path_key(old_page), path_key(new_page)

    def relative(self, text: str) -> str:
        """One of the site's own URLs as a path. Any other text stays as it is."""
        if host_of(text) not in self._hosts:
            return text
        path = self._old_page if path_key(text) == self._new_page else path_key(text)
        _, mark, fragment = text.partition("#")
        return (path if path.startswith("/") else f"/{path}") + mark + fragment
