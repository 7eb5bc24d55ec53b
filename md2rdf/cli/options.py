"""The options of every command that reads pages: how they are declared, and how they become a `Run`."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from functools import wraps
from typing import Any, TypeAlias

import click
from click.core import ParameterSource

from md2rdf.cli.help import Decorator, help_all_option, section
from md2rdf.cli.run import Run
from md2rdf.cli.terminal import Messages, is_terminal
from md2rdf.core.errors import UsageError
from md2rdf.core.input_formats import INPUT_FORMATS
from md2rdf.core.limits import Limits
from md2rdf.core.options import DEFAULT_PARSER, MODES, PARSERS, Options
from md2rdf.pages.options import checked_options, with_base
from md2rdf.running.runner import Workers
from md2rdf.sources.fetching.settings import MAX_PAGES, RENDER_CHOICES, Fetching, Sites
from md2rdf.sources.files import read_text
from md2rdf.sources.inputs import Inputs
from md2rdf.syntaxes.table import DEFAULT_SYNTAXES, SYNTAXES

ParsedOptions: TypeAlias = dict[str, Any]
"""The values that click parsed, by option name."""

_LIMITS, _FETCHING = Limits(), Fetching()
_SIZE_UNITS = {"k": 10**3, "m": 10**6, "g": 10**9}

output_option = click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
quiet_option = click.option("-q", "--quiet", is_flag=True, help="Print only failures to standard error.")
_jobs_option = click.option(
    "--jobs", type=int, metavar="N", help="Worker processes.  [default: one for each core, if the work is long]"
)

_input_option = section("Inputs")


def combined(*options: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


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

    `mode` is the default for --mode. `graph` and `syntaxes` are as for `reading_options`. `writes` adds -o. `streams`
    says that output appears while pages are still being read. Without `needs_input` the command checks its inputs
    itself, and without `input_argument` it declares its own arguments.
    """

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        own = list(inspect.signature(command).parameters)[1:]

        @wraps(command)
        def with_run(**given: Any) -> None:
            run = _run_from(given, streams)
            if needs_input:
                run.require_inputs()
            run.refuse_to_replace_any_of([*run.inputs.names, *_other_files_read(given)])
            command(run, **{name: given[name] for name in own})

        return combined(
            *([click.argument("inputs", metavar="[INPUT]...", nargs=-1)] if input_argument else ()),
            *([output_option] if writes else ()),
            quiet_option,
            _jobs_option,
            _site_options(),
            reading_options(mode, graph=graph, syntaxes=syntaxes),
            _web_options(),
        )(with_run)

    return decorate


def _run_from(given: ParsedOptions, streams: bool) -> Run:
    base, options = reading_from(given)
    output = given.get("output")
    # A bar and data that streams to the same terminal would overwrite each other.
    messages = Messages(quiet=given["quiet"], may_show_progress=not (streams and is_terminal(output)))
    inputs = Inputs(given.get("inputs", ()), _sites_from(given, messages), base, _fetching_from(given), output)
    return Run(inputs, options, Workers(given["jobs"]), output, messages)


def _other_files_read(given: ParsedOptions) -> list[str]:
    """The files that are named beside the inputs and the settings. `text` is the query, which may be a file."""
    contexts = [each.rpartition("=")[2] for each in given.get("context", ())]
    return [*given["urls"], *contexts, *(given[name] for name in ("registry", "text", "frame") if given.get(name))]


