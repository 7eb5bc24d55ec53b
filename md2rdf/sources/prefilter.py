"""Whether a page can hold any data, decided from its bytes so that the parse can be skipped."""

from md2rdf.core.options import Options
from md2rdf.html.scanning import Scan
from md2rdf.sources.source import Source
from md2rdf.syntaxes.table import sought_by


def may_have_data(source: Source, options: Options) -> bool:
    """False only if the page surely has no data. A page without any may still give True."""
    options = source.effective_options(options)
    if options.format != "html" or source.truncated or _may_be_unscannable(source.html):
        return True
    if options.mode == "w3c" and "rdfa" in options.syntaxes:  # any role or rel may give a triple
        return True
    return Scan(source.html).last_match(sought_by(options.syntaxes).matches) >= 0


def _may_be_unscannable(html: bytes) -> bool:
    """Only a parse tells the encoding, but UTF-16 has zero bytes and ISO-2022-JP has escapes."""
    return b"\0" in html or b"\x1b" in html
