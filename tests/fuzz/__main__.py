"""Coverage-guided fuzzing: python -m tests.fuzz TARGET [libFuzzer options, such as -max_total_time=180]"""

import logging
import pkgutil
import sys
from importlib import import_module

import atheris

with atheris.instrument_imports(include=["md2rdf"]):
    import md2rdf

    # What loads on first use would otherwise go without coverage.
    for package in ("audit", "clean", "fixes", "html", "syntaxes", "things", "validation", "values"):
        for module in pkgutil.walk_packages([f"{md2rdf.__path__[0]}/{package}"], f"md2rdf.{package}."):
            import_module(module.name)

from tests.fuzz.targets import SCRATCH, TARGETS
from tests.fuzz.words import WORDS

if __name__ == "__main__":
    if sys.argv[1:2] == [] or sys.argv[1] not in TARGETS:
        sys.exit(f"name a target: {', '.join(TARGETS)}")
    logging.disable()
    target, examples = TARGETS[sys.argv[1]]
    (SCRATCH / "corpus").mkdir()
    for number, example in enumerate(examples()):
        choice, data = example if isinstance(example, tuple) else (number % 256, example)
        (SCRATCH / "corpus" / str(number)).write_bytes(bytes([choice]) + data)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS if word)
    (SCRATCH / "words").write_text("".join(f'"{word}"\n' for word in escaped))
    options = [f"-dict={SCRATCH}/words", f"-artifact_prefix={SCRATCH}/", "-max_len=2000", "-timeout=10", *sys.argv[2:]]

    def one_input(data):
        if data:
            target(data[1:], data[0])

    atheris.Setup([sys.argv[0], *options, str(SCRATCH / "corpus")], one_input)
    atheris.Fuzz()
