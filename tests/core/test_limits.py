"""Each stated limit, in a process whose memory and CPU time are capped."""

import gzip
import subprocess
import sys

import pytest

import md2rdf
from tests.support import BASE, codes, item, meta, run, script


def capped():
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (700_000_000,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def chain(length, names="x"):
    links = "".join(f"<p id=i{n} itemprop='{names}' itemscope itemref=i{n + 1}></p>" for n in range(length))
    return f"<p itemscope itemref=i0></p>{links}<p id=i{length}>"


LONG = "https://a.example/" + "x" * 200_000 + "/"
HOSTILE = {
    "nested text": (
        "convert",
        lambda: "<div itemscope>" + "<div itemprop=x>" * 500 + "w" * 200_000,
        "--max-output-size",
    ),
    "nested empty nodes": (
        "convert",
        lambda: "<div itemscope>" + "<div itemprop=x>" * 400 + "<br>" * 50_000,
        "--max-output-size",
    ),
    "nested rdfa": ("convert", lambda: "<div property=urn:x>" * 500 + "w" * 200_000, "--max-output-size"),
    "many names": (
        "convert",
        lambda: item("A", meta(" ".join(map(str, range(20_000))), "w" * 200_000)),
        "--max-output-size",
    ),
    "many owners": (
        "convert",
        lambda: "<i itemscope itemref=a></i>" * 5000 + "<p id=a>" + meta("x", "") * 5000,
        "--max-output-size",
    ),
    "long base": (
        "convert",
        lambda: f"<base href={LONG}>" + item("A", "<img itemprop=x src=a>" * 20_000),
        "--max-output-size",
    ),
    "long id": ("convert", lambda: script({"@id": LONG, "x": list(range(20_000))}), "--max-output-size"),
    "long vocab": (
        "convert",
        lambda: script({"@context": {"@vocab": LONG}, **{f"k{n}": 1 for n in range(20_000)}}),
        "--max-output-size",
    ),
    "doubling items": ("items", lambda: chain(60, "x y"), "--max-output-size"),
    "deep items": ("convert", lambda: "<div itemscope>" + "<div itemprop=x itemscope>" * 200, "--max-depth"),
    "long itemref chain": ("convert", lambda: chain(20_000), "--max-depth"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
class TestUnderCaps:
    @pytest.mark.parametrize("name", HOSTILE)
    def test_is_refused(self, name):
        command, html, option = HOSTILE[name]
        done = run(command, "-", stdin=html().encode(), status=2, preexec_fn=capped)
        assert (done.stdout, done.stderr.count("\n"), option in done.stderr) == ("", 1, True)

    def test_a_gzip_bomb(self, tmp_path):
        (tmp_path / "a.html.gz").write_bytes(gzip.compress(b" " * 10_000_000) * 1000)
        assert "--max-input-size" in run("convert", tmp_path, status=2, preexec_fn=capped).stderr

    def test_html5lib_refuses_endless_nesting(self):
        done = run("convert", "-", "--parser", "html5lib", stdin=b"<div>" * 200_000, status=2, preexec_fn=capped)
        assert "limit of the html5lib parser" in done.stderr

    @pytest.mark.parametrize(
        "text",
        [
            '{"a": "' + '" ' * 100_000,
            '{"a": ["' + '", ' * 100_000,
            "{" + " " * 300_000 + "x",
            '{"a":1,' + '"a":2,' * 50_000,
            "/*" * 200_000,
            '{"a":"x' + '"' + "," * 200_000 + "x",
        ],
        ids=range(6),
    )
    def test_repair_takes_linear_time(self, text):
        assert "broken-json" in run("convert", "-", stdin=script(text).encode(), preexec_fn=capped).stderr

    def test_long_values_are_cleaned_and_validated(self):
        texts = [
            "1" * 200_000,
            "a/" * 100_000 + " ",
            "a." * 100_000,
            "http://" + "a" * 200_000 + " b",
            " " * 200_000 + "x",
            "schema.org" + "/" * 200_000 + "#a#",
        ]
        html = script(
            {"@type": "Thing", **dict.fromkeys(["url", "price", "startDate", "cookTime", "availability"], texts)}
        )
        assert (
            "XMLSchema"
            not in run("convert", "-", "--mode", "clean", "--base", BASE, stdin=html.encode(), preexec_fn=capped).stdout
        )
        assert "bad-date" in run("validate", "-", stdin=html.encode(), status=1, preexec_fn=capped).stdout


def test_limits_are_adjustable():
    assert len(md2rdf.extract(chain(199))._record.graph.statements) == 199
    assert len(md2rdf.extract(chain(3000), limits=md2rdf.Limits(depth=3001)).serialize().splitlines()) > 3000
    for limits in (md2rdf.Limits(input_size=10), md2rdf.Limits(output_size=10)):
        with pytest.raises(md2rdf.LimitError):
            md2rdf.extract(item("Thing"), limits=limits)


def test_shared_items_stay_small_as_rdf():
    assert len(md2rdf.extract(chain(60, "x y"))._record.graph.statements) == 120
    with pytest.raises(md2rdf.LimitError):
        md2rdf.extract_microdata(chain(60, "x y"))


def test_deep_json_costs_only_its_block():
    deep = '{"@context": "https://schema.org", "x": ' + '{"x": ' * 250 + "1" + "}" * 251
    page = md2rdf.extract(script(deep) + item("Thing"))
    assert (codes(page), len(page._record.graph.statements)) == (["broken-json"], 1)


@pytest.mark.parametrize("depth", range(504, 514))
def test_the_parsers_depth_cap_is_never_a_silent_misread(depth):
    page = md2rdf.extract("<div>" * depth + item("Thing", "<p><b itemprop=name>a<i>b</i></b></p>"))
    assert "markup-too-deep" in codes(page) or page.items[0].properties == {"name": ["ab"]}


def test_reading_opens_no_socket_and_no_file_of_the_pages_choosing(tmp_path):
    secret = (tmp_path / "secret.json").as_uri()
    remote = [secret, "http://127.0.0.1:9/c", "c.json"]
    blocks = [
        {"@context": context, "a": 1}
        for url in remote
        for context in (url, [url, {}], {"@import": url}, {"a": {"@id": "urn:a", "@context": url}})
    ]
    html = "".join(
        [*map(script, blocks), script(f'"{secret}"'), f'<!DOCTYPE a SYSTEM "{secret}"><p vocab="{secret}" typeof=A>']
    )
    program = """
import sys, md2rdf
seen = []
watched = ("open", "socket.connect", "socket.getaddrinfo", "urllib.Request")
sys.addaudithook(lambda event, args: seen.append((event, str(args[0]))) if event in watched else None)
html = sys.stdin.read()
for mode in ("w3c", "plain", "clean"):
    md2rdf.validate(md2rdf.extract(html, sys.argv[1], mode=mode, syntaxes="all"))
md2rdf.extract_all(html, sys.argv[1])
print([each for each in seen if each[0] != "open" or "secret" in each[1] or each[1].endswith("/c.json")], len(seen) > 0)
"""
    done = subprocess.run([sys.executable, "-c", program, secret], input=html, text=True, capture_output=True)
    assert done.stdout == "[] True\n", done.stderr


def test_markup_that_html5lib_cannot_parse_is_that_pages_error():
    with pytest.raises(md2rdf.SourceError, match="html5lib fails"):
        md2rdf.extract("<table><svg><html>", parser="html5lib")
