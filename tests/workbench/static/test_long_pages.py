"""The editor holds an excerpt of a long text. tests/benchmarks/editor.py times it."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support import item, meta
from tests.workbench.static.driving import long_page

PARK = item("Park", meta("nmae", "Oak"))
SHELF_IN_SIGHT = """async pixels => {
  const editor = document.getElementById("editor"), frame = editor.getBoundingClientRect();
  editor.scrollTop += pixels;
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const isInSight = ({top}) => frame.top < top && top < frame.bottom;
  const link = [...document.querySelectorAll("#layer .markup")]
    .find(span => /shelf.\\d+"/.test(span.textContent) && isInSight(span.getBoundingClientRect()));
  return Number(/shelf.(\\d+)/.exec(link.textContent)[1]);
}"""
LAYOUTS = pytest.mark.parametrize("separator", ["\n", ""], ids=["lines", "minified"])


@LAYOUTS
def test_typing_in_2_mb_touches_only_an_excerpt(bench, page, separator):
    html = long_page(separator, PARK)
    bench.paste(html)
    bench.finding("nmae").click()
    expect(page.locator("#layer .chosen")).to_be_in_viewport()
    assert len(bench.editor.input_value()) < 50_000 < 2_000_000 < len(html.encode())
    # Were their lines broken differently, the textarea's text would be taller or shorter than the layer's.
    heights = (
        "area => { area.style.height = 0; const height = area.scrollHeight; area.style.height = ''; return height }"
    )
    assert bench.editor.evaluate(heights) == page.locator("#layer").evaluate("layer => layer.offsetHeight")
    page.keyboard.type("name")
    page.locator("#editor").evaluate("editor => editor.scrollTop = 0")
    expect(bench.editor).to_have_value(re.compile("Shelf 00000"))
    page.keyboard.type("s")
    page.keyboard.press("Backspace")
    bench.append("end")
    page.reload()
    assert bench.source().decode() == html.replace("nmae", "name") + "end"


@LAYOUTS
def test_scrolling_passes_through_the_whole_text(bench, page, separator):
    bench.open("long.html", long_page(separator).encode())
    expect(page.locator("#origin")).to_have_text("long.html")
    shelves = [page.evaluate(SHELF_IN_SIGHT, 500) for _ in range(40)]
    assert all(5 < later - earlier < 30 for earlier, later in pairwise(shelves)), shelves
    assert page.evaluate(SHELF_IN_SIGHT, 10**7) > 20_950
    assert page.evaluate(SHELF_IN_SIGHT, -(10**7)) == 0


def test_a_selection_extends_from_far_outside_the_excerpt(bench, page):
    html = long_page()
    bench.paste(html)
    page.locator("#editor").evaluate("editor => editor.scrollTop = editor.scrollHeight / 2")
    expect(bench.editor).to_have_value(re.compile("Shelf 10500"))
    page.locator("#frame").click(modifiers=["Shift"])
    page.keyboard.press("Control+c")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert (html.startswith(copied), 0.45 < len(copied) / len(html) < 0.55) == (True, True)


def test_selecting_all_and_finding_reach_beyond_the_excerpt(bench, page):
    html = long_page()
    bench.paste(html)
    page.fill("#sought", "shelf 20000")
    page.press("#sought", "Enter")
    expect(page.locator("#layer .chosen")).to_have_text("Shelf 20000")
    bench.editor.press("Control+a")
    bench.editor.press("Control+x")
    expect(bench.editor).to_have_value("")
    assert page.evaluate("navigator.clipboard.readText()") == html
    page.keyboard.press("Control+z")
    assert bench.source().decode() == html
