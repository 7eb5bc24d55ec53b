import re

import pytest
from click.testing import CliRunner

from md2rdf.cli.main import main

READERS = [name for name in main.list_commands(None) if name not in ("explain", "shapes", "serve")]


def help_of(*arguments):
    done = CliRunner().invoke(main, arguments, terminal_width=80)
    assert done.exit_code == 0, done.output
    return done.output


def described(text):
    return set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.MULTILINE))


@pytest.mark.parametrize("name", READERS)
def test_help_names_every_option_and_help_all_describes_them(name):
    flags = {flag for each in main.get_command(None, name).params for flag in each.opts if flag.startswith("--")}
    short = help_of(name, "--help")
    assert flags <= set(re.findall(r"--[\w-]+", short))
    assert not described(short) & {"--read-timeout", "--chromium", "--parser"}
    assert flags <= described(help_of(name, "--help-all"))


def test_help_describes_the_ways_to_name_a_site():
    assert {"--crawl", "--sitemap", "--base", "--fix"} <= described(help_of("validate", "-h"))


def test_no_summary_of_a_command_is_cut_short():
    assert "...\n" not in help_of("--help").partition("Commands:")[2]
