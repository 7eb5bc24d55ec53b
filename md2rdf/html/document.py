"""One parsed page, as all the readers share it."""

from functools import cached_property

from md2rdf.core import iris
from md2rdf.core.findings import Notice, Place, Position, Rule, quote
from md2rdf.core.languages import Inherited, is_well_formed
from md2rdf.core.limits import Budget, check_input
from md2rdf.core.options import Options
from md2rdf.core.rules.page import BAD_LANGUAGE, BAD_URL, MARKUP_TOO_DEEP, UNDECLARED_ENCODING
from md2rdf.html.source import SourceText, refuse_binary, without_surrogates
from md2rdf.html.text import text_of
from md2rdf.html.tree import Element, Match, parser_named

# turbohtml, like browsers, puts elements side by side once they have this many ancestors.
_DEPTH_CAP = 512
BASE = (Match(tag="base"),)
_LANGUAGE_PRAGMA = (Match("http-equiv", "content-language", "meta"),)


class Document:
    """The tree, with what reading it needs: the base URL, languages, limits and a place for findings."""

    def __init__(self, html: bytes | str, url: str | None, options: Options) -> None:
        limits, encoding = options.limits, options.encoding
        check_input(len(html), limits)
        if isinstance(html, str):
            html, encoding = without_surrogates(html).removeprefix("\ufeff"), None
        else:
            refuse_binary(html, encoding)
        self.tree = parser_named(options.parser)(html, encoding, options.places)
        self.source = SourceText(html, self.tree.encoding)
        self.url = url
        self.limits = limits
        self.strict = options.mode == "w3c"
        """Follow each standard to the letter."""
        self.budget = Budget(limits)
        self.notices: list[Notice] = []
        self._languages: dict[Element | None, Inherited | None] = {}
        self._depth_reported = False
        if self.tree.encoding_guessed and not html.isascii():
            self.report(UNDECLARED_ENCODING, None, f"no charset is declared; read as {self.tree.encoding}")

    def report(self, rule: Rule, place: Place, message: str, suggestion: str | None = None) -> None:
        self.notices.append((rule, place, message, suggestion))

    @cached_property
    def base(self) -> str | None:
        """The document base URL: the first `<base href>` where it resolves, else the page's own URL."""
        for element in [base for base in self.tree.select(BASE) if base.attr("href") is not None][:1]:
            href = element.attr("href") or ""
            base = iris.resolve(href, self.url)
            if base and iris.resolve("x", base):
                return base
            if self.url:
                self.report(BAD_URL, element.position, f"the base {quote(href)} is ignored: it is no usable URL")
        return self.url

    def resolve(self, reference: str) -> str | None:
        if iris.is_plain_web_url(reference):
            return reference
        self.budget.spend(len(self.base or ""))
        return iris.resolve(reference, self.base)

    def lacks_base_for(self, reference: str) -> bool:
        """Whether a URL fails to resolve only because the page's address is unknown, which is no fault of the page."""
        return self.base is None and iris.resolve(reference, "https://base.invalid/") is not None

    def resolve_or_report(self, reference: str, position: Position | None) -> str | None:
        iri = self.resolve(reference)
        if iri is None and not self.lacks_base_for(reference):
            self.report(BAD_URL, position, f"{quote(reference)} is not a URL")
        return iri

    def text(self, element: Element) -> tuple[str, str]:
        """The element's text as written, and as this mode reads it."""
        written, prose = text_of(self.tree, element, self.budget)
        return written, written if self.strict else prose

    def language(self, element: Element | None, holder: Element | None, attribute: str = "lang") -> str | None:
        """The language of `element`, given the nearest element at or above it that states one."""
        if holder not in self._languages:
            tag = self.checked_language(holder.attr(attribute) or "", holder.position) if holder else self._pragma()
            self._languages[holder] = Inherited(tag) if tag else None
        tag = self._languages[holder]
        return str(tag) if tag and holder is element else tag

    def checked_language(self, tag: str, position: Position | None) -> str | None:
        tag = tag.strip()
        if is_well_formed(tag):
            return tag
        if tag:
            mended = tag.replace("_", "-")
            message = f"{quote(tag)} is not a language tag and is dropped"
            self.report(BAD_LANGUAGE, position, message, mended if is_well_formed(mended) else None)
        return None

    def _pragma(self) -> str | None:
        stated = [(meta.attr("content") or "").strip() for meta in self.tree.select(_LANGUAGE_PRAGMA)]
        return next(filter(is_well_formed, reversed(stated)), None)

    def check_depth(self, element: Element, depth: int) -> None:
        """Report, once, data that lies where the parser no longer nests. The root is at depth 1."""
        if depth >= _DEPTH_CAP and not self._depth_reported:
            self._depth_reported = True
            message = f"this element is {_DEPTH_CAP} or more deep, where parsers flatten the tree"
            self.report(MARKUP_TOO_DEEP, element.position, message)
