"""How to fetch and render."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from md2rdf.core.errors import UsageError
from md2rdf.core.options import StrPath, check_choice
from md2rdf.core.version import __version__

MAX_PAGES = 1000
RENDER_CHOICES = ("never", "auto", "always")
_HEADER_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")


@dataclass(frozen=True, kw_only=True)
class Fetching:
    """Each field is the command-line option of the same name; see docs/reference/fetching.md. Times are in seconds."""

    user_agent: str = f"md2rdf/{__version__} (reads structured data)"
    headers: Mapping[str, str] = field(default_factory=dict)
    connect_timeout: float = 10
    read_timeout: float = 20
    deadline: float = 60
    retries: int = 3
    delay: float | None = None
    concurrency: int = 8
    ignore_robots: bool = False
    cache: bool = True
    cache_dir: StrPath | None = None
    offline: bool = False
    log: StrPath | None = None
    keep_html: StrPath | None = None
    render: str = "never"
    wait_for: str | None = None
    render_timeout: float = 30
    chromium: StrPath | None = None
    sandbox: bool = True
    screenshot: StrPath | None = None

    def __post_init__(self) -> None:
        check_choice("way to render", self.render, RENDER_CHOICES)
        if self.offline and not self.cache:
            raise UsageError("--offline reads from the cache, so it cannot go with --no-cache")
        if self.wait_for and not may_render(self):
            raise UsageError("--wait-for needs --render auto or --render always")
        if min(self.connect_timeout, self.read_timeout, self.deadline, self.render_timeout, self.concurrency) <= 0:
            raise UsageError("timeouts and the concurrency must be above zero")
        if min(self.retries, self.delay or 0) < 0:
            raise UsageError("the retries and the delay cannot be below zero")
        for name, value in {"User-Agent": self.user_agent, **self.headers}.items():
            if not (_HEADER_NAME.fullmatch(name) and value.isascii() and value.isprintable()):
                raise UsageError(f"the header {name!r} must be printable ASCII, in the form 'Name: value'")


def may_render(fetching: Fetching) -> bool:
    return fetching.render != "never" or bool(fetching.screenshot)


def files_written(fetching: Fetching) -> list[StrPath]:
    return [path for path in (fetching.log, fetching.keep_html, fetching.screenshot) if path]


@dataclass(frozen=True)
class Sites:
    """The inputs that --urls, --sitemap and --crawl give."""

    urls: Sequence[str] = ()
    """Each is fetched as a URL, even one that looks like a path, so that a list cannot make us read a file."""
    sitemaps: Sequence[str] = ()
    crawl: Sequence[str] = ()
    """The pages from which links are followed."""
    max_pages: int = MAX_PAGES
    """It limits the crawl, and not the lists or the sitemaps."""

    def __post_init__(self) -> None:
        if self.max_pages < 1:
            raise UsageError("a crawl's most pages (--max-pages) must be at least 1")

    def __bool__(self) -> bool:
        return bool(self.urls or self.sitemaps or self.crawl)
