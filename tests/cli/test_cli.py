import gzip
import json
import os
import subprocess
import sys

import pyoxigraph as ox
import pytest

from md2rdf.html.local_files import LocalFile
from tests.support import BASE, EXAMPLES, MD2RDF, SYNTAX_OF, fingerprint, item, meta, run, script, triples, warc

PAGE = item("Thing", meta("name", "é") + "<a itemprop=url href=x></a>")


def graph_names(nquads):
    return list(dict.fromkeys(quad.graph_name.value for quad in ox.parse(nquads, ox.RdfFormat.N_QUADS)))


@pytest.mark.parametrize("format", SYNTAX_OF)
def test_many_pages_make_one_document(format, tmp_path):
    (tmp_path / "empty.html").touch()
    inputs = [tmp_path, EXAMPLES, tmp_path]
    done = run("convert", *inputs, "--to", format)
    assert fingerprint(triples(done.stdout, format)) == fingerprint(
        triples(run("convert", *inputs, "--to", "nt").stdout)
    )
    assert len(triples(done.stdout, format)) == 47
    assert triples(run("convert", tmp_path, "--to", format).stdout, format) == []


def test_a_folder_with_a_base(tmp_path):
    (tmp_path / "b c").mkdir()
    (tmp_path / "a.HTML").write_text(PAGE, "utf-8")
    (tmp_path / "b c/d#.htm.gz").write_bytes(gzip.compress(PAGE.encode()))
    (tmp_path / "notes.txt").write_text(PAGE, "utf-8")
    text = run("convert", tmp_path, "--base", "https://a.example/site", "--to", "nq").stdout
    assert graph_names(text) == ["https://a.example/site/a.HTML", "https://a.example/site/b%20c/d%23.htm.gz"]
    assert graph_names(run("convert", tmp_path / "a.HTML", "--to", "nq").stdout) == [
        LocalFile.at(tmp_path / "a.HTML").name
    ]


@pytest.mark.parametrize(
    "data", [PAGE.encode(), gzip.compress(PAGE.encode()), warc([(BASE, PAGE)])], ids=["html", "gzip", "warc"]
)
def test_standard_input_in_any_locale(data):
    assert (
        '"é"' in run("convert", "-", stdin=data, env=os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}).stdout
    )


def test_each_bad_input_gets_one_line_and_the_run_goes_on(tmp_path):
    (tmp_path / "binary.html").write_bytes(bytes(range(256)))
    (tmp_path / "cut.html.gz").write_bytes(gzip.compress(PAGE.encode())[:40])
    (tmp_path / "none").mkdir()
    done = run("convert", "missing.html", tmp_path, tmp_path / "none", "x" * 5000, EXAMPLES / "product.html", status=2)
    assert "Copper kettle" in done.stdout
    causes = ["No such file", "binary data", "ended before", "no file that ends in", "too long"]
    assert all(cause in line for cause, line in zip(causes, done.stderr.splitlines(), strict=True))


def test_a_page_that_rdf_xml_cannot_spell_costs_only_itself():
    done = run("convert", "-", EXAMPLES / "product.html", "--to", "xml", stdin=script({"1": 1}).encode(), status=2)
    assert len(triples(done.stdout, "xml")) == 8


def test_no_data_and_repairs_are_told_unless_quiet():
    assert "may be in another syntax" in run("convert", "-", stdin=b"<p>").stderr
    html = (PAGE + "".join(f"\n<i itemtype=urn:a{number}></i>" for number in range(7))).encode()
    lines = run("convert", "-", stdin=html).stderr.splitlines()
    assert (lines[0].partition("]")[0], lines[-1]) == (
        "<stdin>:2:1: warning[type-without-scope",
        "<stdin>: and 2 more; md2rdf validate lists them all",
    )
    assert run("convert", "-", "--quiet", stdin=html).stderr == ""


def test_output_is_replaced_whole_or_not_at_all(tmp_path):
    output = tmp_path / "out.nq.gz"
    output.write_text("old")
    run("convert", "missing.html", "-o", output, status=2)
    assert output.read_text() == "old"
    run("convert", EXAMPLES, "-o", output)
    assert (len(graph_names(gzip.decompress(output.read_bytes()))), list(tmp_path.iterdir())) == (4, [output])
    assert "cannot write" in run("convert", EXAMPLES, "-o", tmp_path / "no/such.ttl", status=2).stderr


