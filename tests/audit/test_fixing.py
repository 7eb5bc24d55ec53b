"""`validate --fix` and `--diff` as commands. What a fix changes is tested with `md2rdf.fix`."""

import gzip
import os
import shutil
import struct
import subprocess
from pathlib import Path

import pytest

from md2rdf.audit.fixing import FileChange, rewrite
from md2rdf.core.errors import OutputError
from tests.audit.commands import BAD_DATE, BAD_PRICE, GOOD, command, found
from tests.audit.shop import write
from tests.support import need, warc

posix_only = pytest.mark.skipif(os.name != "posix", reason="links, modes and odd names")


def test_files_are_fixed_and_what_is_left_is_reported():
    write("site", {"a.html": BAD_PRICE + BAD_DATE, "b.html": GOOD})
    untouched = Path("site/b.html").stat()
    assert found("site", "--fix", status=1) == [("site/a.html", "bad-date")]
    assert Path("site/a.html").read_text() == GOOD + BAD_DATE
    assert Path("site/b.html").stat().st_ino == untouched.st_ino
    assert "Fixed 0 findings" in command("validate", "site", "--fix", status=1).stderr


def test_what_is_excluded_or_ignored_stays_and_what_the_baseline_knows_is_fixed():
    write("site", dict.fromkeys(["drafts/a.html", "old/a.html", "a.html"], BAD_PRICE))
    Path("md2rdf.toml").write_text('exclude = ["drafts"]\n[[pages]]\nmatch = "old"\nignore = ["bad-price:price"]')
    command("validate", "site", "--write-baseline", "known.json")
    assert "1 fixed" in command("validate", "site", "--fix", "--baseline", "known.json", "--prune-baseline").stdout
    assert [path.as_posix() for path in Path("site").rglob("*.html") if path.read_text() == GOOD] == ["site/a.html"]


@posix_only
def test_modes_and_links_are_kept():
    write(".", {"real/a.html": BAD_PRICE, "site/b.html": BAD_PRICE})
    Path("real/a.html").chmod(0o640)
    Path("site/a.html").symlink_to("../real/a.html")
    Path("site/twin.html").hardlink_to("site/b.html")
    assert "Fixed 2 findings in 2 files" in command("validate", "site", "real", "--fix").stderr
    assert Path("site/a.html").is_symlink()
    assert Path("site/twin.html").samefile("site/b.html")
    assert Path("real/a.html").stat().st_mode & 0o777 == 0o640
    assert {path.read_text() for path in Path().rglob("*.*")} == {GOOD}


def test_a_read_only_file_is_refused_and_the_others_are_fixed():
    write("site", {"a.html": BAD_PRICE, "b.html": BAD_PRICE, "c.html": BAD_PRICE})
    Path("twin").hardlink_to("site/b.html")
    for name in ("a.html", "b.html"):
        Path("site", name).chmod(0o444)
    assert command("validate", "site", "--fix", status=2).stderr.count("read-only") == 2
    assert [path.read_text() for path in sorted(Path("site").iterdir())] == [BAD_PRICE, BAD_PRICE, GOOD]


@posix_only
def test_a_file_with_the_longest_name_is_fixed():
    name = "字" * 83 + ".html"
    write("site", {name: BAD_PRICE})
    command("validate", "site", "--fix")
    assert Path("site", name).read_text() == GOOD


def attributes_of(path):
    return {name: os.getxattr(path, name) for name in os.listxattr(path)}


