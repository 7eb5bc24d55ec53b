"""An output never replaces an input, and its suffix never lies."""

import signal
import subprocess
import sys

import pytest

from tests.support import EXAMPLES, MD2RDF, run, wait_until

PAGE = (EXAMPLES / "product.html").read_bytes()


@pytest.mark.parametrize(
    "arguments",
    [
        "convert site/a.html -o site/a.html --to nt",
        "convert site/a.html -o link.txt",
        "convert data.ttl -o ./data.ttl",
        "validate site -o site/a.html",
        "validate site --shapes data.ttl -o data.ttl",
        "convert site --log site/a.html",
        "items site/a.html --keep-html link.txt",
    ],
)
def test_an_output_never_replaces_an_input(arguments, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/a.html").write_bytes(PAGE)
    (tmp_path / "data.ttl").write_text("<a:s> <a:p> 1 .")
    (tmp_path / "link.txt").symlink_to("site/a.html")
    assert "will not write" in run(*arguments.split(), cwd=tmp_path, status=2).stderr
    assert ((tmp_path / "site/a.html").read_bytes(), (tmp_path / "data.ttl").read_text()) == (PAGE, "<a:s> <a:p> 1 .")


@pytest.mark.parametrize("flag", ["-o", "--log", "--keep-html", "--write-baseline"])
@pytest.mark.parametrize("name", ["feed.csv", "shapes.ttl", "md2rdf.toml"])
def test_nor_a_file_that_the_settings_name(flag, name, tmp_path):
    files = {
        "feed.csv": "id,link,price\n1,https://shop.example/a,1.00 EUR\n",
        "shapes.ttl": (EXAMPLES / "shop-shapes.ttl").read_text(),
        "md2rdf.toml": 'feed = "feed.csv"\nshapes = ["shapes.ttl"]\n',
    }
    for each, text in files.items():
        (tmp_path / each).write_text(text)
    done = run("validate", EXAMPLES / "product.html", flag, name, cwd=tmp_path, status=2)
    assert f"will not write {name}" in done.stderr
    assert (tmp_path / name).read_text() == files[name]


def test_nor_the_file_on_standard_input(tmp_path):
    (tmp_path / "a").write_bytes(PAGE)
    with (tmp_path / "a").open("rb") as file:
        done = subprocess.run([*MD2RDF, "convert", "-", "-o", tmp_path / "a"], stdin=file, capture_output=True)
    assert (done.returncode, (tmp_path / "a").read_bytes()) == (2, PAGE)


def test_an_earlier_output_in_the_input_folder_is_replaced(tmp_path):
    (tmp_path / "a.html").write_bytes(PAGE)
    (tmp_path / "out.ttl").write_text("old")
    run("convert", tmp_path, "-o", tmp_path / "out.ttl")
    assert "schema:Product" in (tmp_path / "out.ttl").read_text()


@pytest.mark.parametrize("command", ["convert", "convert --to nt", "items", "items --jsonl", "validate"])
@pytest.mark.parametrize("name", ["x.parquet", "x.XLSX", "x.zip"])
def test_a_well_known_suffix_is_written_or_refused(command, name, tmp_path):
    assert "cannot write a" in run(*command.split(), EXAMPLES, "-o", tmp_path / name, status=2).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["x.txt", "x.out", "x"])
def test_other_suffixes_keep_the_default(name, tmp_path):
    run("convert", EXAMPLES, "-o", tmp_path / name)
    assert (tmp_path / name).read_text().startswith("@prefix")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without telling it")
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_leaves_no_temporary_file(number, tmp_path):
    command = [*MD2RDF, "convert", EXAMPLES, "-", "-o", tmp_path / "out.ttl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        wait_until(lambda: list(tmp_path.iterdir()))
        process.send_signal(number)
        assert (process.wait(30), process.stderr.read()) == (128 + number, b"")
    assert not list(tmp_path.iterdir())
