"""Download differs from the opened file only where the text was edited."""

import random

import pytest
from playwright.sync_api import expect

from tests.site import response
from tests.support import item, meta

PARK = item("Park", meta("nmae", "Oak")).encode()
# Shift_JIS has two spellings for each of 髙 and 﨑, and Python would write the other ones.
BETWEEN = {
    "line ends": b"<p>a\r\n<p>b\n<p>c\r<p>d\r\r\n\n",
    "odd bytes": "<meta charset=utf-8><p>😀 é".encode() + b"\xff \xe2\x82 \x00 \r\n",
    "shift_jis": b"<meta charset=shift_jis><p>\xfb\xfc\xfa\xb1\r\n\x81 \x95\x5c\r\xee\xe0\n",
}


@pytest.mark.parametrize("between", BETWEEN.values(), ids=BETWEEN)
def test_edits_far_apart_keep_the_bytes_between_them(tab, server, between):
    original = (between * 200).join([b"", b"<p>first", PARK, b"<p>second", PARK, b"<p>third", b""])
    tab.open("page.html", original)
    assert tab.download() == original
    tab.select("third")
    tab.press("3")
    tab.select("first")
    tab.paste("the 1st")
    tab.settle()
    tab.click("#fix-all")
    tab.until("!area.value.includes('nmae')")
    tab.visit(server)
    tab.settle()
    tab.select("second")
    tab.press("ArrowRight", "Backspace", "Backspace", "x", "Backspace")
    for old, new in {b"third": b"3", b"first": b"the 1st", b"nmae": b"name", b"second": b"seco"}.items():
        original = original.replace(old, new)
    assert tab.download() == original


def test_random_edits_and_undoing_download_as_the_text_on_screen(tab):
    original, chance = "<p>" + "a😀\r\n😁\rb\n\n\r" * 8, random.Random(1)
    keys = [*["ArrowLeft", "ArrowRight", "ArrowDown", "Backspace", "Delete"] * 2, "Shift+ArrowRight", "Enter", "a"]
    tab.open("page.html", original.encode())
    tab.select("😁")
    tab.paste("😀")
    for _ in range(4):
        tab.press(*chance.choices(keys, k=25))
        assert tab.download().decode().replace("\r\n", "\n").replace("\r", "\n") == tab.text()
    tab.press("a", "Control+z")
    assert tab.download().decode().replace("\r\n", "\n").replace("\r", "\n") == tab.text()


def test_of_two_line_ends_the_one_at_the_caret_is_deleted(tab):
    tab.open("page.html", b"<p>a\r\n\n<p>b\r\n\n<p>c")
    tab.select("<p>a")
    tab.press("ArrowRight", "Delete")
    tab.select("<p>c")
    tab.press("ArrowLeft", "Backspace")
    assert tab.download() == b"<p>a\n<p>b\r\n<p>c"


@pytest.mark.parametrize(("encoding", "words"), [("shift_jis", "日本語"), ("windows-1251", "Дуб")])
def test_a_pasted_page_is_saved_in_the_encoding_that_it_declares(bench, encoding, words):
    html = f'<meta charset="{encoding}">' + item("Park", meta("name", words))
    bench.paste(html)
    assert bench.source() == html.encode(encoding)


@pytest.mark.parametrize("way", ["open", "paste"])
def test_it_says_when_the_encoding_has_to_change(bench, page, way):
    html = "<meta charset=koi8-r>\n<p>Дуб\n"
    if way == "open":
        html = html.replace("\n", "\r", 1)
        bench.open("oak.html", html.encode("koi8-r"))
        expect(page.locator("#origin")).to_have_text("oak.html")
    else:
        bench.paste(html)
    bench.append("語")
    assert bench.source() == f"{html}語".encode("utf-8-sig")
    expect(page.locator("#toasts")).to_contain_text("saved as UTF-8, because koi8-r cannot")


def test_an_edited_declaration_is_obeyed_and_told(bench, page):
    html = "<meta charset=koi8-r>\r\n<p>Дуб\n"
    bench.open("oak.html", html.encode("koi8-r"))
    expect(page.locator("#origin")).to_have_text("oak.html")
    bench.editor.evaluate("area => { area.focus(); area.setSelectionRange(14, 20) }")
    page.keyboard.type("utf-8")
    assert bench.source() == html.replace("koi8-r", "utf-8").encode()
    expect(page.locator("#toasts")).to_contain_text("saved as utf-8, which it now declares")


def test_a_fetched_page_keeps_its_bytes_and_can_be_read_again_after_a_reload(bench, page, site):
    original = "<p>Дуб\r\n\n".encode("koi8-r")
    bench.fetch(site.add("/", response(original, Content_Type="text/html; charset=windows-1251")))
    expect(page.locator("#decoding")).to_contain_text("windows-1251")
    page.reload()
    page.select_option("#encoding", "koi8-r")
    expect(bench.editor).to_have_value("<p>Дуб\n\n")
    expect(page.locator("#base")).to_have_value(site.url + "/")
    bench.append("!")
    assert bench.source() == original + b"!"


def test_without_the_server_the_text_is_saved_and_the_difference_told(bench, page):
    bench.open("oak.html", "<meta charset=koi8-r><p>Дуб".encode("koi8-r"))
    expect(page.locator("#origin")).to_have_text("oak.html")
    page.route("**/ui/**", lambda route: route.abort())
    assert bench.source() == "<meta charset=koi8-r><p>Дуб".encode("utf-8-sig")
    expect(page.locator("#toasts")).to_contain_text("saved as UTF-8")


@pytest.mark.parametrize("way", ["over all", "after a cut and a reload", "over a part"])
@pytest.mark.parametrize("between", BETWEEN.values(), ids=BETWEEN)
def test_text_that_is_pasted_back_changes_only_where_it_differs(bench, page, between, way):
    between = between.replace(b"\x00", b"")  # no clipboard holds it
    original = (between * 5).join([b"", b"<p>first", PARK, b"<p>second", b""])
    bench.open("oak.html", original)
    expect(page.locator("#origin")).to_have_text("oak.html")
    text = bench.editor.input_value().replace("first", "the 1st").replace("second", "2nd")
    keys = ["Control+a"]
    if way == "after a cut and a reload":
        bench.editor.press("Control+a")
        bench.editor.press("Control+x")
        page.reload()
    elif way == "over a part":
        text, keys = text[1:], ["Control+Home", "ArrowRight", "Control+Shift+End"]
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    for key in [*keys, "Control+v"]:
        bench.editor.press(key)
    expected = original.replace(b"first", b"the 1st").replace(b"second", b"2nd")
    assert bench.downloaded(page.locator("#save")) == ("oak.html", expected)


def test_a_file_that_is_typed_again_keeps_its_encoding_and_another_page_does_not(bench, page):
    original = "<p>Дуб\r\n<p>Oak\r\n".encode("utf-16")
    bench.open("дуб.html", original)
    expect(page.locator("#origin")).to_have_text("дуб.html")
    bench.editor.press("Control+a")
    page.keyboard.type("<p>Дуб\n<p>Oak\n")
    assert bench.downloaded(page.locator("#save")) == ("дуб.html", original)
    bench.paste(item("Zoo") + "\n")
    assert bench.downloaded(page.locator("#save")) == ("page.html", f"{item('Zoo')}\n".encode())
