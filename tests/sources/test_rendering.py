"""Pages of our own, in real Chromium."""

import asyncio
import json
import os
import sys
import threading

import pytest

import md2rdf
from tests.site import Site, response, sitemap
from tests.support import chromium, item, meta, run, script, wait_until

BUILT = item("Product", meta("name", "NAME") + "<b itemprop=colour>red</b>")


def building(name="'Built'", after=0):
    return f"setTimeout(async () => document.body.innerHTML += {json.dumps(BUILT)}.replace('NAME', {name}), {after})"


def read(*inputs, **settings):
    chromium()
    return list(md2rdf.read(*inputs, fetching=md2rdf.Fetching(delay=0, sandbox=False, **settings)))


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
    done = run("convert", *urls, "--render", "always", "--render-timeout", "3", "--no-sandbox", status=2)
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
    report = run("validate", url, "--render", "auto", "--no-sandbox", "--keep-html", kept, status=1).stdout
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
    rendering = md2rdf.Fetching(render="auto", sandbox=False)
    assert names(md2rdf.read(sitemaps=listed, fetching=rendering)) == [["#/a"], ["#/b"]]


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
@pytest.mark.parametrize("user", [0, 1000])
def test_a_sandbox_that_cannot_start_says_what_to_do(site, tmp_path, monkeypatch, user):
    program, started = tmp_path / "chromium", tmp_path / "started"
    program.write_text(f"#!/bin/sh\ntouch {started}\necho '[FATAL:zygote_host.cc] No usable sandbox!' >&2\nexit 1")
    program.chmod(0o755)
    monkeypatch.setattr(os, "geteuid", lambda: user)
    url = site.add("/", "<p>")
    for settings in ({"render": "auto"}, {"screenshot": tmp_path / "a.png"}):
        with pytest.raises(md2rdf.UsageError, match=r"sandbox cannot start.*--no-sandbox"):
            list(md2rdf.read(url, fetching=md2rdf.Fetching(chromium=program, **settings)))
    assert started.exists() == (user != 0)


def test_as_root_the_command_renders_only_with_no_sandbox():
    chromium()
    page = f"<body><script>{building()}</script>".encode()
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        refused = run("convert", "-", "--render", "auto", stdin=page, status=2)
        assert ("--no-sandbox" in refused.stderr, refused.stdout) == (True, "")
    assert "Built" in run("convert", "-", "--render", "auto", "--no-sandbox", stdin=page).stdout


@pytest.fixture
def test_over():
    """For responses that last as long as the test."""
    over = threading.Event()
    yield over
    over.set()


def test_slow_requests_do_not_hold_up_the_one_with_the_data(site):
    dropped = []

    def never_answer(handler):
        handler.connection.recv(1)  # which returns when the client hangs up
        dropped.append(handler.path)

    widgets = [site.add(f"/widget{number}", never_answer) for number in range(12)]
    site.add("/name", "Fetched")
    fetches = f"{json.dumps(widgets)}.forEach(url => fetch(url));"
    name = "await (await fetch('/name')).text()"
    url = site.add("/", f"<body><script>{fetches}{building(name)}</script>")
    settings = md2rdf.Fetching(render="auto", wait_for="[itemscope]", read_timeout=900, deadline=900, sandbox=False)
    chromium()
    pages = md2rdf.read(url, fetching=settings)
    assert names([next(pages)]) == [["Fetched"]]
    wait_until(lambda: len(dropped) == len(widgets))  # with the page, not with the run
    assert list(pages) == []


def test_an_endless_event_stream_gives_its_first_events_once(site, test_over):
    def stream(handler):
        response("retry: 1\ndata: Streamed\n\n", Content_Type="text/event-stream", Content_Length=None)(handler)
        while not test_over.wait(0.1):
            handler.wfile.write(b": still here\n\n")

    site.add("/events", stream)
    url = site.add("/", f"<body><script>new EventSource('/events').onmessage = e => {building('e.data')}</script>")
    assert names(read(url, render="auto", deadline=900, render_timeout=900)) == [["Streamed"]]


def test_a_script_that_never_arrives_costs_only_itself_and_is_named(site, test_over):
    chromium()
    site.add("/slow.js", lambda handler: test_over.wait())
    url = site.add("/", f"<body><script src=/slow.js></script><script>{building()}</script>{BUILT}")
    waits = ["--render-timeout", "3", "--read-timeout", "900", "--deadline", "900"]
    done = run("convert", url, "--render", "always", "--no-sandbox", *waits)
    assert ('"NAME"' in done.stdout, "/slow.js" in done.stderr, "--render-timeout" in done.stderr) == (True,) * 3


