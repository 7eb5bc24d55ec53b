"""What the commands that give a verdict share: `validate`, `diff` and `batch --validate`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from md2rdf.cli.help import section
from md2rdf.cli.options import combined, is_given
from md2rdf.cli.terminal import FAILED, exit_after_broken_pipe
from md2rdf.validation.profiles import DEFAULT_PROFILE, PROFILES
from md2rdf.validation.shacl.time_limit import SHAPE_SECONDS

if TYPE_CHECKING:
    from md2rdf.audit.settings import Settings

_Value = TypeVar("_Value")

check_option = section("What to check")
checking_options = combined(
    check_option(
        "--profile",
        type=click.Choice(list(PROFILES)),
        default=DEFAULT_PROFILE,
        help="Check by Schema.org, also by Google's rules for rich results, or only by your own shapes.",
    ),
    check_option(
        "--ignore",
        metavar="CODE[:NAME]",
        multiple=True,
        help="Leave out findings with this code, or only those about this property, type or shape.",
    ),
    check_option("--today", metavar="DATE", help="The day by which prices expire.  [default: a capture's, else today]"),
    check_option("--shapes", metavar="FILE", multiple=True, help="SHACL shapes of your own, to add to the profile's."),
    check_option(
        "--declared-profiles", is_flag=True, help="Validate a thing only by the shapes that its dct:conformsTo names."
    ),
    check_option(
        "--max-shape-time",
        type=float,
        default=SHAPE_SECONDS,
        metavar="SECONDS",
        help="Refuse a page on which one of your shapes takes longer.",
    ),
)
settings_options = combined(
    click.option(
        "--config", metavar="FILE", help="Read these settings.  [default: the nearest md2rdf.toml or pyproject.toml]"
    ),
    click.option("--no-config", is_flag=True, help="Read no settings."),
)


def settings_from(config: str | None, no_config: bool) -> "Settings":
    from md2rdf.audit.settings import Settings, nearest_settings, settings_in

    refuse_together("config", "no_config")
    if no_config:
        return Settings()
    return nearest_settings(Path.cwd()) if config is None else settings_in(Path(config))


def flag_or_setting(name: str, flag: _Value, setting: _Value | None) -> _Value:
    """The flag if it was given, else the setting, else the flag's default."""
    return flag if is_given(name) or setting is None else setting


def refuse_together(name: str, *others: str) -> None:
    for other in others:
        if is_given(name) and is_given(other):
            raise click.UsageError(f"--{name} does not go with --{other}".replace("_", "-"))


@contextmanager
def failing_if_cut_short() -> Iterator[None]:
    """Exits with 2 if the output's pipe closes early, since pages that were never checked have not passed."""
    try:
        yield
    except BrokenPipeError:
        exit_after_broken_pipe(FAILED)
