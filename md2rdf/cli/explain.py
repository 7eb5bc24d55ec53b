import click

from md2rdf.cli.terminal import opened_output
from md2rdf.values.spelling import unknown_name


@click.command()
@click.argument("code", required=False)
def explain(code: str | None) -> None:
    """Say what a finding means and how to fix it.

    Without a CODE, list them all.
    """
    from md2rdf.validation.rules.catalogue import RULES

    if code is not None and code not in RULES:
        raise unknown_name("no finding has the code", code, RULES, "md2rdf explain lists them")
    with opened_output(None) as write:
        if code is None:
            write("".join(f"{rule.code:<26}{rule.severity}\n" for rule in RULES.values()))
        else:
            write(f"{code} ({RULES[code].severity})\n\n{RULES[code].explanation()}")