def test_a_script_that_tries_to_leave_does_not_cost_the_rest_of_the_page(site):
    attempts = [
        "location.replace('/away')",
        "location.href = 'about:blank'",
        "location.reload()",
        "history.back()",
        "document.forms[0].submit()",
        "document.forms[0].requestSubmit()",
    ]
    # On a busy machine, a timer alone may fire while the parser is inside the item, and would cut that short.
    site.add("/late.js", javascript(f"addEventListener('DOMContentLoaded', () => {building()})"))
    rest = f"<script src=/late.js></script>{BUILT}"
    urls = [
        site.add(f"/{number}", f"<form action=/away></form><script>{attempt}</script>{rest}")
        for number, attempt in enumerate(attempts)
    ]
    assert [sorted(each) for each in names(read(*urls, render="always"))] == [["Built", "NAME"]] * len(attempts)
    assert not any(visit.path.startswith("/away") for visit in site.visits)


def test_an_apps_own_router_still_works(site):
    routing = "navigation.addEventListener('navigate', e => e.intercept()); location.assign('/b');"
    pushing = "history.pushState(0, '', '/c');"
    urls = [
        site.add(f"/app{number}", f"<body><script>{move}{building('location.pathname')}</script>")
        for number, move in enumerate([routing, pushing])
    ]
    assert names(read(*urls, render="auto")) == [["/b"], ["/c"]]


BUILDS_WHAT_HTML_CANNOT_SPELL = r"""
const add = (parent, tag, attributes, text = "") => {
  const element = parent.appendChild(document.createElement(tag));
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  element.append(text);
  return element;
};
const product = add(document.body, "p", {itemscope: "", itemtype: "https://schema.org/Product"});
add(product, "div", {itemprop: "name"}, "Pots & <pans>");
add(product, "td", {itemprop: "sku"}, "7");
add(product, "meta", {itemprop: "description", content: 'One\n"two"'});
const book = {"@context": "https://schema.org", "@type": "Book", name: "<\/script> <!-- ]]>", nmae: "a&b"};
add(document.head, "script", {type: "application/ld+json"}).append(JSON.stringify(book, null, 1));
Array.from = Array.prototype.map = () => [];
"""


@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
def test_the_rendered_dom_is_read_as_it_stands(site, tmp_path, parser):
    chromium()
    awkward = '<form @click="a" :b="c"><input name=attributes><input name=childNodes></form><o:p>\x0b</o:p>'
    hidden = f"<noscript>{item('Thing', meta('name', 'Unscripted'))}</noscript><template>{BUILT}</template>"
    url = site.add("/", f"<body>{awkward}{hidden}<script>{BUILDS_WHAT_HTML_CANNOT_SPELL}</script>")
    kept = tmp_path / "kept.warc"
    settings = md2rdf.Fetching(render="always", sandbox=False, keep_html=kept)
    [page] = md2rdf.read(url, fetching=settings, parser=parser, mode="w3c")
    assert [dict(each.properties) for each in page.items] == [
        {"name": ["Unscripted"]},
        {"name": ["Pots & <pans>"], "sku": ["7"], "description": ['One\n"two"']},
    ]
    assert ('"</script> <!-- ]]>"' in page.serialize("nt"), page.findings) == (True, ())
    [again] = md2rdf.read(kept, parser=parser, mode="w3c")
    assert again.serialize("nt") == page.serialize("nt")
    [misspelt] = [each for each in md2rdf.validate(again).findings if each.code == "unknown-property"]
    assert again._record.source.text.split("\n")[misspelt.line - 1] == ' "nmae": "a&amp;b"'


def test_a_page_that_demands_trusted_types_is_read_whole(site):
    policy = """<meta http-equiv=Content-Security-Policy content="require-trusted-types-for 'script'">"""
    assert names(read(site.add("/", f"{policy}<body><noscript>{BUILT}</noscript>"), render="always")) == [["NAME"]]


def test_a_dom_that_html_can_spell_keeps_its_control_characters(site):
    url = site.add("/", script({"@type": "Book", "name": "a-b"}).replace("-", "\x03"))
    assert read(url, render="always")[0].serialize("nt") == read(url)[0].serialize("nt")


def test_rendering_works_inside_a_running_event_loop_and_leaves_none_behind(site):
    chromium()
    url = site.add("/", f"<body><script>{building()}</script>")

    async def as_in_a_notebook():
        return read(url, render="auto")

    pages = md2rdf.read(url, fetching=md2rdf.Fetching(render="auto", sandbox=False))
    assert names([next(pages), *asyncio.run(as_in_a_notebook()), *pages]) == [["Built"], ["Built"]]