def test_items():
    html = item("Thing", meta("a", 1) + meta("a", "") + "<p itemprop=b itemscope>", "itemid=urn:x").encode()
    expected = {
        "type": ["https://schema.org/Thing"],
        "id": "urn:x",
        "properties": {"a": ["1", ""], "b": [{"type": None, "id": None, "properties": {}}]},
    }
    assert json.loads(run("items", "-", stdin=html).stdout) == [expected]
    assert json.loads(run("items", "-", "--jsonl", "--base", BASE, stdin=html).stdout) == {
        "url": BASE,
        "items": [expected],
    }
    assert len(json.loads(run("items", EXAMPLES).stdout)) == 3
    assert json.loads(run("items", "-", stdin=b"").stdout) == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("convert", "name an input"),
        ("convert a b --base https://a.example/", "one page or one folder"),
        ("convert a --base nowhere", "not an absolute URL"),
        ("convert a --syntax html", "unknown syntax"),
        ("convert a --encoding klingon", "unknown encoding"),
        ("convert a --context nothing", "URL=FILE"),
        ("convert a --registry missing.json", "cannot read the registry"),
        ("convert a --max-input-size lots", "not a size"),
        ("convert --urls missing.txt", "cannot read missing.txt"),
        ("explain bad-prise", "did you mean 'bad-price'"),
        ("query ASK{}", "either inputs or a --store"),
        ("query missing.rq a", "cannot read missing.rq"),
    ],
)
def test_wrong_usage(arguments, words):
    assert words in run(*arguments.split(), status=2).stderr


def test_a_closed_pipe_is_no_error():
    with subprocess.Popen(
        [*MD2RDF, "convert", *[EXAMPLES] * 300], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def in_python(program, *arguments):
    return subprocess.run([sys.executable, "-c", program, *map(str, arguments)], capture_output=True, text=True)


def test_importing_the_package_loads_only_the_url_parser():
    program = "import sys; before = set(sys.modules); import md2rdf; print(*set(sys.modules) - before)"
    loaded = {name.partition(".")[0] for name in in_python(program).stdout.split()} - sys.stdlib_module_names
    assert {name for name in loaded if not name.startswith("_")} == {"md2rdf", "ada_url"}


@pytest.mark.parametrize("arguments", [["--help"], ["convert", EXAMPLES], ["explain", "bad-price"]])
def test_heavy_libraries_are_not_imported(arguments):
    heavy = "{'rdflib', 'pyshacl', 'pyld', 'html5lib', 'httpx2', 'rich', 'pyoxigraph', 'dask', 'fastwarc'}"
    program = (
        f"import atexit, sys, md2rdf.cli.main as m; atexit.register(lambda: print({heavy} & "
        "set(sys.modules))); m.main()"
    )
    assert in_python(program, *arguments).stdout.endswith("set()\n")


@pytest.mark.parametrize(
    ("module", "extra", "arguments"),
    [
        ("distributed", "crawl", ["batch", EXAMPLES, "-o", "out", "--scheduler", "tcp://127.0.0.1:9"]),
        ("uvicorn", "serve", ["serve"]),
        ("playwright", "browser", ["convert", EXAMPLES, "--render", "always"]),
    ],
)
def test_a_missing_extra_says_what_to_install(module, extra, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = in_python(
        f"import sys; sys.modules['{module}'] = None; from md2rdf.cli.main import main; main()", *arguments
    )
    assert (done.returncode, done.stderr.count("\n"), f"pip install '.[{extra}]'" in done.stderr) == (2, 1, True)


def test_without_turbohtml_html5lib_is_the_default():
    done = in_python(
        "import sys; sys.modules['turbohtml'] = None; from md2rdf.cli.main import main; main()", "validate", EXAMPLES
    )
    assert "2 errors in 4 pages" in done.stdout


@pytest.mark.parametrize("arguments", ["convert --urls", "batch -o out --paths"])
def test_an_empty_list_of_inputs_is_named(arguments, tmp_path):
    (tmp_path / "list.txt").write_text("# nothing today\n")
    assert "list.txt lists nothing" in run(*arguments.split(), "list.txt", cwd=tmp_path, status=2).stderr
