"""Runs a page's scripts in Chromium.

Chromium itself can reach no host. Each request that a page makes goes through our fetcher, so the address guard,
robots.txt, the size cap and the cache hold for scripts too.
"""

import os
import shutil
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from md2rdf.core.atomic import replacing
from md2rdf.core.errors import Error, SourceError, UsageError, missing_extra
from md2rdf.core.findings import quote
from md2rdf.core.limits import Limits
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import Target
from md2rdf.sources.fetching.client import Request
from md2rdf.sources.fetching.fetcher import Fetcher
from md2rdf.sources.fetching.settings import Fetching
from md2rdf.sources.source import Source

if TYPE_CHECKING:
    from playwright.sync_api import Page, Route

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge")
ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
]
# A file is shown at this address, so that its scripts cannot read the disk.
_FILE_ADDRESS = "http://file.invalid/"
_ONLY_FOR_PICTURES = ("image", "font")
_SPENT_HEADERS = ("content-encoding", "content-length", "transfer-encoding")
_HTML = "() => '<!DOCTYPE html>\\n' + document.documentElement.outerHTML"


def find_chromium(setting: str | os.PathLike[str] | None) -> str | None:
    named = setting or os.environ.get("MD2RDF_CHROMIUM")
    if named and not shutil.which(named):
        raise UsageError(f"there is no program at {named}, which was named as Chromium")
    return next(filter(None, map(shutil.which, [os.fspath(named)] if named else _NAMES)), None)


class Browser:
    """One Chromium for a whole run, with a fresh profile for each page."""

    def __init__(self, settings: Fetching, fetcher: Fetcher, limits: Limits, stack: ExitStack) -> None:
        try:
            from playwright.sync_api import Error as PlaywrightError
            from playwright.sync_api import sync_playwright
        except ImportError as error:
            raise missing_extra("browser", "rendering") from error
        self._settings, self._fetcher, self._limits = settings, fetcher, limits
        self._pictures = 0
        path = find_chromium(settings.chromium)
        chromium = stack.enter_context(sync_playwright()).chromium
        if not path and not Path(chromium.executable_path).exists():
            raise UsageError(
                "rendering needs Chromium: install it (apt install chromium, or playwright install chromium), "
                "or name one with --chromium or MD2RDF_CHROMIUM"
            )
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # its sandbox refuses to start as root
        try:
            self._browser = chromium.launch(executable_path=path, args=ARGUMENTS, chromium_sandbox=not is_root)
        except PlaywrightError as error:
            raise UsageError(f"Chromium does not start: {error.message.splitlines()[0]}") from error
        stack.callback(self._browser.close)

    def render(self, source: Source, encoding: str | None, target: Target | None) -> Source:
        """`target` is where the page came from; None for a file or a WARC record, which count as public."""
        from playwright.sync_api import Error as PlaywrightError

        is_web = source.url and source.url.startswith(("http://", "https://"))
        address = addresses.canonical(source.url) if source.url and is_web else _FILE_ADDRESS
        context = self._browser.new_context(
            user_agent=self._settings.user_agent, service_workers="block", accept_downloads=False
        )
        unserved = [source]

        def answer(route: "Route") -> None:
            if unserved:
                route.fulfill(body=unserved.pop().html, content_type=f"text/html; charset={encoding or 'utf-8'}")
            else:
                self._relay(route, target or Target(address, from_public=True))

        try:
            context.set_default_timeout(self._settings.render_timeout * 1000)
            context.route("**", answer)
            page = context.new_page()
            page.goto(address, wait_until="commit")
            self._wait(page)
            html: str = page.wait_for_function(_HTML).json_value()  # unlike content(), it has a timeout
            if self._settings.screenshot:
                self._picture(page, Path(self._settings.screenshot))
        except PlaywrightError as error:
            raise SourceError(f"rendering failed: {error.message.splitlines()[0]}") from error
        finally:
            with suppress(PlaywrightError):
                context.close()
        return replace(source, html=html.encode(errors="replace"), charset="utf-8", rendered=True)

    def _wait(self, page: "Page") -> None:
        from playwright.sync_api import TimeoutError as PlaywrightTimeout

        selector = self._settings.wait_for
        try:
            if selector:
                page.wait_for_selector(selector, state="attached")
            else:
                page.wait_for_load_state("networkidle")
        except PlaywrightTimeout as error:
            if selector:  # without one, a page that never goes quiet is taken as it is
                raise SourceError(
                    f"{quote(selector)} did not appear within {self._settings.render_timeout:g} s"
                ) from error

    def _relay(self, route: "Route", page: Target) -> None:
        request = route.request
        unwanted = ("media",) if self._settings.screenshot else ("media", *_ONLY_FOR_PICTURES)
        leaves_page = request.is_navigation_request() and request.frame.parent_frame is None
        if request.resource_type in unwanted or leaves_page or request.url.startswith(_FILE_ADDRESS):
            route.abort("aborted")
            return
        ask = Request(
            self._limits, paced=False, method=request.method, headers=request.headers, content=request.post_data_buffer
        )
        try:
            answer = self._fetcher.get(page._replace(url=addresses.canonical(request.url)), ask)
            body = answer.body(self._limits)
        except Error:
            route.abort()
            return
        headers = {name: value for name, value in answer.headers if name not in _SPENT_HEADERS}
        route.fulfill(status=answer.status, headers=headers, body=body)

    def _picture(self, page: "Page", path: Path) -> None:
        self._pictures += 1
        if self._pictures > 1:
            path = path.with_stem(f"{path.stem}-{self._pictures}")
        script = Path(__file__).with_name("outline.js").read_text("utf-8")
        page.wait_for_function(script[script.index("() =>") :])
        if path.suffix.lower() == ".pdf":
            page.emulate_media(media="screen")
            picture = page.pdf(print_background=True, width="1280px", height="1810px")  # the labels' layout
        else:
            picture = page.screenshot(
                full_page=True, type="jpeg" if path.suffix.lower() in (".jpg", ".jpeg") else "png"
            )
        with replacing(path) as file:
            file.write(picture)
