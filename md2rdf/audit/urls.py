"""A site's own URLs without its host, so that a move to another host or folder is no change."""

import re
from collections.abc import Collection
from urllib.parse import quote, unquote

from md2rdf.audit.paths import PagePath

_WEB_URL = re.compile(r"https?://([^/?#\s]+)([^?#\s]*)(\S*)", re.IGNORECASE)
_INDEX = re.compile(r"(?<=/)index\.html$")
_ENDING = re.compile(r"(?:/index)?\.html?$|/$")


def served_at(path: PagePath) -> str:
    """A URL for a file. Links that start with a slash then resolve as they will once the site is served."""
    return "https://site.invalid/" + quote(path.path, errors="backslashreplace")


def host_of(url: str) -> str | None:
    return parts[1].lower() if (parts := _WEB_URL.fullmatch(url)) else None


def addresses(url: str, page: PagePath) -> bool:
    """Whether it is this page's own, on whatever host. Of a home page's there is no telling."""
    parts, stem = _WEB_URL.fullmatch(url), _ENDING.sub("", "/" + page.path)
    return bool(parts and stem and _ENDING.sub("", unquote(parts[2])).endswith(stem))


class OwnUrls:
    def __init__(self, hosts: Collection[str], old_page: str | None, new_page: str | None) -> None:
        """The two pages' URLs count as one, for single pages are compared whatever their names."""
        self._hosts = hosts
        self._old_page, self._new_page = self._without_host(old_page or ""), self._without_host(new_page or "")

    def relative(self, text: str) -> str:
        """Any other text stays as it is."""
        if host_of(text) not in self._hosts:
            return text
        address, hash, fragment = self._without_host(text).partition("#")
        return (self._old_page if address == self._new_page else address) + hash + fragment

    def _without_host(self, url: str) -> str:
        parts = _WEB_URL.fullmatch(url)
        return _INDEX.sub("", parts[2] or "/") + parts[3] if parts else url
