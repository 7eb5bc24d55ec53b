"""What the workbench's editor costs beside a plain textarea, as CPU time of Chromium's main thread."""

import os
import statistics

from playwright.sync_api import expect, sync_playwright

from tests.support import item, meta, serving
from tests.workbench.static.driving import Workbench, launched, long_page

PARK = item("Park", meta("nmae", "Oak"))
PAGES = {
    "300 KB in 3,000 lines": long_page("\n", PARK, rows=3000),
    "300 KB in one line": long_page("", PARK, rows=3000),
    "2 MB in 21,000 lines": long_page("\n", PARK),
    "2 MB in one line": long_page("", PARK),
    "2 MB with 2,000 findings": long_page("\n", "\n".join(item("Park", meta(f"nmae{n}", "Oak")) for n in range(2000))),
}


def milliseconds_for(page, keys):
    """The median cost of a key, up to the frame that shows it."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    costs = []
    for key in keys:
        before = spent()
        page.keyboard.press(key)
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        costs.append(spent() - before)
    return statistics.median(costs)


def costs_in(page, area):
    area.focus()
    area.evaluate("area => area.setSelectionRange(area.value.indexOf('nmae'), area.value.indexOf('nmae'))")
    key, screen = milliseconds_for(page, "some more"), milliseconds_for(page, ["PageDown"] * 5)
    select = milliseconds_for(page, ["Control+a"])
    return f"key {key:.0f} ms, PageDown {screen:.0f} ms, Ctrl+A {select:.0f} ms"


def main():
    os.environ["no_proxy"] = "*"
    expect.set_options(timeout=120_000)
    with serving() as (url, _), sync_playwright() as playwright:
        browser = launched(playwright)
        for name, html in PAGES.items():
            with browser.new_context(permissions=["clipboard-write"]) as context:
                bench = Workbench(context.new_page(), url)
                page = bench.page
                page.evaluate("html => navigator.clipboard.writeText(html)", html)
                bench.editor.press("Control+a")
                paste = milliseconds_for(page, ["Control+v"])
                page.locator(".finding", has_text="nmae").first.wait_for(timeout=120_000)
                print(f"{name}: paste {paste:.0f} ms, {costs_in(page, bench.editor)}", flush=True)
                page.goto("about:blank")
                page.set_content('<textarea spellcheck="false" cols="70" rows="30"></textarea>')
                plain = page.locator("textarea")
                plain.evaluate("(area, html) => area.value = html", html)
                print(f"  plain textarea: {costs_in(page, plain)}", flush=True)


if __name__ == "__main__":
    main()
