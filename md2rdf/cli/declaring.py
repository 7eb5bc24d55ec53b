"""How options are declared, grouped and listed."""

from collections.abc import Callable
from typing import Any, TypeAlias

import click

Decorator: TypeAlias = Callable[[Callable[..., Any]], Callable[..., Any]]
Given: TypeAlias = dict[str, Any]
"""What click parsed, by each option's name. Only the modules that declare shared options see it."""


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


def together(*options: Decorator) -> Decorator:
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


def split_pair(text: str, mark: str, form: str, *, last: bool) -> tuple[str, str]:
    left, found, right = text.rpartition(mark) if last else text.partition(mark)
    if not found or not left:
        raise click.UsageError(f"expected {form}")
    return left.strip(), right.strip()
