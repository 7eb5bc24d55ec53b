"""A page's source and its tree."""

from typing import Any

from md2rdf.core.limits import check_input
from md2rdf.core.options import Options
from md2rdf.html.source import SourceText, refuse_binary, without_surrogates
from md2rdf.html.tree import Tree, parser_named


class Parsed:
    """A tree is ten times the size of its page, so it can be let go, and is made again if anyone wants it later."""

    def __init__(self, html: bytes | str, options: Options) -> None:
        check_input(len(html), options.limits)
        self._encoding = options.encoding
        if isinstance(html, str):
            html, self._encoding = without_surrogates(html).removeprefix("\ufeff"), None
        else:
            refuse_binary(html, options.encoding)
        self._html, self._options = html, options
        self._tree: Tree | None = None
        self.source = SourceText(html, self.tree.encoding)

    @property
    def tree(self) -> Tree:
        if self._tree is None:
            self._tree = parser_named(self._options.parser)(self._html, self._encoding, self._options.places)
        return self._tree

    def release_tree(self) -> None:
        self._tree = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_tree": None}
