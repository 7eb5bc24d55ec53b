"""The editor on a page of 1 MB, in Chromium and Firefox. tests/benchmarks/editor.py times it."""

import re
from itertools import pairwise

import pytest

from tests.support import item, meta
from tests.workbench.static.driving import HIGHLIGHTED, long_page

PARK = item("Park", meta("nmae", "Oak"))
ROWS = 10_500
LONG = long_page("\n", PARK, rows=ROWS)
IS_COLOURED = "(getComputedStyle(area).color === 'rgba(0, 0, 0, 0)')"


def open_long(tab):
    tab.open("long.html", LONG.encode())
    tab.read("area.focus()")
    tab.press("Control+Home")


def scroll(tab, share):
    boxes = "[area, document.getElementById('frame').firstElementChild]"
    tab.read(f"{boxes}.forEach(box => box.scrollTop = box.scrollHeight * given)", share)
    tab.until("document.getElementById('layer').textContent.includes(given)", f"Shelf {round(ROWS * share):05}")


def test_select_all_copies_all_after_a_long_selection_and_a_click(tab):
    open_long(tab)
    scroll(tab, 0.5)
    tab.click("#frame", shift=True)
    part = tab.copied()
    assert (LONG.startswith(part), 0.45 < len(part) / len(LONG) < 0.55) == (True, True)
    scroll(tab, 0.25)
    tab.click("#frame")
    tab.press("Control+a")
    assert (len(tab.copied()), tab.copied() == LONG) == (len(LONG), True)


def test_no_folded_section_makes_selecting_slow(page):
    """With one that is hidden in the usual way, Ctrl+A takes Chromium 20 seconds on 10,000 lines."""
    styles = "all => all.map(each => getComputedStyle(each, '::details-content').contentVisibility)"
    assert set(page.locator("details:not([open])").evaluate_all(styles)) == {"visible"}


def test_an_arrow_after_select_all_leads_to_that_end(tab):
    open_long(tab)
    tab.press("Control+a", "ArrowRight", "z", "Control+a", "ArrowLeft", "a")
    assert (tab.download() == f"a{LONG}z".encode()) is True


def test_selecting_upward_keeps_its_start(tab):
    open_long(tab)
    tab.click(".finding .message")
    tab.press("ArrowLeft")
    before, parts = LONG[: LONG.index("nmae")], []
    for _ in range(4):
        tab.press(*["Shift+PageUp"] * 5)
        parts.append(tab.copied())
    assert [before.endswith(part) for part in parts] == [True] * 4
    assert all(len(longer) > len(shorter) + 2000 for shorter, longer in pairwise(parts))


def test_page_down_goes_on(tab):
    open_long(tab)
    shelves = []
    for _ in range(20):
        tab.press("PageDown")
        shelves.append(re.search(r"Shelf (\d+)", tab.read("area.value.substr(area.selectionStart, 300)"))[1])
    assert shelves == sorted(set(shelves))


def test_the_browsers_search_finds_text_anywhere_and_once(tab):
    open_long(tab)
    tab.until("document.getElementById('layer').textContent.includes('Shelf 00001')")
    tab.read("area.blur()")
    for _ in range(2):
        tab.find("Shelf 10400")
        is_in_copy = tab.read("document.getElementById('layer').contains(getSelection().anchorNode)")
        assert (tab.selected(), is_in_copy) == ("Shelf 10400", False)


@pytest.mark.parametrize("separator", ["\n", ""], ids=["lines", "minified"])
def test_a_finding_far_down_is_shown_marked_and_typed_over(tab, separator):
    html = long_page(separator, PARK, rows=ROWS)
    tab.open("long.html", html.encode())
    tab.click(".finding .message")
    tab.until(f"{HIGHLIGHTED}.includes('nmae')", "chosen")  # only what is in sight is highlighted
    assert "nmae" in tab.read(HIGHLIGHTED, "error") + tab.read(HIGHLIGHTED, "warning")
    assert tab.read("document.querySelector('.line:is(.error, .warning)').dataset.number") == str(
        html.count("\n", 0, html.index("nmae")) + 1
    )
    tab.press(*"name")
    assert (tab.text() == html.replace("nmae", "name")) is True
    tab.until(f"{HIGHLIGHTED}.join('').includes('itemprop=\"name\"')", "name")


