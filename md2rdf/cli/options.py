"""The options that commands share."""

from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any, TypeVar

import click

from md2rdf.core.limits import Limits
from md2rdf.core.options import DEFAULT_PARSER, DEFAULT_SYNTAXES, MODES, PARSERS, SYNTAXES, Options, checked_options
from md2rdf.sources.fetching.settings import RENDER_CHOICES, Fetching

_Command = TypeVar("_Command", bound=Callable[..., Any])
_LIMITS, _FETCHING = Limits(), Fetching()
_SIZE_UNITS = {"k": 10**3, "m": 10**6, "g": 10**9}


class _Option(click.Option):
    def __init__(self, *arguments: Any, section: str, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.section = section


class Command(click.Command):
    """Lists its own options first, and the shared ones under headings."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Options": []}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                sections.setdefault(getattr(parameter, "section", "Options"), []).append(record)
        for title, records in sections.items():
            with formatter.section(title):
                formatter.write_dl(records)


def _size(text: str | int) -> int:
    number = str(text).lower().removesuffix("b")
    try:
        return int(float(number[:-1]) * _SIZE_UNITS[number[-1]]) if number[-1:] in _SIZE_UNITS else int(number)
    except (ValueError, OverflowError):
        raise click.BadParameter(f"{text!r} is not a size such as 500000 or 64M") from None


def _all(options: Iterable[Callable[[Any], Any]]) -> Callable[[_Command], _Command]:
    def decorate(command: _Command) -> _Command:
        for option in reversed(list(options)):
            command = option(command)
        return command

    return decorate


def _in(section: str) -> Callable[..., Any]:
    def option(*names: str, help: str, **keywords: Any) -> Any:
        shown = keywords.get("default") not in (None, False) and not keywords.get("is_flag")
        return click.option(*names, cls=_Option, section=section, help=help, show_default=shown, **keywords)

    return option


output_option = click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
quiet_option = click.option("-q", "--quiet", is_flag=True, help="Print only failures to standard error.")


def reading_options(mode: str, *, graph: bool = True, syntaxes: bool = True) -> Callable[[_Command], _Command]:
    """`graph` adds what changes only the triples."""
    option = _in("Reading")
    modes = MODES if graph else ("w3c", "plain")
    syntax = [
        option(
            "--syntax", metavar="A,B", default=",".join(DEFAULT_SYNTAXES), help=f"Any of {', '.join(SYNTAXES)}, or all."
        ),
        option("--registry", metavar="FILE", help="A Microdata vocabulary registry, as JSON."),
        option("--context", metavar="URL=FILE", multiple=True, help="A copy of a remote JSON-LD context."),
    ]
    refining = [
        option("--provenance", is_flag=True, help="Add the position, syntax, line and text of each value."),
        option("--merge", is_flag=True, help="Join one thing that a page describes in two syntaxes."),
    ]
    return _all(
        [
            option("--base", metavar="URL", help="The page's URL, or the folder's."),
            option(
                "--mode", type=click.Choice(MODES), metavar="|".join(modes), default=mode, help="How literally to read."
            ),
            *syntax * syntaxes,
            *refining * graph,
            option("--parser", type=click.Choice(PARSERS), default=DEFAULT_PARSER, help="The HTML parser."),
            option("--encoding", metavar="LABEL", help="Read bytes as this, whatever the page declares."),
            option(
                "--max-input-size", type=_size, metavar="SIZE", default=_LIMITS.input_size, help="Bytes of one page."
            ),
            option(
                "--max-output-size",
                type=_size,
                metavar="SIZE",
                default=_LIMITS.output_size,
                help="Characters from one page.",
            ),
            option("--max-depth", type=int, metavar="N", default=_LIMITS.depth, help="Items inside one another."),
        ]
    )


def input_options() -> Callable[[_Command], _Command]:
    fetching, rendering = _in("Fetching"), _in("Rendering (needs the browser extra)")

    def seconds(option: Callable[..., Any], name: str, help: str) -> Any:
        return option(
            f"--{name}", type=float, metavar="SECONDS", default=getattr(_FETCHING, name.replace("-", "_")), help=help
        )

    return _all(
        [
            click.argument("inputs", metavar="[INPUT]...", nargs=-1),
            fetching("--urls", metavar="FILE", multiple=True, help="A list of URLs, one a line."),
            fetching("--sitemap", metavar="URL", multiple=True, help="Every page in this sitemap or index."),
            fetching("--user-agent", metavar="TEXT", default=_FETCHING.user_agent, help="Who is asking."),
            fetching(
                "-H", "--header", metavar="'NAME: VALUE'", multiple=True, help="Sent only to the origin that you name."
            ),
            seconds(fetching, "delay", "Between requests to a host.  [default: 1, or 0.05 for a private address]"),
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
            fetching("--ignore-robots", is_flag=True, help="For a site of your own."),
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
        ]
    )


def reading_from(given: dict[str, Any]) -> Options:
    return checked_options(
        mode=given["mode"],
        syntaxes=given.get("syntax", "microdata"),
        parser=given["parser"],
        encoding=given["encoding"],
        registry=given.get("registry"),
        contexts=dict(_split(each, "=", "--context URL=FILE", last=True) for each in given.get("context", ())),
        limits=Limits(
            input_size=given["max_input_size"], output_size=given["max_output_size"], depth=given["max_depth"]
        ),
        provenance=given.get("provenance", False),
        merge=given.get("merge", False),
    )


def fetching_from(given: dict[str, Any]) -> Fetching:
    headers = dict(_split(each, ":", "--header 'Name: value'", last=False) for each in given["header"])
    same_name = {field.name: given[field.name] for field in fields(Fetching) if field.name in given}
    return Fetching(headers=headers, cache=not given["no_cache"], **same_name)


def _split(text: str, mark: str, form: str, *, last: bool) -> tuple[str, str]:
    left, found, right = text.rpartition(mark) if last else text.partition(mark)
    if not found or not left:
        raise click.UsageError(f"expected {form}")
    return left.strip(), right.strip()