def reading_options(mode: str, *, graph: bool = True, syntaxes: bool = True) -> Decorator:
    """The options for how to read a page.

    `graph` adds those that change only the triples, such as --merge. `syntaxes` adds --syntax and its companions.
    """
    option, graph_option = section("Reading", folded=True), section("The graph")
    syntax_options = [
        _input_option(
            "--syntax",
            metavar="A,B",
            help=f"Any of {', '.join(SYNTAXES)}, or all.  "
            f"[default: {','.join(DEFAULT_SYNTAXES)}; things and tables add opengraph]",
        ),
        option("--registry", metavar="FILE", help="A Microdata vocabulary registry, as JSON."),
        option("--context", metavar="URL=FILE", multiple=True, help="A copy of a remote JSON-LD context."),
    ]
    mode_option = (graph_option if graph else option)(
        "--mode",
        type=click.Choice(MODES),
        default=mode,
        help="w3c follows the standards to the letter, plain keeps values as written, and clean repairs them.",
    )
    graph_options = [
        graph_option("--merge", is_flag=True, help="Join one thing that a page describes in two syntaxes."),
        graph_option("--provenance", is_flag=True, help="Add the position, syntax, line and text of each value."),
        graph_option("--skolemize", is_flag=True, help="Give each blank node an IRI that lasts."),
        graph_option("--skolem-base", metavar="URL", help="Put those IRIs under URL/.well-known/genid/."),
        graph_option("--keep-language", is_flag=True, help="Use clean mode, but keep the page's language on prose."),
    ]
    return combined(
        help_all_option,
        _input_option(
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
        *(syntax_options if syntaxes else ()),
        mode_option,
        *(graph_options if graph else ()),
        option("--parser", type=click.Choice(PARSERS), default=DEFAULT_PARSER, help="The HTML parser."),
        option("--encoding", metavar="LABEL", help="Read bytes as this, whatever the page declares."),
        option(
            "--max-input-size",
            type=_size,
            metavar="SIZE",
            default=_LIMITS.input_size,
            help="The largest page, in bytes.",
        ),
        option(
            "--max-output-size",
            type=_size,
            metavar="SIZE",
            default=_LIMITS.output_size,
            help="The most characters that one page may expand to.",
        ),
        option("--max-depth", type=int, metavar="N", default=_LIMITS.depth, help="How deeply items may nest."),
    )


def reading_from(given: ParsedOptions) -> tuple[str | None, Options]:
    """The base, and the options for reading."""
    if given.get("keep_language") and is_given("mode") and given["mode"] != "clean":
        raise UsageError(f"--keep-language goes with --mode clean; {given['mode']} mode keeps every language anyway")
    options = checked_options(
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
    return with_base(given["base"], options)


def require_clean_mode(run: Run) -> None:
    """For --link. It makes `clean` the mode, whatever the command's default is."""
    if is_given("mode") and run.options.mode != "clean":
        raise UsageError("the linked graph is made from clean data, so --link takes no other --mode")
    run.options = replace(run.options, mode="clean")


def _size(text: str | int) -> int:
    number = str(text).lower().removesuffix("b")
    try:
        return int(float(number[:-1]) * _SIZE_UNITS[number[-1]]) if number[-1:] in _SIZE_UNITS else int(number)
    except (ValueError, OverflowError):
        raise click.BadParameter(f"{text!r} is not a size such as 500000 or 64M") from None


def _site_options() -> Decorator:
    return combined(
        _input_option("--crawl", metavar="URL", multiple=True, help="Read this page, and follow links on its site."),
        _input_option("--max-pages", type=int, metavar="N", help=f"Where --crawl stops.  [default: {MAX_PAGES}]"),
        _input_option("--sitemap", metavar="URL", multiple=True, help="Read every page in this sitemap or index."),
        _input_option("--urls", metavar="FILE", multiple=True, help="Read the URLs in this file, one a line."),
    )


def _web_options() -> Decorator:
    fetching, rendering = section("Fetching", folded=True), section("Rendering", folded=True)

    def seconds(option: Callable[..., Any], name: str, help: str) -> Any:
        return option(
            f"--{name}", type=float, metavar="SECONDS", default=getattr(_FETCHING, name.replace("-", "_")), help=help
        )

    return combined(
        fetching("--user-agent", metavar="TEXT", default=_FETCHING.user_agent, help="The User-Agent header."),
        fetching(
            "-H", "--header", metavar="'NAME: VALUE'", multiple=True, help="Sent only to the origin that you name."
        ),
        seconds(
            fetching, "delay", "The pause between requests to a host.  [default: 1; 0.05 if private, 0 on loopback]"
        ),
        fetching(
            "--concurrency",
            type=int,
            metavar="N",
            default=_FETCHING.concurrency,
            help="How many hosts to fetch from at once.",
        ),
        seconds(fetching, "connect-timeout", "How long to wait for a connection."),
        seconds(fetching, "read-timeout", "How long a server may stay silent."),
        seconds(fetching, "deadline", "How long a whole response may take."),
        fetching(
            "--retries",
            type=int,
            metavar="N",
            default=_FETCHING.retries,
            help="How often to try again after 429, 5xx or a dropped connection.",
        ),
        fetching("--ignore-robots", is_flag=True, help="Ignore robots.txt and nofollow, on a site of your own."),
        fetching("--no-cache", is_flag=True, help="Neither read nor write the cache."),
        fetching(
            "--cache-dir", metavar="DIR", help="The cache's folder.  [default: MD2RDF_CACHE_DIR, else your user cache]"
        ),
        fetching("--offline", is_flag=True, help="Use the cache alone."),
        fetching("--log", metavar="FILE", help="Record each fetch as a line of JSON."),
        fetching("--keep-html", metavar="FILE.warc.gz", help="Keep the responses in this web archive."),
        rendering(
            "--render",
            type=click.Choice(RENDER_CHOICES),
            default="never",
            help="Run the page's scripts in Chromium; auto does so if the page has no data. Needs the browser extra.",
        ),
        rendering("--wait-for", metavar="SELECTOR", help="Wait for this, not for the network to go quiet."),
        seconds(rendering, "render-timeout", "How long to wait for a page's scripts."),
        rendering("--screenshot", metavar="FILE", help="Save a PNG, JPEG or PDF with each item outlined."),
        rendering(
            "--chromium", metavar="PATH", help="The browser to run.  [default: MD2RDF_CHROMIUM, else found on PATH]"
        ),
        rendering("--no-sandbox", is_flag=True, help="Turn off Chromium's sandbox. Only for pages that you trust."),
    )


def _fetching_from(given: ParsedOptions) -> Fetching:
    headers = dict(split_pair(each, ":", "--header 'Name: value'", last=False) for each in given["header"])
    same_name = {field.name: given[field.name] for field in fields(Fetching) if field.name in given}
    return Fetching(headers=headers, cache=not given["no_cache"], sandbox=not given["no_sandbox"], **same_name)


def _sites_from(given: ParsedOptions, messages: Messages) -> Sites:
    max_pages = given["max_pages"]
    if max_pages is not None and not given["crawl"]:
        raise UsageError("--max-pages needs --crawl")
    urls = listed_in(given["urls"], messages)
    return Sites(urls, given["sitemap"], given["crawl"], MAX_PAGES if max_pages is None else max_pages)


def listed_in(paths: Iterable[str], messages: Messages) -> list[str]:
    """The URLs or paths in these files, one a line. Blank lines and # comments are left out."""
    listed = []
    for path in paths:
        lines = [line for line in map(str.strip, read_text(path).splitlines()) if line and not line.startswith("#")]
        if not lines:
            messages.note(f"md2rdf: {path} lists nothing")
        listed += lines
    return listed
