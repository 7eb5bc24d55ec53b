"""One small interface to Chromium and to a stock Firefox, for the tests of the editor.

Playwright cannot drive Debian's Firefox, so these tests speak Marionette to it. Mozilla's client for that protocol
would bring fifteen more packages.
"""

import base64
import json
import shutil
import socket
import subprocess
from contextlib import contextmanager

from tests.support import need, wait_until

PATIENCE = 120
FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    # No host name resolves, so Firefox's own services reach nothing.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "dom.events.testing.asyncClipboard": True,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
    "general.smoothScroll": False,
}
WEBDRIVER_KEYS = {
    "Backspace": "\ue003",
    "Enter": "\ue006",
    "Shift": "\ue008",
    "Control": "\ue009",
    "PageUp": "\ue00e",
    "PageDown": "\ue00f",
    "End": "\ue010",
    "Home": "\ue011",
    "ArrowLeft": "\ue012",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
    "Delete": "\ue017",
}


class Tab:
    """A subclass has `run`, `press`, `click`, `visit`, `download`, and `find`, which is Ctrl+F and Enter."""

    def read(self, expression, given=None):
        """In the expression, `area` is the editor's textarea."""
        return self.run(
            f"async given => {{ const area = document.getElementById('html'); return {expression} }}", given
        )

    def until(self, condition, given=None):
        wait_until(lambda: self.read(condition, given), PATIENCE)

    def settle(self):
        self.until("/triple/.test(document.getElementById('status').textContent)")

    def open(self, name, content):
        self.run(
            """([name, base64]) => {
              const dataTransfer = new DataTransfer();
              dataTransfer.items.add(new File([Uint8Array.from(atob(base64), byte => byte.charCodeAt(0))], name));
              document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
            }""",
            [name, base64.b64encode(content).decode()],
        )
        self.until("document.getElementById('origin').textContent === given", name)
        self.settle()

    def paste(self, text):
        self.read("navigator.clipboard.writeText(given)", text)
        self.press("Control+v")

    def select(self, words):
        self.read(
            "area.focus(), area.setSelectionRange(area.value.indexOf(given), area.value.indexOf(given) + given.length)",
            words,
        )

    def text(self):
        return self.read("area.value")

    def selected(self):
        return self.read("area.value.slice(area.selectionStart, area.selectionEnd)")

    def copied(self):
        self.press("Control+c")
        return self.read("navigator.clipboard.readText()")


class ChromiumTab(Tab):
    def __init__(self, page):
        self.page, self.run, self.visit = page, page.evaluate, page.goto

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def click(self, selector, shift=False):
        self.page.locator(selector).first.click(modifiers=["Shift"] if shift else [], timeout=PATIENCE * 1000)

    def download(self):
        with self.page.expect_download(timeout=PATIENCE * 1000) as download:
            self.click("#save")
        return download.value.path().read_bytes()

    def find(self, words):
        self.read("window.find(given, false, false, true)", words)


class FirefoxTab(Tab):
    def __init__(self, connection, downloads):
        self._connection, self._downloads = connection, downloads
        self._receive()  # the greeting
        self.command("NewSession", timeouts={"script": PATIENCE * 1000})
        self.command("SetWindowRect", width=1280, height=800)

    def _receive(self):
        length = b"".join(iter(lambda: self._connection.read(1).strip(b":"), b""))
        return json.loads(self._connection.read(int(length)))

    def command(self, name, **parameters):
        message = json.dumps([0, 0, name if ":" in name else f"WebDriver:{name}", parameters]).encode()
        self._connection.write(b"%d:%s" % (len(message), message))
        self._connection.flush()
        _, _, error, result = self._receive()
        assert error is None
        return result and result.get("value")

    def run(self, function, given=None):
        return self.command("ExecuteScript", script=f"return ({function})(arguments[0])", args=[given])

    def visit(self, url):
        self.command("Navigate", url=url)

    def _keyboard(self, strokes):
        actions = [{"type": kind, "value": WEBDRIVER_KEYS.get(key, key)} for kind, key in strokes]
        self.command("PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": actions}])

    def press(self, *keys):
        for chord in (key.split("+") for key in keys):
            self._keyboard([("keyDown", key) for key in chord] + [("keyUp", key) for key in reversed(chord)])

    def click(self, selector, shift=False):
        target = self.command("FindElement", using="css selector", value=selector)
        if shift:
            self._keyboard([("keyDown", "Shift")])
        actions = [{"type": "pointerMove", "origin": target, "x": 0, "y": 0}]
        actions += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.command("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])
        self.command("ReleaseActions")

    def download(self):
        def finished():  # Firefox makes an empty file first, and moves the finished one over it
            return {file for file in self._downloads.glob("*.html") if file.stat().st_size}

        earlier = finished()
        self.click("#save")
        wait_until(lambda: finished() - earlier, PATIENCE)
        (file,) = finished() - earlier
        return file.read_bytes()

    def find(self, words):
        """Uses the find bar's own search, since Firefox's `window.find` skips text boxes."""
        self.command("Marionette:SetContext", value="chrome")
        try:
            self.run(
                """words => new Promise(resolve => {
                  const {finder} = gBrowser.selectedBrowser;
                  finder.addResultListener({onFindResult: () => resolve()});
                  if (finder.searchString === words) finder.findAgain(words);
                  else finder.fastFind(words);
                })""",
                words,
            )
        finally:
            self.command("Marionette:SetContext", value="content")


@contextmanager
def firefox_tab(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    need(program, "Firefox")
    preferences = FIREFOX_PREFERENCES | {"browser.download.dir": str(folder)}
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()]
    (folder / "user.js").write_text("".join(lines))
    port_file = folder / "MarionetteActivePort"
    flags = ["--headless", "--no-remote", "--marionette", "--remote-allow-system-access"]  # the last is for `find`
    with subprocess.Popen([program, *flags, "--profile", folder]) as process:
        try:
            wait_until(lambda: port_file.exists() and port_file.read_text(), PATIENCE)
            with socket.create_connection(("127.0.0.1", int(port_file.read_text())), 2 * PATIENCE) as connection:
                yield FirefoxTab(connection.makefile("rwb"), folder)
        finally:
            process.kill()
