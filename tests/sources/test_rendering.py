"""Pages of our own, in real Chromium."""

import json
import os
import sys

import pytest

import md2rdf
from tests.site import Site, response, sitemap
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
    site.add("/name", lambda handler: response(handler.body)(handler))
    site.add(
        "/app.js",
        response(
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


def javascript(text, **headers):
    return response(text, Content_Type="text/javascript", **headers)


def test_each_route_is_a_page(site):
    url = site.add("/app", f"<body><script>{building('location.hash')}</script>")
    moved = site.add("/old", response(status=301, Location="/app"))
    pages = read(url + "#/a", moved + "#!/b", url + "#part", render="auto")
    assert names(pages) == [["#/a"], ["#!/b"], ["#part"]]
    assert [page.url for page in pages] == [url + "#/a", url + "#!/b", url]
    listed = site.add("/sitemap.xml", sitemap([url + "#/a", url + "#/b"]))
    assert len(list(md2rdf.read(sitemaps=listed))) == 1
    assert names(md2rdf.read(sitemaps=listed, fetching=md2rdf.Fetching(render="auto"))) == [["#/a"], ["#/b"]]


def test_a_redirected_module_imports_from_where_it_is(site):
    with Site() as other:
        shared = {"Access_Control_Allow_Origin": "*"}
        other.add("/v2/name.js", javascript("export default 'Imported'", **shared))
        other.add("/v2/main.js", javascript(f"import name from './name.js'; {building('name')}", **shared))
        site.add("/latest.js", response(status=302, Location=other.url + "/v2/main.js"))
        url = site.add("/", "<body><script type=module src=/latest.js></script>")
        assert names(read(url, render="auto", headers={"X-Key": "1"})) == [["Imported"]]
    assert not any("x-key" in visit.headers for visit in other.visits)
    assert names(read(url, render="auto", headers={"X-Key": "1"}, offline=True)) == [["Imported"]]
    assert [visit.path for visit in site.visits] == ["/robots.txt", "/", "/latest.js"]


def test_cookies_last_for_one_page(site):
    site.add("/login", response(status=302, Location="/done", Set_Cookie="c=3"))
    site.add("/done", response(Set_Cookie="d=4; HttpOnly"))
    site.add("/echo", lambda handler: response(handler.headers.get("Cookie", "none"))(handler))
    echo = "await (await fetch('/echo')).text()"
    steps = f"(document.cookie = 'e=5', await fetch('/login'), {echo})"
    site.add("/page", response(f"<body><script>{building(steps)}</script>", Set_Cookie="b=2"))
    first = site.add("/", response(status=302, Location="/page", Set_Cookie="a=1"))
    second = site.add("/other", f"<body><script>{building(echo)}</script>")
    assert names(read(first, second, render="auto")) == [["a=1; b=2; e=5; c=3; d=4"], ["none"]]


def test_frames_and_workers_are_served_but_the_page_stays(site):
    with Site("127.0.0.2") as other:
        other.add("/frame.js", javascript("parent.postMessage('Framed', '*')"))
        frame = other.add("/", "<script src=/frame.js></script>")
        site.add("/worker.js", javascript("fetch('/name').then(r => r.text()).then(postMessage)"))
        site.add("/name", "Worked")
        build = f"event => {building('event.data')}"
        script = f"onmessage = new Worker('/worker.js').onmessage = {build}; open('/popup'); location = '/away'"
        [found] = names(
            read(site.add("/", f"<body><iframe src={frame}></iframe><script>{script}</script>"), render="auto")
        )
    assert (set(found), site.requests_for("/away"), site.requests_for("/popup")) == ({"Framed", "Worked"}, [], [])


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_a_sandbox_that_cannot_start_says_what_to_do(tmp_path):
    program = tmp_path / "chromium"
    program.write_text("#!/bin/sh\necho '[FATAL:zygote_host_impl_linux.cc] No usable sandbox!' >&2\nexit 1")
    program.chmod(0o755)
    done = run("convert", "-", "--render", "auto", "--chromium", program, stdin=b"<p>", status=2)
    assert ("sandbox cannot start" in done.stderr, "--no-sandbox" in done.stderr) == (True, True)
    chromium()
    page = f"<body><script>{building()}</script>".encode()
    assert "Built" in run("convert", "-", "--render", "auto", "--no-sandbox", stdin=page).stdout