def test_the_coloured_copy_breaks_its_lines_as_the_textarea_does(tab):
    odd = [
        "\t\ta\tb" * 30,
        "語、" * 90,
        "שלום abc " * 30,
        "😀" * 70,
        " " * 300,
        "a-b/c" * 70,
        "",
        "a\u2028bc\xadd" * 40,
    ]
    tab.open("odd.html", "\n".join([PARK, *odd * 40, ""]).encode())
    tab.until(f"{HIGHLIGHTED}.length", "name")
    assert tab.read("document.getElementById('layer').scrollHeight - area.scrollHeight") == 0


def test_a_copy_that_breaks_its_lines_elsewhere_gives_way_to_the_textarea(tab):
    tab.open("park.html", (PARK * 99).encode())
    tab.until(IS_COLOURED)
    tab.read("area.style.letterSpacing = '2px', area.focus()")
    tab.press("a")
    tab.until(f"!{IS_COLOURED}")


def test_typing_in_a_long_text_shows_at_once_and_is_coloured_later(tab):
    open_long(tab)
    tab.until(IS_COLOURED)
    tab.read(f"area.addEventListener('input', () => window.wasColoured = {IS_COLOURED})")
    tab.press("a")
    assert tab.read("window.wasColoured") is False
    tab.until(f"{IS_COLOURED} && document.getElementById('layer').firstChild.textContent.startsWith('a<div')")


def test_data_is_coloured(tab):
    tab.open("a.html", f'<p class="a">{PARK}<script type="application/ld+json">{{"size": 4}}</script>'.encode())
    tab.until(f"{HIGHLIGHTED}.includes('4')", "value")
    assert tab.read(HIGHLIGHTED, "value") == ['"Oak"', "4"]
    assert tab.read(HIGHLIGHTED, "name") == [
        ' itemscope itemtype="https://schema.org/Park"',
        ' itemprop="nmae"',
        '"size"',
    ]


@pytest.mark.parametrize("selection", ["Oak", PARK], ids=["part", "all"])
def test_pasting_a_picture_leaves_the_selection(tab, selection):
    tab.open("park.html", PARK.encode())
    tab.select(selection)
    tab.run(
        """async () => {
          const canvas = new OffscreenCanvas(2, 2);
          canvas.getContext("2d");
          await navigator.clipboard.write([new ClipboardItem({"image/png": await canvas.convertToBlob()})]);
        }"""
    )
    tab.press("Control+v")
    assert (tab.text(), tab.selected()) == (PARK, selection)


def test_copy_with_nothing_selected_leaves_the_clipboard(tab):
    open_long(tab)
    tab.read("navigator.clipboard.writeText('precious')")
    scroll(tab, 0.5)
    tab.read("document.execCommand('copy')")
    assert tab.copied() == "precious"


def test_a_long_paste_replaces_the_selection_and_is_one_step(tab):
    pasted = long_page("\n", rows=300) + "end"
    tab.open("park.html", f"<p>a\r\n{PARK}".encode())
    tab.select("Oak")
    tab.paste(pasted.replace("\n", "\r\n"))
    tab.until("area.scrollTop > area.scrollHeight - 2 * area.clientHeight")
    tab.press("!")
    assert tab.download().decode() == f"<p>a\n{PARK}".replace("Oak", pasted + "!").replace("\n", "\r\n")
    tab.read("area.focus()")
    tab.press("Control+z", "Control+z")
    assert tab.text() == f"<p>a\n{PARK}"


def test_cutting_all_can_be_undone(tab):
    open_long(tab)
    tab.press("Control+a", "Control+x")
    assert (tab.text(), len(tab.read("navigator.clipboard.readText()"))) == ("", len(LONG))
    tab.press("Control+z")
    assert (tab.text() == LONG) is True
