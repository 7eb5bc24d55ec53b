"""The page in real Chromium and, for the tests that take `tab`, in real Firefox too."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import EXAMPLES, run, serving
from tests.workbench.static.browsers import ChromiumTab, firefox_tab
from tests.workbench.static.driving import Workbench, launched

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launched(playwright)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    store = tmp_path_factory.mktemp("store")
    run("load", EXAMPLES, "--store", store)
    with serving("--store", store, "--query-timeout", 300) as (url, _):
        yield url


@pytest.fixture
def bench(browser, server):
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        bench = Workbench(context.new_page(), server)
        yield bench
    assert bench.problems == []


@pytest.fixture
def page(bench):
    return bench.page


@pytest.fixture(scope="package")
def firefox(tmp_path_factory):
    with firefox_tab(tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


@pytest.fixture(params=["chromium", "firefox"])
def tab(request, server):
    if request.param == "chromium":
        return ChromiumTab(request.getfixturevalue("page"))
    tab = request.getfixturevalue("firefox")
    tab.visit(server + "static/example.txt")
    tab.run("() => { localStorage.clear(); sessionStorage.clear() }")
    tab.visit(server)
    tab.settle()
    return tab
