"""The examples in the README and docs/ run, and show what they really give."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import md2rdf
from md2rdf.cli.main import main
from md2rdf.pages.page import record_of
from md2rdf.sparql.query import prepare_here
from md2rdf.sparql.writers import parts
from md2rdf.validation.rules.catalogue import RULES
from md2rdf.validation.validator import Validator
from tests.support import EXAMPLE_SITE, EXAMPLES, ROOT, cookbook_recipes

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def each_page(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


@pytest.fixture
def _beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    shutil.copytree(EXAMPLE_SITE, tmp_path / "example-site")
    shutil.copytree(ROOT / "example-catalogue", tmp_path / "example-catalogue")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.usefixtures("_beside_the_examples")
@each_page([page for page in PAGES if blocks(page, "console")])
def test_commands_give_what_is_shown(page):
    for language, block in re.findall(r"```(\w+)\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        # A block whose first line is a comment with a file's name is a file that the reader is told to save.
        if file_name := re.match(r"# (\w+\.\w+)\n", block):
            Path(file_name[1]).write_text(block, "utf-8")
        if language != "console":
            continue
        for command, shown in re.findall(r"(?ms)^\$ (.*?[^\\])\n(.*?)(?=^\$ |\Z)", block):
            done = subprocess.run(command, shell=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            assert doctest.OutputChecker().check_output(shown, done.stdout, doctest.ELLIPSIS), (
                f"{command}\n{done.stdout}"
            )


@pytest.mark.usefixtures("_beside_the_examples")
@each_page([page for page in PAGES if blocks(page, "pycon")])
def test_python_gives_what_is_shown(page):
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(session).failed == 0


def test_commands_that_need_a_site_or_a_cluster_have_real_options():
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.replace("\\\n", "").splitlines()]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("md2rdf ")]
    assert commands
    for name, *arguments in commands:
        main.get_command(None, name).make_context(name, arguments)


def test_the_cookbook():
    recipes = cookbook_recipes()
    assert len(recipes) >= 10
    with md2rdf.Store() as store:
        for page in md2rdf.read(EXAMPLES, base="https://example.org/", mode="clean", provenance=True):
            store.add(page)
        for query, shown in recipes:
            assert "".join(parts(store._dataset.answer(prepare_here(query)), "csv")).splitlines() == shown.splitlines()


def test_the_worked_example_of_a_rule(tmp_path, monkeypatch):
    [source] = blocks(ROOT / "docs/architecture.md", "python")
    (tmp_path / "worked_example.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    rule = import_module("worked_example").NO_CAPACITY
    validator = Validator("schemaorg", rule_modules=["worked_example"])
    wrong, right = (validator.validate(record_of(md2rdf.extract(html))) for html in (rule.wrong, rule.right))
    assert ([finding.code for finding in wrong.findings], right.findings) == ([rule.code], ())


def test_the_cookbook_with_link():
    recipes = cookbook_recipes(link=True)
    assert len(recipes) >= 5
    with md2rdf.Store() as store:
        store.load(EXAMPLE_SITE, base="https://shop.example/")
        for query, shown in recipes:
            result = store._linked.current().answer(prepare_here(query))
            assert ("".join(parts(result, "csv")).splitlines(), result.notes) == (shown.splitlines(), [])


def rules_page():
    """docs/reference/rules.md. To write it again: python -m tests.test_docs"""
    sections = [
        f"## {rule.code}\n\n**{rule.severity}.** {rule.description()}\n\n"
        f"```html\n<!-- wrong -->\n{rule.shown_wrong()}\n\n<!-- right -->\n{rule.right}\n```\n"
        for rule in RULES.values()
    ]
    return "\n".join(
        ["# Rules\n\nEvery finding has one of these codes. `md2rdf explain CODE` prints the same text.\n", *sections]
    )


def test_the_rules_page_is_current():
    assert (ROOT / "docs/reference/rules.md").read_text("utf-8") == rules_page()


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def anchors(page):
    """The anchors that GitHub gives the page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)$", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each link within the repository, as its file and its anchor."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


@each_page([*PAGES, ROOT / "CHANGELOG.md"])
def test_links_lead_somewhere(page):
    assert [file for file, _ in links(page) if not file.exists()] == []
    assert [(file.name, anchor) for file, anchor in links(page) if anchor and anchor not in anchors(file)] == []


def test_the_pages_that_the_code_names_exist():
    files = [file for pattern in ("md2rdf/**/*.py", "md2rdf/**/*.js", "shapes/**/*.ttl") for file in ROOT.glob(pattern)]
    named = {name for file in files for name in re.findall(r"docs/[\w/-]+\.md(?:#[\w-]+)?", file.read_text("utf-8"))}
    real = {
        page.relative_to(ROOT).as_posix() + ending
        for page in PAGES
        for ending in ("", *(f"#{anchor}" for anchor in anchors(page)))
    }
    assert named
    assert named - real == set()


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    assert set(PAGES) - {file for file, _ in links(index)} == {ROOT / "README.md", index}


if __name__ == "__main__":
    (ROOT / "docs/reference/rules.md").write_text(rules_page(), "utf-8")
