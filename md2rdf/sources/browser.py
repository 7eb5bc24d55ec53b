"""Runs a page's scripts in Chromium.

Chromium itself can reach no host. Each request that a page makes goes through our fetcher, so the address guard,
robots.txt, the size cap and the cache hold for scripts too.
"""

import os
import re
import shutil
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from md2rdf.core.atomic import replacing
from md2rdf.core.errors import SourceError, UsageError, missing_extra
from md2rdf.core.findings import quote
from md2rdf.core.limits import Limits
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import Target
from md2rdf.sources.fetching.cookies import cookies_set_for
from md2rdf.sources.fetching.fetcher import Fetcher
from md2rdf.sources.fetching.messages import Response
from md2rdf.sources.fetching.settings import Fetching
from md2rdf.sources.source import Source

if TYPE_CHECKING:
    from playwright.sync_api import Page

_NAMES = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge"),
    # On macOS and Windows, browsers are not on PATH.
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-site-isolation-trials",  # or the requests of another site's frame would not be relayed
]
_SANDBOX_FAILURE = re.compile("sandboxing failed|No usable sandbox|SUID sandbox|Failed to move to new namespace")
_SANDBOX_ADVICE = (
    "Chromium's sandbox cannot start: this system denies it user namespaces, as Ubuntu 24.04 and many containers do. "
    "Name a Chrome or Chromium that the system installed with --chromium, or for pages you trust add --no-sandbox"
)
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
            self._browser = chromium.launch(
                executable_path=path,
                args=ARGUMENTS,
                chromium_sandbox=settings.sandbox and not is_root,
                handle_sigint=False,  # Ctrl+C reaches Playwright's process too, which must live until we close it
            )
        except PlaywrightError as error:
            if _SANDBOX_FAILURE.search(error.message):
                raise UsageError(_SANDBOX_ADVICE) from error
            raise UsageError(f"Chromium does not start: {error.message.splitlines()[0]}") from error
        stack.callback(self._browser.close)

    def render(self, source: Source, encoding: str | None, response: Response | None) -> Source:
        """`response` is None for a file or a WARC record, which count as public."""
        from playwright.sync_api import Error as PlaywrightError

        from md2rdf.sources.fetching.relay import FILE_ADDRESS, Relay, Served

        url = source.url if source.url and source.url.startswith(("http://", "https://")) else FILE_ADDRESS
        address = addresses.canonical(url)
        target = Target(address, from_public=True)
        headers = [("content-type", f"text/html; charset={encoding or 'utf-8'}")]
        if response:
            target = response.target._replace(from_public=response.from_public)
            headers += [("set-cookie", cookie) for cookie in cookies_set_for(response)]
        context = self._browser.new_context(
            user_agent=self._settings.user_agent, service_workers="block", accept_downloads=False
        )
        try:
            context.set_default_timeout(self._settings.render_timeout * 1000)
            page = context.new_page()
            served = Served(target, headers, source.html)
            Relay(page, served, self._fetcher, self._limits, pictures=bool(self._settings.screenshot))
            page.goto(address + (target.fragment or addresses.fragment(url)), wait_until="commit")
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
