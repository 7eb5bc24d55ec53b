"""The command in this process, in a test's own folder, for tests that run it many times."""

import json

from click.testing import CliRunner

from md2rdf.cli.main import main
from tests.support import item, meta

GOOD = item("Offer", meta("price", "9.50"))
BAD_PRICE = item("Offer", meta("price", "$9.50"))
BAD_DATE = item("Offer", meta("validFrom", "soon"))


def command(*arguments, status=0, stdin=None):
    result = CliRunner().invoke(main, [*map(str, arguments), "--jobs", "1"], stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def report(*arguments, status=0):
    return json.loads(command("validate", *arguments, "--format", "json", status=status).stdout)


def found(*arguments, status=0):
    """Each finding as its page and its code."""
    pages = report(*arguments, status=status)["pages"]
    return [(page["input"].replace("\\", "/"), finding["code"]) for page in pages for finding in page["findings"]]
