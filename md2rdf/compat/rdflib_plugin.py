"""`Graph().parse(..., format="html")` and `format="microdata"`, found through entry points."""

from io import StringIO
from typing import Unpack

from rdflib import Graph
from rdflib.parser import InputSource, Parser

from md2rdf.core import iris
from md2rdf.html.local_files import Address, LocalFile
from md2rdf.pages.options import Keywords, checked_options
from md2rdf.pages.record import read_page
from md2rdf.rdf.rdflib_terms import add_to


class HtmlParser(Parser):
    """Reads the default syntaxes. It takes the keywords of `md2rdf.extract`."""

    def parse(self, source: InputSource, sink: Graph, **keywords: Unpack[Keywords]) -> None:
        options = checked_options(**keywords)
        text = source.getCharacterStream()
        # For bytes, rdflib's text stream assumes UTF-8; only the parser can find their real encoding.
        stream = text if isinstance(text, StringIO) else source.getByteStream() or text
        assert stream is not None
        add_to(sink, read_page(stream.read(options.limits.input_size + 1), _address(source), options).graph)


class MicrodataParser(HtmlParser):
    """Reads Microdata alone, unless `syntaxes` says otherwise."""

    def parse(self, source: InputSource, sink: Graph, **keywords: Unpack[Keywords]) -> None:
        keywords.setdefault("syntaxes", ["microdata"])
        super().parse(source, sink, **keywords)


def _address(source: InputSource) -> Address:
    """Unless the caller gives a `publicID`, rdflib makes it the file's own URL."""
    url = iris.absolute(str(source.getPublicId() or source.getSystemId() or ""))
    if url and url.startswith("file:") and url == str(source.getSystemId()):
        return LocalFile(url, url.rpartition("/")[2])
    return url
