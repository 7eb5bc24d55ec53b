"""Reads a Merchant Center feed, one item at a time: RSS, Atom, or a table with tabs, commas or the like."""

import csv
import io
import re
import sys
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import IO, NoReturn
from xml.parsers import expat

from md2rdf.core.encodings import encoding_of
from md2rdf.core.errors import SourceError, cause
from md2rdf.core.wording import quote
from md2rdf.html.xml import declared_encoding
from md2rdf.sources.signatures import ZIP_ENTRY
from md2rdf.sources.streams import decompressed, joined
from md2rdf.validation.feed.items import ATTRIBUTES, Feed, FeedItem
from md2rdf.values.spelling import squashed

_BY_SQUASHED_NAME = {squashed(name): name for name in ATTRIBUTES}
_IN_BRACKETS = re.compile(r"\[(.*)\]")  # Google's localized headings are like "Preis [price]"
_DELIMITERS = "\t,;|~"
_MOST_LINES_ABOVE_THE_HEADER = 20
_CHUNK = 1 << 16
_GOOGLE = re.compile(r"https?://base\.google\.com/ns/1\.0/?")
_FEED_NAMESPACES = ("", "http://www.w3.org/2005/Atom", "http://purl.org/atom/ns#", "http://purl.org/rss/1.0/")
_EXCEL_97 = b"\xd0\xcf\x11\xe0"


def read_feed(path: Path) -> Feed:
    try:
        with _opened(path) as text:
            feed = Feed(str(path), _items_in(text))
        if not feed.items:
            raise SourceError("it has no items")
        if not any(item.price or item.sale_price or item.availability or item.gtin for item in feed.items):
            raise SourceError("no item has a price, an availability or a gtin")
    except (OSError, EOFError, zlib.error, UnicodeError, SourceError) as error:
        raise SourceError(f"cannot read the feed {path}: {cause(error)}") from error
    return feed


@contextmanager
def _opened(path: Path) -> Iterator[IO[str]]:
    """Bytes in another encoding are replaced, since they are mostly in titles and descriptions, which are not read."""
    with path.open("rb") as file:
        stream = decompressed(file)
        start = stream.read(1024)
        if start.startswith((ZIP_ENTRY, _EXCEL_97)):
            raise SourceError("it is a workbook or a zip archive; save it as CSV, or unpack it")
        encoding = encoding_of(start, declared_encoding(start.lstrip()))
        yield io.TextIOWrapper(joined(start, stream), encoding, "replace")


def _items_in(text: IO[str]) -> Iterator[FeedItem]:
    line, first = 1, text.readline(_CHUNK).removeprefix("\ufeff")
    while first.isspace():
        line, first = line + 1, text.readline(_CHUNK)
    if not first:
        raise SourceError("it is empty")
    if first.lstrip().startswith("<"):
        return _XmlItems(line - 1).read(first.lstrip(), text)
    return _table_items(first, text, line)


def _item(line: int, column: int, values: Mapping[str, str]) -> FeedItem:
    for name, value in values.items():
        if "\ufffd" in value:
            raise SourceError(f"line {line}: {name} {quote(value)} is not in UTF-8; save the feed as UTF-8")
    # Most items share their price and availability with others.
    texts = (values.get(name, "") for name in ATTRIBUTES)
    return FeedItem(line, column, *(text if len(text) > len("out_of_stock") else sys.intern(text) for text in texts))


def _add(values: dict[str, str], name: str | None, text: str) -> None:
    """Of the attributes that are read, only `gtin` may be repeated."""
    if name and (text := text.strip()):
        values[name] = f"{values[name]},{text}" if name == "gtin" and name in values else values.get(name, text)


def _attribute_named(heading: str) -> str | None:
    in_brackets = _IN_BRACKETS.search(heading)
    return _BY_SQUASHED_NAME.get(squashed(in_brackets[1] if in_brackets else heading.strip().removeprefix("g:")))


