"""Help that lists options in sections, so that a command's own options stand out from the shared ones."""

import textwrap
from collections.abc import Callable
from typing import Any, TypeAlias

import click

Decorator: TypeAlias = Callable[[Callable[..., Any]], Callable[..., Any]]


class _SectionOption(click.Option):
    def __init__(self, *arguments: Any, section: str, is_folded: bool, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.section, self.is_folded = section, is_folded


class Command(click.Command):
    """A command whose help groups its options in sections. --help only names those of a folded section."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        described: dict[str, list[tuple[str, str]]] = {"Options": []}
        named: dict[str, list[str]] = {}
        for option in self.get_params(ctx):
            if not isinstance(option, click.Option) or not (record := option.get_help_record(ctx)):
                continue
            if isinstance(option, _SectionOption) and option.is_folded and not ctx.meta.get("help_all"):
                named.setdefault(option.section, []).append(option.opts[-1])
            else:
                described.setdefault(option.section if isinstance(option, _SectionOption) else "Options", []).append(
                    record
                )
        for title, records in described.items():
            with formatter.section(title):
                formatter.write_dl(records)
        if named:
            with formatter.section("More options, which --help-all describes"):
                for title, flags in named.items():
                    line = f"  {title + ':':<11}{' '.join(flags)}"
                    # click's own wrapping would break a flag at its hyphen.
                    text = textwrap.fill(line, formatter.width, subsequent_indent=" " * 13, break_on_hyphens=False)
                    formatter.write(text + "\n")


def section(title: str, *, folded: bool = False) -> Callable[..., Decorator]:
    """Like `click.option`, for an option that the help lists under this title."""

    def option(*names: str, help: str, **keywords: Any) -> Decorator:
        shown = keywords.get("default") not in (None, False) and not keywords.get("is_flag")
        keywords.setdefault("show_default", shown)
        return click.option(*names, cls=_SectionOption, section=title, is_folded=folded, help=help, **keywords)

    return option


def _show_all_help(ctx: click.Context, parameter: click.Parameter, is_wanted: bool) -> None:
    if is_wanted:
        ctx.meta["help_all"] = True
        click.echo(ctx.get_help())
        ctx.exit()


help_all_option = click.option(
    "--help-all",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_all_help,
    help="Describe every option and exit.",
)
