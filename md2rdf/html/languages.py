"""The language of each element's text."""

from md2rdf.core.languages import Inherited, is_well_formed
from md2rdf.core.rules.page import BAD_LANGUAGE
from md2rdf.core.wording import quote
from md2rdf.html.diagnostics import Diagnostic, Diagnostics
from md2rdf.html.locations import Location, in_tag
from md2rdf.html.parsed import Parsed
from md2rdf.html.tree import Element, Match

_PRAGMA = (Match("http-equiv", "content-language", "meta"),)


class Languages:
    def __init__(self, parsed: Parsed, diagnostics: Diagnostics) -> None:
        self._parsed = parsed
        self._diagnostics = diagnostics
        self._by_stating_element: dict[Element | None, Inherited | None] = {}
        self.of_page = (parsed.tree.root.attr("lang") or "").strip().replace("_", "-")
        """What `<html>` states, unchecked."""

    def of(self, element: Element | None, stating: Element | None, attribute: str = "lang") -> str | None:
        """The language of `element`. `stating` is the nearest element at or above it that has the attribute."""
        if stating not in self._by_stating_element:
            if stating is None:
                tag = self._pragma()
            else:
                tag = self.checked(stating.attr(attribute) or "", in_tag(stating.position, attribute))
            self._by_stating_element[stating] = Inherited(tag) if tag else None
        tag = self._by_stating_element[stating]
        # A plain str, not `Inherited`, says that the element states the language itself.
        return str(tag) if tag and stating is element else tag

    def checked(self, tag: str, location: Location) -> str | None:
        tag = tag.strip()
        if is_well_formed(tag):
            return tag
        if tag:
            hyphenated = tag.replace("_", "-")
            meant = hyphenated if is_well_formed(hyphenated) else None
            message = f"{quote(tag)} is not a language tag and is dropped"
            self._diagnostics.append(Diagnostic(BAD_LANGUAGE, location, message, meant, value=tag, fix=meant))
        return None

    def forget_elements(self) -> None:
        self._by_stating_element.clear()

    def _pragma(self) -> str | None:
        """The language in `<meta http-equiv="content-language">`."""
        stated = [(meta.attr("content") or "").strip() for meta in self._parsed.tree.select(_PRAGMA)]
        return next(filter(is_well_formed, reversed(stated)), None)
