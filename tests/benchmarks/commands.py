"""How long the commands take by the clock, with start-up: python -m tests.benchmarks.commands [startup|jobs|fixing]...

With no argument it runs `startup` and `jobs`. Run it on an idle machine.
"""

import os
import shutil
import statistics
import sys
import tarfile
import tempfile
from pathlib import Path

from tests.benchmarks.measuring import wall_seconds
from tests.support import EXAMPLES, MD2RDF, real_pages, shared

VALIDATE = ["validate", "--fail-on", "never", "--no-config"]
RICH_RESULTS = ["--profile", "rich-results"]
ALONE = ["--jobs", 1]


def median_seconds(commands, turns, before_each_turn=lambda: None):
    """The commands take turns, so that a drift in speed hits all alike."""
    times = {name: [] for name in commands}
    for _ in range(turns):
        before_each_turn()
        for name, arguments in commands.items():
            times[name].append(wall_seconds(*MD2RDF, *arguments))
    return {name: statistics.median(each) for name, each in times.items()}


def startup(folder):
    """`validate` on one small page, as a multiple of `convert`."""
    for page, options in (("product", []), ("recipe", []), ("mistakes", []), ("mistakes", RICH_RESULTS)):
        path = EXAMPLES / f"{page}.html"
        commands = {"convert": ["convert", path], "validate": [*VALIDATE, path, *options]}
        convert, validate = median_seconds(commands, turns=5).values()
        ratio = f"{validate / convert:.2f} times convert's {convert:.2f} s"
        print("validate", path.name, *options, f"takes {validate:.2f} s, {ratio}")


def jobs(folder):
    """The default number of workers, and two, beside one."""
    real = real_pages_in(folder)
    inputs = {
        "one page": EXAMPLES / "product.html",
        "20 pages": site_in(folder, "agency"),
        "341 pages": (site := site_in(folder, "turbos")),
        "3,069 pages": copies_in(folder, site, 9),
        "the real pages": real,
    }
    for command in (VALIDATE, ["convert"], ["table", "Product", "--format", "csv"]):
        for name, path in inputs.items():
            commands = {"one": [*command, path, *ALONE], "the default": [*command, path]}
            if command is VALIDATE and path is real:
                commands["--jobs 2"] = [*command, path, "--jobs", 2]
            seconds = median_seconds(commands, turns=3)
            one = seconds.pop("one")
            speeds = ", ".join(f"{workers} is {one / each:.2f} times as fast" for workers, each in seconds.items())
            print(f"{command[0]} on {name} takes {one:.2f} s with --jobs 1; {speeds}")


def fixing(folder):
    """`--fix` and `diff` on the real pages, as multiples of `validate`."""
    real, fixed = real_pages_in(folder), folder / "fixed"
    commands = {
        "validate": [*VALIDATE, real, *ALONE],
        "validate --fix": [*VALIDATE, fixed, "--fix", *ALONE],
        "diff with the fixed pages": ["diff", real, fixed, "--fail-on", "never", "--no-config", *ALONE],
    }
    seconds = median_seconds(commands, 3, lambda: shutil.copytree(real, fixed, dirs_exist_ok=True))
    for name, each in seconds.items():
        print(f"{name} takes {each:.1f} s, {each / seconds['validate']:.2f} times as long as validate")


def real_pages_in(folder):
    (folder / "real").mkdir(exist_ok=True)
    for number, (_, html) in enumerate(real_pages()):
        (folder / f"real/{number}.html").write_bytes(html)
    return folder / "real"


def copies_in(folder, site, count):
    for number in range(count):
        shutil.copytree(site, folder / f"copies/{number}")
    return folder / "copies"


def site_in(folder, name):
    with tarfile.open(shared(f"sites/{name}.tar.xz")) as archive:
        archive.extractall(folder / name, filter="data")
    return folder / name


if __name__ == "__main__":
    parts = {each.__name__: each for each in (startup, jobs, fixing)}
    with tempfile.TemporaryDirectory() as temporary:
        # An installed package has its bytecode, which a checkout may lack. The first turn writes it, and is outvoted.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = temporary
        for part in sys.argv[1:] or ["startup", "jobs"]:
            parts[part](Path(temporary))