def access_list(user):
    """As Linux stores one: the owner may write, and this user, the group and others may read."""
    entries = [(1, 6, -1), (2, 4, user), (4, 4, -1), (16, 4, -1), (32, 4, -1)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


@pytest.mark.parametrize(
    ("path", "name", "value"),
    [
        ("site/a.html", "user.origin", b"shop"),
        ("site/a.html", "system.posix_acl_access", access_list(1234)),
        ("site", "system.posix_acl_default", access_list(1234)),
    ],
    ids=["attribute", "access list", "the folder's default list"],
)
def test_access_lists_and_extended_attributes_stay_as_they_were(path, name, value):
    write("site", {"a.html": BAD_PRICE})
    try:
        os.setxattr(path, name, value)
    except (AttributeError, OSError):
        pytest.skip("this file system has no such attributes")
    before = attributes_of("site/a.html")
    command("validate", "site", "--fix")
    assert (Path("site/a.html").read_text(), attributes_of("site/a.html")) == (GOOD, before)


@pytest.mark.parametrize("is_linked", [False, True])
def test_a_file_that_cannot_be_written_stays_whole(monkeypatch, is_linked):
    def full_once(descriptor):
        monkeypatch.setattr(os, "fsync", lambda descriptor: None)
        raise OSError(28, "No space left on device")

    write("site", {"a.html": BAD_PRICE, "b.html": BAD_PRICE})
    if is_linked:
        Path("twin").hardlink_to("site/a.html")
    monkeypatch.setattr(os, "fsync", full_once)
    assert "No space left" in command("validate", "site", "--fix", status=2).stderr
    assert [path.read_text() for path in sorted(Path("site").iterdir())] == [BAD_PRICE, GOOD]


def test_an_edit_made_meanwhile_is_not_lost():
    Path("a.html").write_bytes(b"newer")
    with pytest.raises(OutputError, match="changed while"):
        rewrite(Path("a.html"), FileChange(b"older", b"fixed", 1))
    assert Path("a.html").read_bytes() == b"newer"


@pytest.mark.parametrize("name", ["URL", "site.warc.gz", "-", "a.html.gz", "disguised.html"])
def test_only_plain_files_are_fixed(name, site):
    archive = warc([("https://shop.example/", BAD_PRICE)])
    files = {"site.warc.gz": archive, "disguised.html": archive, "a.html.gz": gzip.compress(BAD_PRICE.encode())}
    for path, data in files.items():
        Path(path).write_bytes(data)
    command("validate", site.add("/", BAD_PRICE) if name == "URL" else name, "--fix", status=2, stdin=BAD_PRICE)
    assert ({path.name: path.read_bytes() for path in Path().iterdir()}, site.visits) == (files, [])


@posix_only
@pytest.mark.parametrize("tool", [["git", "apply"], ["patch", "-p1", "--binary"]], ids=lambda tool: tool[0])
@pytest.mark.parametrize("is_absolute", [False, True])
def test_the_patch_gives_what_fix_gives(tmp_path, tool, is_absolute):
    need(shutil.which(tool[0]), tool[0])
    pages = {"a.html": BAD_PRICE, "two words/é.html": f"<p>\r\n{BAD_PRICE}\r\n", 'odd"\tname.html': BAD_PRICE + "\n"}
    write("site", pages)
    Path("site/link.html").symlink_to("a.html")
    shutil.copytree("site", "fixed", symlinks=True)
    command("validate", "fixed", "--fix")
    patch = command("validate", tmp_path / "site" if is_absolute else "./site", "--diff", status=1).stdout_bytes
    assert Path("site/a.html").read_text() == BAD_PRICE
    subprocess.run(tool, input=patch, check=True, capture_output=True)
    assert [Path("site", name).read_bytes() for name in pages] == [Path("fixed", name).read_bytes() for name in pages]
    assert found("site") == []


@posix_only
def test_a_file_outside_the_working_folder_is_named_from_where_its_path_starts(tmp_path, monkeypatch):
    write(".", {"a.html": BAD_PRICE, "here/b.html": GOOD})
    monkeypatch.chdir("here")
    assert command("validate", "../a.html", "--diff", status=1).stdout.startswith("--- a/a.html\n")
    assert command("validate", tmp_path / "a.html", "--diff", status=1).stdout.startswith(f"--- a{tmp_path}/a.html\n")


def test_standard_input_can_be_patched():
    assert f"\n+{GOOD}" in command("validate", "-", "--diff", stdin=BAD_PRICE, status=1).stdout


@pytest.mark.parametrize("other", [["--fix"], ["--format", "json"], ["--write-baseline", "known.json"]])
def test_a_patch_is_all_that_diff_writes(other):
    write(".", {"a.html": BAD_PRICE})
    assert "does not go with" in command("validate", "a.html", "--diff", *other, status=2).stderr
