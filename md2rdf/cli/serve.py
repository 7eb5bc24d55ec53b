import os
import sys

import click

from md2rdf.cli.terminal import Messages


@click.command()
@click.option("--store", metavar="DIR", help="Offer this store to queries, read-only.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
@click.option("--allow-host", metavar="NAME", multiple=True, help="Another name by which browsers may reach it.")
@click.option("--allow-fetch", is_flag=True, help="Fetch public URLs even when other machines can reach it.")
@click.option("--ignore-robots", is_flag=True, help="Fetch what robots.txt disallows, for a site of your own.")
@click.option(
    "--query-timeout",
    type=click.FloatRange(0, min_open=True),
    metavar="SECONDS",
    default=10,
    show_default=True,
    help="Stop a query after this long.",
)
@click.option("--open/--no-open", "opens", default=None, help="Show it in a browser.  [default: on a desktop terminal]")
def serve(
    store: str | None,
    host: str,
    port: int,
    allow_host: tuple[str, ...],
    allow_fetch: bool,
    ignore_robots: bool,
    query_timeout: float,
    opens: bool | None,
) -> None:
    """Run the workbench and a SPARQL endpoint.

    Needs the serve extra.
    """
    import webbrowser

    from md2rdf.workbench.server import Server

    messages = Messages(quiet=False)
    with Server(host, port, store, allow_host, allow_fetch, query_timeout, ignore_robots) as server:
        if not server.settings.is_local:
            fetching = (
                "They can make it fetch public URLs." if allow_fetch else "It fetches no URL without --allow-fetch."
            )
            messages.note(f"md2rdf: warning: other machines can reach this server, and it has no login. {fetching}")
        messages.note(f"The workbench is at {server.url} and SPARQL at {server.url}sparql. Stop it with Ctrl+C.")
        has_desktop = sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
        if opens or (opens is None and sys.stderr.isatty() and has_desktop):
            webbrowser.open(server.url)
        server.run()
