"""Whether a page can hold any data, judged from its bytes so that the parse can be skipped."""

from md2rdf.core.options import Options
from md2rdf.html.scanning import Scan, is_scannable
from md2rdf.sources.source import Source
from md2rdf.syntaxes.table import sought_by


def may_have_data(source: Source, options: Options) -> bool:
    """It may say yes in vain, but never no wrongly."""
    options = source.reading(options)
    if options.format != "html" or source.truncated or not is_scannable(source.html):
        return True
    if options.mode == "w3c" and "rdfa" in options.syntaxes:  # any role or rel may give a triple
        return True
    return Scan(source.html).last_match(sought_by(options.syntaxes).matches) >= 0
