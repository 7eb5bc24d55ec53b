"""validate with two workers, --fix and diff on a folder of the real pages: python -m tests.benchmarks.commands"""

import shutil
import statistics
import tempfile
from pathlib import Path

from tests.benchmarks.measuring import command_cpu_seconds, wall_seconds
from tests.support import MD2RDF, real_pages

TURNS = 5
CPU = ", in CPU time"
VALIDATE = ["validate", "--fail-on", "never", "--no-config"]


def times_in_one_turn(site, fixed):
    """The commands take turns, so that a drift in speed hits all alike."""
    shutil.copytree(site, fixed, dirs_exist_ok=True)
    commands = {
        "validate": [*VALIDATE, site, "--jobs", 1],
        "validate --jobs 2": [*VALIDATE, site, "--jobs", 2],
        "validate --profile rich-results": [*VALIDATE, site, "--profile", "rich-results", "--jobs", 1],
        "validate --profile rich-results --jobs 2": [*VALIDATE, site, "--profile", "rich-results", "--jobs", 2],
        "validate, ten times over": [*VALIDATE, *[site] * 10, "--jobs", 1],
        "validate, ten times over --jobs 2": [*VALIDATE, *[site] * 10, "--jobs", 2],
        "validate on one page": [*VALIDATE, site / "0.html"],
        "validate --fix": [*VALIDATE, fixed, "--fix", "--jobs", 1],
        "diff with the fixed pages": ["diff", site, fixed, "--fail-on", "never", "--no-config", "--jobs", 1],
    }
    times = {name: wall_seconds(*MD2RDF, *command) for name, command in commands.items()}
    for name in ("validate", "diff with the fixed pages"):
        times[name + CPU] = command_cpu_seconds(*MD2RDF, *commands[name])
    return times


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        site = Path(name, "site")
        site.mkdir()
        for number, (_, html) in enumerate(real_pages()):
            (site / f"{number}.html").write_bytes(html)
        turns = [times_in_one_turn(site, Path(name, "fixed")) for _ in range(TURNS)]
    medians = {name: statistics.median(turn[name] for turn in turns) for name in turns[0]}
    for name, seconds in medians.items():
        if name.endswith(" --jobs 2"):
            ratio = f"{medians[name.removesuffix(' --jobs 2')] / seconds:.2f} times as fast as one worker"
        else:
            validate = medians["validate" + (CPU if name.endswith(CPU) else "")]
            ratio = f"{seconds / validate:.2f} times as long as validate"
        print(f"{name}: {seconds:.1f} s, {ratio}")
