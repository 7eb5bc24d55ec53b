"""Runs a page's scripts in Chromium.

Chromium itself can reach no host. Each request that a page makes goes through our fetcher, so the address guard,
robots.txt, the size cap and the cache hold for scripts too.
"""

import asyncio
import os
import re
import shutil
from contextlib import AsyncExitStack, ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from md2rdf.core.atomic import replacing
from md2rdf.core.credentials import without_credentials
from md2rdf.core.errors import SourceError, UsageError, missing_extra
from md2rdf.core.iris import is_web_url
from md2rdf.core.limits import Limits
from md2rdf.core.wording import printable, quote
from md2rdf.html.source import without_surrogates
from md2rdf.sources.fetching import addresses
from md2rdf.sources.fetching.addresses import Target
from md2rdf.sources.fetching.background import BackgroundLoop
from md2rdf.sources.fetching.cookies import cookies_set_for
from md2rdf.sources.fetching.fetcher import Fetcher
from md2rdf.sources.fetching.messages import Response
from md2rdf.sources.fetching.settings import Fetching
from md2rdf.sources.source import Source

if TYPE_CHECKING:
    from playwright.async_api import Browser as Chromium
    from playwright.async_api import CDPSession, Page

    from md2rdf.sources.fetching.relay import Relay, Served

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
_LONGEST_URL_SHOWN = 200
_SANDBOX_FAILURE = re.compile("sandboxing failed|No usable sandbox|SUID sandbox|Failed to move to new namespace")
_SANDBOX_ADVICE = (
    "Chromium's sandbox cannot start: this system denies it user namespaces, as Ubuntu 24.04 and many containers do. "
    "Name a Chrome or Chromium that the system installed with --chromium, or for pages you trust add --no-sandbox"
)
_ROOT_ADVICE = (
    "Chromium's sandbox cannot start as root, and without it a page's scripts could take over this machine. "
    "Run as another user, or for pages you trust add --no-sandbox (in Python, Fetching(sandbox=False))"
)


def find_chromium(setting: str | os.PathLike[str] | None) -> str | None:
    named = setting or os.environ.get("MD2RDF_CHROMIUM")
    if named and not shutil.which(named):
        raise UsageError(f"there is no program at {named}, which was named as Chromium")
    return next(filter(None, map(shutil.which, [os.fspath(named)] if named else _NAMES)), None)


