"""What a user does with the page, and a server that answers late."""

from playwright.sync_api import expect

from md2rdf.sources.browser import ARGUMENTS
from tests.support import chromium, wait_until

# The texts that have the `given` look. The editor highlights only what is in sight.
HIGHLIGHTED = """[...CSS.highlights.get(given) ?? []].map(each => {
  const range = new Range();
  range.setStart(each.startContainer, each.startOffset);
  range.setEnd(each.endContainer, each.endOffset);
  return range.toString();
})"""


def launched(playwright):
    arguments = [f"{each}, EXCLUDE 127.0.0.1" if "resolver" in each else each for each in ARGUMENTS]
    return playwright.chromium.launch(executable_path=chromium(), args=arguments)


def long_page(separator="\n", middle="", rows=21_000):
    """About 100 bytes for each row."""
    shelves = [
        f'<div class="row"><a href="/shelf/{n}">Shelf {n:05} 😀</a> <span>and what is on it today</span></div>'
        for n in range(rows)
    ]
    return separator.join([*shelves[: rows * 5 // 7], middle, *shelves[rows * 5 // 7 :]])


class Workbench:
    def __init__(self, page, url):
        self.page, self.url, self.problems = page, url, []
        self.editor, self.status = page.locator("#html"), page.locator("#status")
        page.on("pageerror", lambda error: self.problems.append(error.stack))
        page.on("request", lambda request: request.url.startswith((url, "blob:")) or self.problems.append(request.url))
        page.goto(url)
        self.settle()

    def settle(self):
        expect(self.status).to_contain_text("triple")

    def put(self, text):
        """In place of all that is there."""
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.editor.press("Control+a")
        self.editor.press("Control+v")

    def paste(self, text):
        self.put(text)
        self.settle()

    def append(self, text):
        self.editor.press("Control+End")
        self.page.keyboard.type(text)

    def open(self, name, content):
        self.page.set_input_files("#file", {"name": name, "mimeType": "", "buffer": content})

    def fetch(self, url):
        self.page.fill("#url", url)
        self.page.press("#url", "Enter")

    def view(self, name):
        self.page.click(f"#tab-{name}")
        return self.page.locator(f"#{name}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def finding(self, words):
        return self.page.locator(".finding", has_text=words)

    def query(self, text):
        self.view("sparql")
        self.page.fill("#query", text)
        self.page.press("#query", "Control+Enter")
        return self.page.locator("#answer")

    def selected(self):
        return self.editor.evaluate("area => area.value.slice(area.selectionStart, area.selectionEnd)")

    def expect_marked(self, text, look):
        wait_until(lambda: text in self.page.evaluate(f"given => {HIGHLIGHTED}", look))

    def downloaded(self, button):
        with self.page.expect_download() as download:
            button.click()
        return download.value.suggested_filename, download.value.path().read_bytes()

    def source(self):
        return self.downloaded(self.page.locator("#save"))[1]

    def delay(self, path):
        return Delayed(self.page, path)


class Delayed:
    """Holds back the response to the next request for a path. It comes even if the page has aborted the request."""

    def __init__(self, page, path):
        self._page = page
        page.evaluate(
            """path => {
              const send = window.fetch, held = window.held = {};
              const released = new Promise(resolve => held.release = resolve);
              window.fetch = async (url, options) => {
                if (!url.startsWith(path)) return send(url, options);
                window.fetch = send;
                const response = await send(url, {...options, signal: null});
                await response.clone().blob();
                held.isReady = true;
                await released;
                return response;
              };
            }""",
            path,
        )

    def wait(self):
        wait_until(lambda: self._page.evaluate("held.isReady"))

    def release(self):
        """Returns once the page has had its chance to use the response."""
        self.wait()
        self._page.evaluate(
            """async () => {
              held.release();
              for (let turn = 0; turn < 5; turn++) await (await fetch("/static/icon.svg")).blob();
            }"""
        )
