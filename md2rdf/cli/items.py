import click

from md2rdf.cli.help import Command
from md2rdf.cli.options import takes_pages
from md2rdf.cli.run import Run
from md2rdf.cli.terminal import check_suffix
from md2rdf.core.jsontext import dumps
from md2rdf.core.limits import WithinRecursionLimit
from md2rdf.microdata.items import as_json, check_tree_size
from md2rdf.sources.source import Read


@click.command(cls=Command)
@click.option("--jsonl", is_flag=True, help='One line of {"url", "items"} for each page.  [default: by -o\'s suffix]')
@takes_pages("plain", graph=False, syntaxes=False)
def items(run: Run, jsonl: bool) -> None:
    """Write Microdata items as one JSON array."""
    if check_suffix(run.output, (".json", ".jsonl", ".ndjson")) in (".jsonl", ".ndjson") or jsonl:
        run.write(run.values(_line))
    else:
        run.write(run.values(_array_members), "[", ",", "\n]\n")
    run.exit()


def _line(read: Read) -> str:
    with WithinRecursionLimit():
        return dumps({"url": read.record.url, "items": _trees(read)}) + "\n"


def _array_members(read: Read) -> str:
    with WithinRecursionLimit():
        return dumps(_trees(read), indent=2)[1:-2]


def _trees(read: Read) -> list[dict[str, object]]:
    check_tree_size(read.record.items, read.record.options.limits)
    return [as_json(item) for item in read.record.items]