class Browser:
    """One Chromium for a whole run, with a fresh profile for each page.

    Playwright runs in an event loop on a thread of its own, so the caller may have a loop too, as a notebook does.
    """

    def __init__(self, settings: Fetching, fetcher: Fetcher, limits: Limits, stack: ExitStack) -> None:
        try:
            import playwright.async_api  # noqa: F401
        except ImportError as error:
            raise missing_extra("browser", "rendering") from error
        self._settings, self._fetcher, self._limits = settings, fetcher, limits
        self._pictures = 0
        self._problems: list[str] = []
        self._opened = AsyncExitStack()
        self._loop = BackgroundLoop()
        stack.callback(self._loop.close, self._opened.aclose)
        self._chromium = self._loop.run(self._launch())

    def render(self, source: Source, encoding: str | None, response: Response | None) -> Source:
        """`response` is None for a file or a WARC record, which count as public."""
        from playwright.async_api import Error as PlaywrightError

        from md2rdf.sources.fetching.relay import FILE_ADDRESS, Served

        url = source.url if source.url and is_web_url(source.url) else FILE_ADDRESS
        address = addresses.request_url(url)
        target = Target(address, from_public=True)
        headers = [("content-type", f"text/html; charset={encoding or 'utf-8'}")]
        if response:
            target = response.target._replace(from_public=response.from_public)
            headers += [("set-cookie", cookie) for cookie in cookies_set_for(response)]
        address += target.fragment or addresses.fragment(url)
        try:
            format, markup = self._loop.run(self._render(source.name, address, Served(target, headers, source.html)))
        except PlaywrightError as error:
            raise SourceError(f"rendering failed: {error.message.splitlines()[0]}") from error
        except TimeoutError as error:
            raise SourceError(f"rendering failed: the page's scripts were still busy after {self._timeout}") from error
        return replace(source, html=without_surrogates(markup).encode(), charset="utf-8", format=format, rendered=True)

    def take_problems(self) -> list[str]:
        """What has gone wrong since the last call without failing a page."""
        problems, self._problems = self._problems, []
        return problems

    @property
    def _timeout(self) -> str:
        return f"{self._settings.render_timeout:g} s (--render-timeout)"

    async def _launch(self) -> "Chromium":
        from playwright.async_api import Error as PlaywrightError
        from playwright.async_api import async_playwright

        path = find_chromium(self._settings.chromium)
        launcher = (await self._opened.enter_async_context(async_playwright())).chromium
        if not path and not Path(launcher.executable_path).exists():
            raise UsageError(
                "rendering needs Chromium: install it (apt install chromium, or playwright install chromium), "
                "or name one with --chromium or MD2RDF_CHROMIUM"
            )
        if self._settings.sandbox and hasattr(os, "geteuid") and os.geteuid() == 0:
            raise UsageError(_ROOT_ADVICE)
        try:
            chromium = await launcher.launch(
                executable_path=path,
                args=ARGUMENTS,
                chromium_sandbox=self._settings.sandbox,
                handle_sigint=False,  # Ctrl+C reaches Playwright's process too, which must live until we close it
            )
        except PlaywrightError as error:
            if _SANDBOX_FAILURE.search(error.message):
                raise UsageError(_SANDBOX_ADVICE) from error
            raise UsageError(f"Chromium does not start: {error.message.splitlines()[0]}") from error
        self._opened.push_async_callback(chromium.close)
        return chromium

    async def _render(self, name: str, address: str, served: "Served") -> tuple[str, str]:
        """The format and the markup of the page's DOM once its scripts have run."""
        from playwright.async_api import Error as PlaywrightError

        from md2rdf.sources.fetching.relay import Relay

        settings = self._settings
        context = await self._chromium.new_context(
            user_agent=settings.user_agent, service_workers="block", accept_downloads=False
        )
        try:
            context.set_default_timeout(0)  # we set the time limits, since the DevTools calls have none
            await context.add_init_script(_script("stay.js"))
            page = await context.new_page()
            session = await context.new_cdp_session(page)
            async with Relay(session, served, self._fetcher, self._limits, pictures=bool(settings.screenshot)) as relay:
                await self._load(page, address, relay, name)
                async with asyncio.timeout(settings.render_timeout):
                    if not await _evaluate(session, "document.readyState !== 'loading'"):
                        relay.stop()  # the parser is waiting for a script, and has not seen the rest of the page
                        await page.wait_for_load_state("domcontentloaded")
                    format, markup = await _evaluate(session, _script("snapshot.js"))
                    if settings.screenshot:
                        relay.stop()  # a screenshot waits for fonts
                        await self._save_picture(page, Path(settings.screenshot))
        finally:
            with suppress(PlaywrightError):
                await context.close()
        return format, markup

    async def _load(self, page: "Page", address: str, relay: "Relay", name: str) -> None:
        """Waits for the selector, or else for the network to go quiet. A page that never does is taken as it is."""
        selector = self._settings.wait_for
        has_appeared = False
        try:
            async with asyncio.timeout(self._settings.render_timeout):
                await page.goto(address, wait_until="commit")
                if selector:
                    await page.wait_for_selector(selector, state="attached")
                    has_appeared = True
                    await page.wait_for_load_state("domcontentloaded")
                else:
                    await page.wait_for_load_state("networkidle")
                    await relay.wait_for_event_streams()
        except TimeoutError as error:
            if selector and not has_appeared:
                raise SourceError(f"{quote(selector)} did not appear within {self._timeout}") from error
            if unanswered := relay.unanswered():
                others = f" and {len(unanswered) - 1:,} more" if unanswered[1:] else ""
                missing = printable(without_credentials(unanswered[0])[:_LONGEST_URL_SHOWN]) + others
                self._problems.append(f"{name}: read without {missing}, which gave no response within {self._timeout}")

    async def _save_picture(self, page: "Page", path: Path) -> None:
        self._pictures += 1
        if self._pictures > 1:
            path = path.with_stem(f"{path.stem}-{self._pictures}")
        script = _script("outline.js")
        await page.evaluate(script[script.index("() =>") :])
        if path.suffix.lower() == ".pdf":
            await page.emulate_media(media="screen")
            picture = await page.pdf(print_background=True, width="1280px", height="1810px")  # the labels' layout
        else:
            is_jpeg = path.suffix.lower() in (".jpg", ".jpeg")
            picture = await page.screenshot(full_page=True, type="jpeg" if is_jpeg else "png")
        with replacing(path) as file:
            file.write(picture)


async def _evaluate(session: "CDPSession", expression: str) -> Any:
    """In a world of its own, which shares the page's DOM but not what the page's scripts did to the built-ins."""
    frame = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
    world = (await session.send("Page.createIsolatedWorld", {"frameId": frame}))["executionContextId"]
    outcome = await session.send(
        "Runtime.evaluate", {"expression": expression, "contextId": world, "returnByValue": True}
    )
    if "exceptionDetails" in outcome:
        raise SourceError(f"rendering failed: {outcome['result'].get('description', 'no DOM').splitlines()[0]}")
    return outcome["result"]["value"]


def _script(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
