"""Pages of our own, in real Chromium."""

import json
import os

import pytest

import md2rdf
from tests.site import answer
from tests.support import chromium, item, meta, run

BUILT = item("Product", meta("name", "NAME") + "<b itemprop=colour>red</b>")


def building(name="'Built'", after=0):
    return f"setTimeout(async () => document.body.innerHTML += {json.dumps(BUILT)}.replace('NAME', {name}), {after})"


def read(*inputs, **settings):
    chromium()
    return list(md2rdf.read(*inputs, fetching=md2rdf.Fetching(delay=0, **settings)))


def names(pages):
    return [[each.properties["name"][0] for each in page.items] for page in pages]


def test_auto_renders_only_what_has_no_data(site):
    site.add("/name", lambda handler: answer(handler.body)(handler))
    site.add(
        "/app.js",
        answer(
            building("await (await fetch('/name', {method: 'POST', body: 'Crème'})).text()"),
            Content_Type="text/javascript",
        ),
    )
    shell = site.add("/shell", '<meta property="x:y" content="z"><body><script src="/app.js"></script>')
    static = site.add("/static", item("Thing", meta("name", "Static")) + f"<script>{building()}</script>")
    assert names(read(shell, static)) == [[], ["Static"]]
    assert names(read(shell, static, render="auto")) == [["Crème"], ["Static"]]
    assert names(read(static, render="always")) == [["Static", "Built"]]


def test_waiting(site):
    url = site.add("/", f"<body><script>{building(after=1500)}</script>")
    assert names(read(url, render="always", wait_for="[itemscope]")) == [["Built"]]
    with pytest.raises(md2rdf.SourceError, match="did not appear"):
        read(url, render="always", wait_for="#never", render_timeout=1)


def test_a_page_that_never_yields_costs_only_itself(site):
    chromium()
    urls = site.add("/stuck", "<script>while (true);</script>"), site.add("/", f"<body><script>{building()}</script>")
    done = run("convert", *urls, "--render", "always", "--render-timeout", "3", status=2)
    assert ("rendering failed" in done.stderr, "Built" in done.stdout) == (True, True)


def test_a_files_scripts_reach_neither_the_disk_nor_a_private_address(site, tmp_path):
    (tmp_path / "secret.js").write_text("window.secret = 'leaked'")
    sources = ["secret.js", (tmp_path / "secret.js").as_uri(), site.add("/secret.js", "window.secret = 'leaked'")]
    scripts = "".join(f'<script src="{source}"></script>' for source in sources)
    socket = f"new WebSocket('{site.url.replace('http', 'ws')}/socket');"
    (tmp_path / "a.html").write_text(f"<body>{scripts}<script>{socket}{building('window.secret ?? 0')}</script>")
    assert (names(read(tmp_path / "a.html", render="always")), site.visits) == ([["0"]], [])


def test_findings_say_that_lines_are_the_rendered_htmls_and_the_archive_keeps_it(site, tmp_path):
    chromium()
    url, kept = site.add("/", f"<body><script>{building()}</script>"), tmp_path / "kept.warc.gz"
    report = run("validate", url, "--render", "auto", "--keep-html", kept, status=1).stdout
    assert "lines refer to the rendered HTML" in report
    assert run("validate", kept, status=1).stdout == report


def test_screenshots(site, tmp_path):
    banner = '<div class="cookie-wall" style="position: fixed; inset: 0; background: black">Accept</div>'
    urls = site.add("/banner", BUILT + banner), site.add("/plain", BUILT), site.add("/bare", "<b>red</b>")
    read(*urls, screenshot=tmp_path / "a.png")
    banner, plain, bare = ((tmp_path / name).read_bytes() for name in ("a.png", "a-2.png", "a-3.png"))
    assert banner == plain != bare
    read(urls[0], screenshot=tmp_path / "a.pdf")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_with_no_chromium_it_says_how_to_get_one(tmp_path):
    environment = os.environ | {"PATH": "", "MD2RDF_CHROMIUM": "", "PLAYWRIGHT_BROWSERS_PATH": str(tmp_path)}
    assert (
        "apt install chromium"
        in run("convert", "-", "--render", "auto", stdin=b"<p>", env=environment, status=2).stderr
    )
