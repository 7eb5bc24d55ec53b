"""What one key costs in the workbench's editor with a 2 MB page, as CPU time of the browser's main thread."""

import os
import statistics

from playwright.sync_api import expect, sync_playwright

from tests.support import item, meta, serving
from tests.workbench.static.driving import Workbench, launched, long_page

PARK = item("Park", meta("nmae", "Oak"))
PAGES = {
    "21,000 lines": long_page("\n", PARK),
    "one line": long_page("", PARK),
    "2,000 findings": long_page("\n", "\n".join(item("Park", meta(f"nmae{n}", "Oak")) for n in range(2000))),
}


def milliseconds_for_keys(page):
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    costs = []
    for key in "a description of it":
        before = spent()
        page.keyboard.press(key)
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        costs.append(spent() - before)
    return f"median {statistics.median(costs):.0f} ms, worst {max(costs):.0f} ms"


def main():
    os.environ["no_proxy"] = "*"
    expect.set_options(timeout=120_000)
    with serving() as (url, _), sync_playwright() as playwright:
        browser = launched(playwright)
        for name, html in PAGES.items():
            with browser.new_context() as context:
                bench = Workbench(context.new_page(), url)
                bench.open("long.html", html.encode())
                bench.finding("nmae").first.locator(".message").click(timeout=120_000)
                ours = milliseconds_for_keys(bench.page)
                plain = context.new_page()
                plain.set_content('<textarea spellcheck="false" cols="70" rows="30"></textarea>')
                plain.locator("textarea").evaluate("(area, html) => { area.value = html; area.focus() }", html)
                print(f"{name}: {ours}; in a plain textarea, {milliseconds_for_keys(plain)}", flush=True)


if __name__ == "__main__":
    main()
