"""One parsed page, as all the readers share it."""

from md2rdf.core.input_formats import PAGE_FORMATS, format_of_content
from md2rdf.core.limits import Budget
from md2rdf.core.options import Options
from md2rdf.core.rules.page import ILL_FORMED_XHTML, MARKUP_TOO_DEEP, NO_CANONICAL_URL, UNDECLARED_ENCODING
from md2rdf.html.diagnostics import Diagnostics
from md2rdf.html.languages import Languages
from md2rdf.html.local_files import Address, FileUrls, LocalFile, own_url
from md2rdf.html.locations import at_character, in_tag
from md2rdf.html.parsed import Parsed
from md2rdf.html.source import first_characters
from md2rdf.html.split_digits import marking_split_digits
from md2rdf.html.stated import Stated
from md2rdf.html.text import text_and_prose
from md2rdf.html.tree import DEPTH_CAP, Element, Sought, Tree
from md2rdf.html.urls import Urls


class Document:
    def __init__(
        self, html: "bytes | str | Document", address: Address, options: Options, sought: Sought | None = None
    ) -> None:
        """With `sought`, the tree may lack the rest of the page until `end_reading`.

        An earlier document of the same page gives its tree, which saves a parse.
        """
        if isinstance(html, Document):
            self.format: str = html.format
            self._parsed: Parsed = html._parsed
        else:
            self.format = options.format or format_of_content(first_characters(html), None)
            self._parsed = Parsed(html, self.format, options, sought)
        self.source = self._parsed.source
        self.limits = options.limits
        self.strict = options.mode == "w3c"
        """Follow each standard to the letter."""
        self.budget = Budget(options.limits)
        self.diagnostics = Diagnostics()
        self.address = address
        self.stated = self._stated(address)
        self.url = self._url(address, options.canonical)
        """The page's URL, where it is known."""
        self.name = address.name if isinstance(address, LocalFile) else self.url
        """What names the page's graph. None where only its content can."""
        self.urls = self._urls(address, options.canonical)
        self.languages = Languages(self._parsed, self.diagnostics)
        self._depth_reported = False
        if self.tree.encoding_guessed and not self.source.html.isascii():
            self.diagnostics.report(UNDECLARED_ENCODING, None, f"no charset is declared; read as {self.tree.encoding}")
        if fault := self._parsed.ill_formed:
            message = f"not well-formed XML ({fault.reason}); read as HTML"
            self.diagnostics.report(ILL_FORMED_XHTML, at_character(fault.position), message)

    def _stated(self, address: Address) -> Stated:
        if not isinstance(address, LocalFile):
            return Stated(self._parsed, address)
        if self._parsed.is_partial and not Stated(self._parsed, None).canonical:
            self._parsed.release_tree()  # the file's base may be stated in the part that was not parsed
        return Stated(self._parsed, None)

    def _url(self, address: Address, takes_stated: bool) -> str | None:
        if takes_stated:
            if self.stated.url:
                return self.stated.url
            self.diagnostics.report(
                NO_CANONICAL_URL, None, "the page states no canonical URL, and keeps the one it had"
            )
        if isinstance(address, LocalFile):
            return own_url(self.stated.url, is_vouched_for=False)
        return address

    def _urls(self, address: Address, takes_stated: bool) -> Urls:
        if not isinstance(address, LocalFile):
            return Urls(self._parsed, self.url, self.budget, self.diagnostics)
        if self.strict:
            return Urls(self._parsed, (takes_stated and self.url) or address.url, self.budget, self.diagnostics)
        return FileUrls(
            self._parsed,
            address,
            self.stated.url,
            self.budget,
            self.diagnostics,
            is_vouched_for=takes_stated,
            is_data_file=self.format not in PAGE_FORMATS,
        )

    @property
    def tree(self) -> Tree:
        return self._parsed.tree

    def end_reading(self) -> None:
        """Whoever asks for the tree from now on gets the whole page."""
        if self._parsed.is_partial:
            self.release_tree()

    def release_tree(self) -> None:
        """For a page that may be kept. Asking for the tree after this costs another parse."""
        self._parsed.release_tree()
        self.languages.forget_elements()

    def text(self, element: Element) -> tuple[str, str]:
        """The element's text as written, and as this mode reads it."""
        written, prose = text_and_prose(self._parsed.tree, element, self.budget)
        if self.strict:
            return written, written
        return marking_split_digits(self._parsed.tree, element, written, prose), prose

    def check_depth(self, element: Element, depth: int) -> None:
        """Report, once, data that lies where the parser no longer nests. The root is at depth 1."""
        if depth >= DEPTH_CAP and not self._depth_reported:
            self._depth_reported = True
            message = f"this element is {DEPTH_CAP} or more deep, where parsers flatten the tree"
            self.diagnostics.report(MARKUP_TOO_DEEP, in_tag(element.position), message)
