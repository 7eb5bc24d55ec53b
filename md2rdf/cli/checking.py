"""What to check: the options that `validate` and `batch --validate` share."""

import click

from md2rdf.cli.declaring import together
from md2rdf.core.errors import UsageError
from md2rdf.core.rules.catalogue import RULES
from md2rdf.validation.profiles import DEFAULT_PROFILE, PROFILES

profile_option = click.option(
    "--profile", type=click.Choice(list(PROFILES)), default=DEFAULT_PROFILE, show_default=True, help="The shapes."
)
checking_options = together(
    profile_option,
    click.option("--shapes", metavar="FILE", multiple=True, help="SHACL shapes of your own, to add to the profile's."),
    click.option(
        "--ignore",
        metavar="CODE[:NAME]",
        multiple=True,
        help="Leave out findings with this code, or only those about this property, type or shape.",
    ),
)


def ignored_codes(ignore: tuple[str, ...]) -> frozenset[str]:
    ignored = frozenset(code.strip() for codes in ignore for code in codes.split(","))
    if unknown := sorted(ignored - RULES.keys()):
        raise UsageError(f"no finding has the code {unknown[0]!r}; md2rdf explain lists them")
    return ignored
