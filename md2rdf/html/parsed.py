"""A page's source and its tree."""

from functools import partial
from typing import TYPE_CHECKING, Any

from md2rdf.core.encodings import decoded, is_web_label
from md2rdf.core.errors import SourceError
from md2rdf.core.limits import check_input
from md2rdf.core.options import Options
from md2rdf.html.source import SourceText, refuse_binary, without_surrogates
from md2rdf.html.tree import Sought, Tree, parser_named

if TYPE_CHECKING:
    from md2rdf.html.xml import IllFormed


class Parsed:
    """A tree takes ten times the memory of its page, so it can be released, and is parsed again when next needed.

    A data file has a source like a page's, and an empty tree.
    """

    def __init__(self, html: bytes | str, format: str, options: Options, sought: Sought | None = None) -> None:
        check_input(len(html), options.limits)
        self._encoding = options.encoding
        if isinstance(html, str):
            html, self._encoding = without_surrogates(html).removeprefix("\ufeff"), None
        else:
            refuse_binary(html, options.encoding)
        self._html, self._format, self._options = html, format, options
        self._tree: Tree | None = None
        self.ill_formed: IllFormed | None = None
        """Why XHTML was read as HTML."""
        self.is_partial = False
        """Whether the tree has only as much of the page as `sought` needs."""
        if sought and format == "html" and options.parser == "turbohtml":
            self._parse_partly(sought)
        self.source = SourceText(html, self.tree.encoding, options.parser, is_xml=format == "xhtml")

    @property
    def tree(self) -> Tree:
        if self._tree is None:
            parse = {"html": self._html_tree, "xhtml": self._xhtml_tree}.get(self._format, self._empty_tree)
            self._tree = parse()
        return self._tree

    def release_tree(self) -> None:
        self._tree, self.is_partial = None, False

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_tree": None, "is_partial": False}

    def _parse_partly(self, sought: Sought) -> None:
        from md2rdf.html.partial_parse import parse_partly

        html, encoding, parse = self._html, self._encoding, parser_named(self._options.parser).parse
        if isinstance(html, str) or (not is_web_label(encoding) if encoding else html.startswith(b"<?xml")):
            return
        parse_part = partial(parse, encoding=encoding, places=self._options.places)
        self._tree, self.is_partial = parse_partly(html, sought, parse_part, has_encoding=bool(encoding))

    def _html_tree(self) -> Tree:
        html, encoding, places = self._html, self._encoding, self._options.places
        parse = parser_named(self._options.parser).parse
        if isinstance(html, bytes) and encoding and not is_web_label(encoding):
            tree = parse(decoded(html, encoding), None, places)
            tree.encoding = encoding
            return tree
        tree = parse(html, encoding, places)
        # The standard uses an XML declaration's encoding where nothing else names one, but neither parser does.
        if tree.encoding_guessed and (declared := self._xml_encoding()):
            return parse(html, declared, places)
        return tree

    def _xhtml_tree(self) -> Tree:
        from md2rdf.html.xml import IllFormed, xhtml_tree

        encoding = self._encoding or self._xml_encoding()
        try:
            text = self._strict_text(encoding)
        except UnicodeError:
            self.ill_formed = IllFormed(f"its bytes are not {encoding or 'UTF-8'}", (1, 0))
            return self._html_tree()
        tree = xhtml_tree(text, encoding, places=self._options.places)
        if isinstance(tree, IllFormed):
            self.ill_formed = tree
            return self._html_tree()
        return tree

    def _empty_tree(self) -> Tree:
        from md2rdf.html.plain_tree import PlainElement, PlainTree

        encoding = self._encoding or self._xml_encoding()
        try:
            self._strict_text(encoding)
        except UnicodeError as error:
            raise SourceError(f"not {encoding or 'UTF-8'}; save it as UTF-8, or name its encoding") from error
        return PlainTree([PlainElement("html", {}, None)], encoding)

    def _strict_text(self, encoding: str | None) -> str:
        text = self._html if isinstance(self._html, str) else decoded(self._html, encoding, "strict")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def _xml_encoding(self) -> str | None:
        if isinstance(self._html, str) or not self._html.startswith(b"<?xml"):
            return None
        from md2rdf.html.xml import declared_encoding

        return declared_encoding(self._html)
