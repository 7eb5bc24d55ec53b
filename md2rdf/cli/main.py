"""The `md2rdf` command. A command's module imports heavy libraries only when it runs."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from threading import current_thread, main_thread
from typing import Any

import click

from md2rdf.cli.terminal import FAILED, exit_after_broken_pipe
from md2rdf.core.errors import Error, QueryError
from md2rdf.core.version import __version__
from md2rdf.core.wording import printable
from md2rdf.running.pool import tune_garbage_collection

_COMMANDS = (
    "summary",
    "things",
    "table",
    "entities",
    "convert",
    "items",
    "validate",
    "diff",
    "explain",
    "shapes",
    "query",
    "load",
    "batch",
    "serve",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"md2rdf.cli.{cmd_name}"), cmd_name) if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        # click would end a closed pipe or an interrupt with status 1, which here means "validation found something".
        try:
            tune_garbage_collection()
            with _exit_cleanly_on_signals():
                return super().invoke(ctx)
        except Error as error:
            lines = str(error).split("\n") if isinstance(error, QueryError) else [str(error)]
            click.echo("md2rdf: " + "\n".join(map(printable, lines)), err=True)
            sys.exit(FAILED)
        except BrokenPipeError:
            exit_after_broken_pipe(0)
        except KeyboardInterrupt:
            sys.exit(128 + signal.SIGINT)


@contextmanager
def _exit_cleanly_on_signals() -> Iterator[None]:
    """Turns SIGTERM and SIGHUP into `SystemExit`. By default they would leave temporary files and workers behind."""

    def end(number: int, frame: object) -> None:
        sys.exit(128 + number)

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    # Under nohup a signal is ignored on purpose, and only the main thread may set a handler.
    ours = [each for each in numbers if signal.getsignal(each) == signal.SIG_DFL and current_thread() is main_thread()]
    for number in ours:
        signal.signal(number, end)
    try:
        yield
    finally:
        for number in ours:
            signal.signal(number, signal.SIG_DFL)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="md2rdf")
def main() -> None:
    """Turn the structured data in web pages into RDF; validate it and query it.

    An INPUT is a page or a data file (also .gz), - for standard input, a folder, a web archive or an http(s) URL.

    Exit status: 0 on success, 1 when validate or diff finds something, 2 for wrong usage or an unreadable input.
    """
