"""Turn the structured data in web pages into RDF; validate it and query it.

The names in `__all__` are the public API. Every submodule but `testing` is private.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from md2rdf.core.errors import (
    Error,
    LimitError,
    MarkupError,
    OutputError,
    QueryError,
    SourceError,
    StoreError,
    UsageError,
)
from md2rdf.core.findings import Finding, RelatedPlace
from md2rdf.core.limits import Limits
from md2rdf.core.spans import Span
from md2rdf.microdata.items import Item
from md2rdf.pages.page import Page, extract

if _TYPE_CHECKING:
    from md2rdf.batches.run import batch
    from md2rdf.compat.dictionaries import extract_all, extract_microdata
    from md2rdf.fixes.apply import fix
    from md2rdf.report.python import Report, validate
    from md2rdf.report.site import SiteFinding, SiteReport, validate_site
    from md2rdf.running.reading import read
    from md2rdf.sources.fetching.settings import Fetching
    from md2rdf.sparql.store import Store, query
    from md2rdf.tables.assembly import table
    from md2rdf.tables.entities import entities
    from md2rdf.tables.rows import Rows
    from md2rdf.things.thing import Thing
    from md2rdf.validation.verdicts import Feature, Verdict

    __version__: str

__all__ = [
    "Error",
    "Feature",
    "Fetching",
    "Finding",
    "Item",
    "LimitError",
    "Limits",
    "MarkupError",
    "OutputError",
    "Page",
    "QueryError",
    "RelatedPlace",
    "Report",
    "Rows",
    "SiteFinding",
    "SiteReport",
    "SourceError",
    "Span",
    "Store",
    "StoreError",
    "Thing",
    "UsageError",
    "Verdict",
    "batch",
    "entities",
    "extract",
    "extract_all",
    "extract_microdata",
    "fix",
    "query",
    "read",
    "table",
    "validate",
    "validate_site",
]

# These bring in heavy libraries, so they load on first use.
_LAZY = {
    "Feature": "validation.verdicts",
    "Fetching": "sources.fetching.settings",
    "Report": "report.python",
    "Rows": "tables.rows",
    "SiteFinding": "report.site",
    "SiteReport": "report.site",
    "Store": "sparql.store",
    "Thing": "things.thing",
    "Verdict": "validation.verdicts",
    "batch": "batches.run",
    "entities": "tables.entities",
    "extract_all": "compat.dictionaries",
    "extract_microdata": "compat.dictionaries",
    "fix": "fixes.apply",
    "query": "sparql.store",
    "read": "running.reading",
    "table": "tables.assembly",
    "validate": "report.python",
    "validate_site": "report.site",
    "__version__": "core.version",
}

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "testing":
            return _import_module("md2rdf.testing")
        if name not in _LAZY:
            raise AttributeError(f"module 'md2rdf' has no attribute {name!r}")
        return getattr(_import_module(f"md2rdf.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
