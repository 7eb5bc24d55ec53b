"""The options of every command that reads pages: how they are declared, listed in help, and turned into a `Run`."""

import inspect
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any, TypeAlias

import click
from click.core import ParameterSource

from md2rdf.cli.run import Run
from md2rdf.cli.terminal import Messages, is_terminal
from md2rdf.core.errors import UsageError
from md2rdf.core.input_formats import INPUT_FORMATS
from md2rdf.core.limits import Limits
from md2rdf.core.options import DEFAULT_PARSER, MODES, PARSERS, Options
from md2rdf.pages.options import checked_options, with_base
from md2rdf.running.runner import Workers
from md2rdf.sources.fetching.settings import MAX_PAGES, RENDER_CHOICES, Fetching, Sites
from md2rdf.sources.files import read_lines
from md2rdf.sources.inputs import Inputs
from md2rdf.sources.overwriting import refuse_to_replace
from md2rdf.syntaxes.table import DEFAULT_SYNTAXES, SYNTAXES

Decorator: TypeAlias = Callable[[Callable[..., Any]], Callable[..., Any]]
ParsedOptions: TypeAlias = dict[str, Any]
"""The values that click parsed, by option name."""

_LIMITS = Limits()
_SIZE_UNITS = {"k": 10**3, "m": 10**6, "g": 10**9}

output_option = click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
quiet_option = click.option("-q", "--quiet", is_flag=True, help="Print only failures to standard error.")
_jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help="Worker processes.  [default: one for each core, once the work proves long]",
)

_FETCHING = Fetching()


