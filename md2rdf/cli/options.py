"""The options that every command that reads pages shares."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from md2rdf.cli.declaring import Decorator, Given, section, split_pair, together
from md2rdf.cli.run import Run
from md2rdf.cli.terminal import Messages, is_terminal
from md2rdf.cli.web_options import fetching_from, sites_from, web_options
from md2rdf.core.input_formats import INPUT_FORMATS
from md2rdf.core.limits import Limits
from md2rdf.core.options import DEFAULT_PARSER, MODES, PARSERS, Options
from md2rdf.pages.options import checked_options, with_base
from md2rdf.running.runner import Workers
from md2rdf.sources.inputs import Inputs
from md2rdf.sources.overwriting import refuse_to_replace
from md2rdf.syntaxes.table import DEFAULT_SYNTAXES, SYNTAXES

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
    """Gives a command the shared options, and calls it with a `Run` made from them, then its own options.

    `writes` adds -o. `streams` says that output appears while pages are still being read.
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

        return together(
            *([click.argument("inputs", metavar="[INPUT]...", nargs=-1)] if input_argument else ()),
            *([output_option] if writes else ()),
            quiet_option,
            _jobs_option,
            reading_options(mode, graph=graph, syntaxes=syntaxes),
            web_options(),
        )(with_run)

    return decorate


def _run_from(given: Given, streams: bool) -> Run:
    base, options = with_base(given["base"], reading_from(given))
    output = given.get("output")
    inputs = Inputs(given.get("inputs", ()), sites_from(given), base, fetching_from(given), output)
    # A bar and data that streams to the same terminal would overwrite each other.
    messages = Messages(quiet=given["quiet"], may_show_progress=not (streams and is_terminal(output)))
    return Run(inputs, options, Workers(given["jobs"]), output, messages)


def _other_files_read(given: Given) -> list[str]:
    several = [path for name in ("urls", "shapes", "vocabulary") for path in given.get(name) or ()]
    contexts = [each.rpartition("=")[2] for each in given.get("context", ())]
    return several + contexts + [given[name] for name in ("registry", "baseline", "config", "text") if given.get(name)]


def reading_options(mode: str, *, graph: bool = True, syntaxes: bool = True) -> Decorator:
    """`graph` adds what changes only the triples."""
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
    refining = [
        option("--provenance", is_flag=True, help="Add the position, syntax, line and text of each value."),
        option("--merge", is_flag=True, help="Join one thing that a page describes in two syntaxes."),
    ]
    return together(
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
        *(refining if graph else ()),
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


def reading_from(given: Given) -> Options:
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
        format=given["input_format"],
    )


def _size(text: str | int) -> int:
    number = str(text).lower().removesuffix("b")
    try:
        return int(float(number[:-1]) * _SIZE_UNITS[number[-1]]) if number[-1:] in _SIZE_UNITS else int(number)
    except (ValueError, OverflowError):
        raise click.BadParameter(f"{text!r} is not a size such as 500000 or 64M") from None
