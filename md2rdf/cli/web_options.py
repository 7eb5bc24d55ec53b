"""The options for fetching and rendering."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

import click

from md2rdf.cli.declaring import Decorator, Given, section, split_pair, together
from md2rdf.core.errors import UsageError
from md2rdf.sources.fetching.settings import MAX_PAGES, RENDER_CHOICES, Fetching, Sites
from md2rdf.sources.files import read_lines

_FETCHING = Fetching()


def web_options() -> Decorator:
    fetching, rendering = section("Fetching"), section("Rendering (needs the browser extra)")

    def seconds(option: Callable[..., Any], name: str, help: str) -> Any:
        return option(
            f"--{name}", type=float, metavar="SECONDS", default=getattr(_FETCHING, name.replace("-", "_")), help=help
        )

    return together(
        fetching("--urls", metavar="FILE", multiple=True, help="A list of URLs, one a line."),
        fetching("--sitemap", metavar="URL", multiple=True, help="Every page in this sitemap or index."),
        fetching("--crawl", metavar="URL", multiple=True, help="This page, and those that links lead to on its site."),
        fetching("--max-pages", type=int, metavar="N", help=f"Where --crawl stops.  [default: {MAX_PAGES}]"),
        fetching("--user-agent", metavar="TEXT", default=_FETCHING.user_agent, help="The User-Agent header."),
        fetching(
            "-H", "--header", metavar="'NAME: VALUE'", multiple=True, help="Sent only to the origin that you name."
        ),
        seconds(fetching, "delay", "Between requests to a host.  [default: 1; 0.05 if private, 0 on loopback]"),
        fetching("--concurrency", type=int, metavar="N", default=_FETCHING.concurrency, help="Hosts at a time."),
        seconds(fetching, "connect-timeout", "To connect."),
        seconds(fetching, "read-timeout", "Of silence."),
        seconds(fetching, "deadline", "For a whole response."),
        fetching(
            "--retries",
            type=int,
            metavar="N",
            default=_FETCHING.retries,
            help="After 429, 5xx or a dropped connection.",
        ),
        fetching("--ignore-robots", is_flag=True, help="Ignore robots.txt and nofollow, on a site of your own."),
        fetching("--no-cache", is_flag=True, help="Neither read nor write the cache."),
        fetching("--cache-dir", metavar="DIR", help="Also MD2RDF_CACHE_DIR.  [default: your user cache]"),
        fetching("--offline", is_flag=True, help="Use the cache alone."),
        fetching("--log", metavar="FILE", help="Record each fetch as a line of JSON."),
        fetching("--keep-html", metavar="FILE.warc.gz", help="Keep the responses."),
        rendering(
            "--render",
            type=click.Choice(RENDER_CHOICES),
            default="never",
            help="auto: where the static page has no data.",
        ),
        rendering("--wait-for", metavar="SELECTOR", help="Wait for this, not for the network to go quiet."),
        seconds(rendering, "render-timeout", "For the wait."),
        rendering("--screenshot", metavar="FILE", help="Save a PNG, JPEG or PDF with each item outlined."),
        rendering("--chromium", metavar="PATH", help="Also MD2RDF_CHROMIUM.  [default: found on PATH]"),
        rendering("--no-sandbox", is_flag=True, help="Where Chromium's sandbox cannot start. For pages you trust."),
    )


def fetching_from(given: Given) -> Fetching:
    headers = dict(split_pair(each, ":", "--header 'Name: value'", last=False) for each in given["header"])
    same_name = {field.name: given[field.name] for field in fields(Fetching) if field.name in given}
    return Fetching(headers=headers, cache=not given["no_cache"], sandbox=not given["no_sandbox"], **same_name)


def sites_from(given: Given) -> Sites:
    max_pages = given["max_pages"]
    if max_pages is not None and not given["crawl"]:
        raise UsageError("--max-pages needs --crawl")
    urls = [url for path in given["urls"] for url in read_lines(path)]
    return Sites(urls, given["sitemap"], given["crawl"], MAX_PAGES if max_pages is None else max_pages)
