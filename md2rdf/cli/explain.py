import click

from md2rdf.cli.terminal import opened_output


@click.command()
@click.argument("name", nargs=-1)
def explain(name: tuple[str, ...]) -> None:
    """Explain a finding, a type, a property or a rich result.

    NAME is a code such as bad-price, a Schema.org term such as Product or gtin13, or a feature such as
    "Merchant listing". Without one, list the codes and the features.
    """
    from md2rdf.explain.lookup import contents, explanation

    text = explanation(" ".join(name)) if name else contents()
    with opened_output(None) as write:
        write(text)