class _Option(click.Option):
    def __init__(self, *arguments: Any, section: str, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.section = section


class Command(click.Command):
    """A command whose help lists its own options first, and then the shared ones under headings."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Options": []}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                sections.setdefault(getattr(parameter, "section", "Options"), []).append(record)
        for title, records in sections.items():
            with formatter.section(title):
                formatter.write_dl(records)


def combined(*options: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def section(title: str) -> Callable[..., Decorator]:
    """Like `click.option`, for an option that the help lists under this title."""

    def option(*names: str, help: str, **keywords: Any) -> Decorator:
        shown = keywords.get("default") not in (None, False) and not keywords.get("is_flag")
        return click.option(*names, cls=_Option, section=title, help=help, show_default=shown, **keywords)

    return option


skolem_base_option = section("Reading")(
    "--skolem-base", metavar="URL", help="Give anonymous items lasting IRIs under URL/.well-known/genid/."
)


def is_given(name: str) -> bool:
    """Whether the user gave this option, and did not leave it to its default."""
    return click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT


def split_pair(text: str, mark: str, form: str, *, last: bool) -> tuple[str, str]:
    left, found, right = text.rpartition(mark) if last else text.partition(mark)
    if not found or not left:
        raise click.UsageError(f"expected {form}")
    return left.strip(), right.strip()


def takes_pages(
    mode: str,
    *,
    graph: bool = True,
    syntaxes: bool = True,
    writes: bool = True,
    streams: bool = True,
    needs_input: bool = True,
    input_argument: bool = True,
) -> Decorator:
    """Adds the shared options to a command, which is then called with a `Run` made from them and with its own options.

    `mode` is the default for --mode. `writes` adds -o. `streams` says that output appears while pages are still being
    read.
    """

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        own = list(inspect.signature(command).parameters)[1:]

        @wraps(command)
        def with_run(**given: Any) -> None:
            run = _run_from(given, streams)
            if needs_input and run.inputs.is_empty:
                raise click.UsageError("name an input: a file, a folder, a URL, - for standard input, or a whole site")
            run.refuse_to_replace_an_input(run.output)
            for output in ("output", "log", "keep_html", "screenshot"):
                refuse_to_replace(given.get(output), _other_files_read(given))
            command(run, **{name: given[name] for name in own})

        return combined(
            *([click.argument("inputs", metavar="[INPUT]...", nargs=-1)] if input_argument else ()),
            *([output_option] if writes else ()),
            quiet_option,
            _jobs_option,
            reading_options(mode, graph=graph, syntaxes=syntaxes),
            web_options(),
        )(with_run)

    return decorate


def _run_from(given: ParsedOptions, streams: bool) -> Run:
    base, options = with_base(given["base"], reading_from(given))
    output = given.get("output")
    inputs = Inputs(given.get("inputs", ()), sites_from(given), base, fetching_from(given), output)
    # A bar and data that streams to the same terminal would overwrite each other.
    messages = Messages(quiet=given["quiet"], may_show_progress=not (streams and is_terminal(output)))
    return Run(inputs, options, Workers(given["jobs"]), output, messages)


def _other_files_read(given: ParsedOptions) -> list[str]:
    several = [path for name in ("urls", "shapes", "vocabulary") for path in given.get(name) or ()]
    contexts = [each.rpartition("=")[2] for each in given.get("context", ())]
    single = [given[name] for name in ("registry", "baseline", "config", "text", "frame") if given.get(name)]
    return several + contexts + single


def reading_options(mode: str, *, graph: bool = True, syntaxes: bool = True) -> Decorator:
    """The options for how to read a page. `graph` adds those that change only the triples, such as --merge."""
    option = section("Reading")
    syntax = [
        option(
            "--syntax",
            metavar="A,B",
            help=f"Any of {', '.join(SYNTAXES)}, or all.  "
            f"[default: {','.join(DEFAULT_SYNTAXES)}; things and tables add opengraph]",
        ),
        option("--registry", metavar="FILE", help="A Microdata vocabulary registry, as JSON."),
        option("--context", metavar="URL=FILE", multiple=True, help="A copy of a remote JSON-LD context."),
    ]
    graph_options = [
        option("--provenance", is_flag=True, help="Add the position, syntax, line and text of each value."),
        option("--merge", is_flag=True, help="Join one thing that a page describes in two syntaxes."),
        option("--skolemize", is_flag=True, help="Give each anonymous item an IRI that lasts."),
        skolem_base_option,
        option("--keep-language", is_flag=True, help="Use clean mode, but keep the page's language on prose."),
    ]
    return combined(
        option(
            "--base",
            metavar="URL",
            help="The URL of the page, the folder, or a crawled build's live site; or canonical, for each page's own.",
        ),
        option(
            "--from",
            "input_format",
            type=click.Choice(list(INPUT_FORMATS)),
            help="What the inputs are.  [default: by suffix or Content-Type]",
        ),
        option("--mode", type=click.Choice(MODES), default=mode, help="How literally to read."),
        *(syntax if syntaxes else ()),
        *(graph_options if graph else ()),
        option("--parser", type=click.Choice(PARSERS), default=DEFAULT_PARSER, help="The HTML parser."),
        option("--encoding", metavar="LABEL", help="Read bytes as this, whatever the page declares."),
        option("--max-input-size", type=_size, metavar="SIZE", default=_LIMITS.input_size, help="Bytes of one page."),
        option(
            "--max-output-size",
            type=_size,
            metavar="SIZE",
            default=_LIMITS.output_size,
            help="Characters from one page.",
        ),
        option("--max-depth", type=int, metavar="N", default=_LIMITS.depth, help="Items inside one another."),
    )


def reading_from(given: ParsedOptions) -> Options:
    if given.get("keep_language") and is_given("mode") and given["mode"] != "clean":
        raise UsageError(f"--keep-language goes with --mode clean; {given['mode']} mode keeps every language anyway")
    return checked_options(
        mode=given["mode"],
        syntaxes=given.get("syntax", "microdata"),
        parser=given["parser"],
        encoding=given["encoding"],
        registry=given.get("registry"),
        contexts=dict(split_pair(each, "=", "--context URL=FILE", last=True) for each in given.get("context", ())),
        limits=Limits(
            input_size=given["max_input_size"], output_size=given["max_output_size"], depth=given["max_depth"]
        ),
        provenance=given.get("provenance", False),
        merge=given.get("merge", False),
        skolemize=given.get("skolemize", False),
        skolem_base=given.get("skolem_base"),
        keep_language=given.get("keep_language", False),
        format=given["input_format"],
    )


def _size(text: str | int) -> int:
    number = str(text).lower().removesuffix("b")
    try:
        return int(float(number[:-1]) * _SIZE_UNITS[number[-1]]) if number[-1:] in _SIZE_UNITS else int(number)
    except (ValueError, OverflowError):
        raise click.BadParameter(f"{text!r} is not a size such as 500000 or 64M") from None


def web_options() -> Decorator:
    fetching, rendering = section("Fetching"), section("Rendering (needs the browser extra)")

    def seconds(option: Callable[..., Any], name: str, help: str) -> Any:
        return option(
            f"--{name}", type=float, metavar="SECONDS", default=getattr(_FETCHING, name.replace("-", "_")), help=help
        )

    return combined(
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


def fetching_from(given: ParsedOptions) -> Fetching:
    headers = dict(split_pair(each, ":", "--header 'Name: value'", last=False) for each in given["header"])
    same_name = {field.name: given[field.name] for field in fields(Fetching) if field.name in given}
    return Fetching(headers=headers, cache=not given["no_cache"], sandbox=not given["no_sandbox"], **same_name)


def sites_from(given: ParsedOptions) -> Sites:
    max_pages = given["max_pages"]
    if max_pages is not None and not given["crawl"]:
        raise UsageError("--max-pages needs --crawl")
    urls = [url for path in given["urls"] for url in read_lines(path)]
    return Sites(urls, given["sitemap"], given["crawl"], MAX_PAGES if max_pages is None else max_pages)
