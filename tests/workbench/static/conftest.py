"""The page in real Chromium and, for the tests that take `tab`, in real Firefox too."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import EXAMPLES, run, serving
from tests.workbench.static.browsers import ChromiumTab, firefox_tab
from tests.workbench.static.driving import Workbench, launched

expect.set_options(timeout=30_000)

CLIPBOARD = ["clipboard-read", "clipboard-write"]
FORGET = "() => { localStorage.clear(); sessionStorage.clear() }"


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


@pytest.fixture(scope="package")
def shared_context(browser):
    """A new context for each test would take as long as most tests do."""
    with browser.new_context(permissions=CLIPBOARD) as context:
        yield context


@pytest.fixture
def own_context(browser):
    """For a test that makes a lasting change to its context, as a fake clock does."""
    with browser.new_context(permissions=CLIPBOARD) as context:
        yield context


@pytest.fixture
def bench(request, server):
    context = request.getfixturevalue("own_context" if "own_context" in request.fixturenames else "shared_context")
    page = context.new_page()
    try:
        bench = Workbench(page, server)
        yield bench
    finally:
        for each in context.pages:
            each.goto(server + "static/example.txt")  # a page saves its work as it is left
            each.evaluate(FORGET)
            each.evaluate("navigator.clipboard.writeText('')")
            each.close()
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
    tab.run(FORGET)
    tab.visit(server)
    tab.settle()
    return tab
