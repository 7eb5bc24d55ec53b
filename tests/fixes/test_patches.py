"""The patch that `--diff` prints. tests/audit/test_fixing.py has `patch` and `git apply` use it."""

import difflib
import random
import re

from md2rdf.fixes.patches import patch


def applied(lines, diff):
    """A strict `patch`: each hunk must fit at exactly the lines that it names."""
    result, at = [], 0
    for line in diff.splitlines(keepends=True)[2:]:
        if found := re.fullmatch(rb"@@ -(\d+)(,\d+)? \+(\d+)(,\d+)? @@\n", line):
            start = int(found[1]) - (found[2] != b",0")
            result += lines[at:start]
            at = start
            assert len(result) == int(found[3]) - (found[4] != b",0")
            continue
        if not line.startswith(b"+"):
            assert lines[at] == line[1:]
            at += 1
        if not line.startswith(b"-"):
            result.append(line[1:])
    return result + lines[at:]


def test_a_patch_turns_any_lines_into_any_others():
    chance = random.Random(1)
    for _ in range(300):
        old = [b"%d\n" % chance.randrange(6) for _ in range(chance.randrange(40))]
        new = list(old)
        for _ in range(chance.randrange(4)):
            at = chance.randrange(len(new) + 1)
            new[at : at + chance.randrange(3)] = [b"%d\n" % chance.randrange(9)] * chance.randrange(3)
        assert applied(old, patch("a", b"".join(old), b"".join(new))) == new


def test_a_patch_has_the_usual_form():
    old = [b"line %d\n" % number for number in range(30)]
    new = [b"first\n", *old[1:5], *old[6:20], b"one\n", b"two\n", *old[20:]]
    expected = difflib.diff_bytes(difflib.unified_diff, old, new, b"a/page", b"b/page")
    assert patch("page", b"".join(old), b"".join(new)) == b"".join(expected)


def test_only_the_fixed_lines_change_on_a_page_that_repeats_itself():
    old = b"<li>\n<b itemprop=colour>red</b>\n</li>\n" * 500
    diff = patch("a", old, old.replace(b"colour", b"color"))
    changed = {line for line in diff.splitlines()[2:] if line[:1] in b"+-"}
    assert changed == {b"-<b itemprop=colour>red</b>", b"+<b itemprop=color>red</b>"}