def _table_items(first: str, text: IO[str], first_line: int) -> Iterator[FeedItem]:
    lines = enumerate(chain([first], text), first_line)
    delimiter, names = _header(line for _, line in islice(lines, _MOST_LINES_ABOVE_THE_HEADER))
    for number, line in lines:
        try:
            cells = _cells(line, (more for _, more in lines), delimiter, len(names))
        except csv.Error as error:
            raise SourceError(f"line {number}: {error}; look for a quotation mark that is not closed") from error
        if any(map(str.strip, cells[len(names) :])):
            raise SourceError(
                f"line {number} has {len(cells)} values, and the header has {len(names)}; "
                f"a value with {delimiter!r} in it needs quotation marks"
            )
        values: dict[str, str] = {}
        for name, cell in zip(names, cells, strict=False):
            _add(values, name, cell)
        if any(_attribute_named(value) != name for name, value in values.items()):  # neither empty nor the header again
            yield _item(number, 1, values)


def _header(lines: Iterator[str]) -> tuple[str, list[str | None]]:
    """The delimiter, and the attribute of each column that is read."""
    for line in lines:
        for delimiter in _DELIMITERS:
            names = [_attribute_named(heading.strip('"')) for heading in _unchecked_cells(line, delimiter)]
            if ("id" in names or "link" in names) and len(set(names) - {None}) > 1:
                return delimiter, names
    raise SourceError("it is neither XML nor a table whose header has id or link, and price, availability or gtin")


def _unchecked_cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:_CHUNK]], delimiter=delimiter, skipinitialspace=True), [])


def _cells(line: str, more: Iterator[str], delimiter: str, width: int) -> list[str]:
    """A quoted value may go on in `more` lines. With tabs, a value may also just start with a quotation mark."""
    if delimiter == "\t":
        cells = line.rstrip("\n").split("\t")
        if len(cells) == width and not cells[-1].startswith('"'):
            return [cell[1:-1].replace('""', '"') if cell[:1] == '"' == cell[-1:] else cell for cell in cells]
    return next(csv.reader(chain([line], more), delimiter=delimiter, skipinitialspace=True, strict=True), [])


class _XmlItems:
    """Only an item's own children count: `shipping` and others have a `price` inside them."""

    def __init__(self, lines_before: int) -> None:
        self._lines_before = lines_before
        self._parser = parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity
        self._found: list[FeedItem] = []
        self._depth = 0
        """Counted from the item that is open, and 0 outside any."""
        self._place = (0, 0)
        self._plain: dict[str, str] = {}
        self._googles: dict[str, str] = {}
        """Google's `g:id` outranks Atom's own `id`."""
        self._text: list[str] = []

    def read(self, chunk: str, text: IO[str]) -> Iterator[FeedItem]:
        try:
            while chunk:
                self._parser.Parse(chunk, False)
                yield from self._found
                self._found.clear()
                chunk = text.read(_CHUNK)
            self._parser.Parse("", True)
        except expat.ExpatError as error:
            line = error.lineno + self._lines_before
            raise SourceError(f"line {line}: it is not well-formed XML: {expat.ErrorString(error.code)}") from error
        yield from self._found

    def _refuse_entity(self, name: str, *details: object) -> NoReturn:
        raise SourceError(f"it uses the XML entity {quote(name)}, and entities are not expanded")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(" ")[2].lower()
        if self._depth:
            self._depth += 1
            if self._depth == 2 and name in ATTRIBUTES:
                is_page_link = name == "link" and attributes.get("rel", "alternate") == "alternate"
                self._text = [attributes.get("href", "") if is_page_link else ""]
                self._parser.CharacterDataHandler = self._text.append
        elif name in ("item", "entry"):
            self._depth, self._plain, self._googles = 1, {}, {}
            self._place = (self._parser.CurrentLineNumber + self._lines_before, self._parser.CurrentColumnNumber + 1)

    def _end(self, tag: str) -> None:
        namespace, _, name = tag.rpartition(" ")
        if self._depth == 2 and (name := name.lower()) in ATTRIBUTES:
            self._parser.CharacterDataHandler = None
            if _GOOGLE.fullmatch(namespace) or namespace in _FEED_NAMESPACES:
                _add(self._plain if namespace in _FEED_NAMESPACES else self._googles, name, "".join(self._text))
        elif self._depth == 1:
            self._found.append(_item(*self._place, self._plain | self._googles))
        self._depth = max(self._depth - 1, 0)
