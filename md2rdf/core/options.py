"""How to read a page."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from os import PathLike
from typing import Any, Literal, TypeAlias, get_args

from md2rdf.core.errors import UsageError
from md2rdf.core.limits import Limits

StrPath: TypeAlias = str | PathLike[str]

Parser: TypeAlias = Literal["turbohtml", "html5lib"]
Mode: TypeAlias = Literal["w3c", "plain", "clean"]

PARSERS = get_args(Parser)
DEFAULT_PARSER: Parser = "turbohtml" if find_spec("turbohtml") else "html5lib"
MODES = get_args(Mode)


@dataclass(slots=True)
class Options:
    """The checked options for reading. They hold the content of any files named, so they can be sent to a worker."""

    mode: str
    syntaxes: tuple[str, ...]
    parser: str
    encoding: str | None
    registry: Mapping[str, Any]
    contexts: Mapping[str, Any]
    limits: Limits
    provenance: bool
    merge: bool
    places: bool = True
    """Whether to record where things are. Parsing is a little faster without, if no finding or provenance is shown."""
    official_context: bool = False
    """Whether Schema.org's context gives `http` terms outside `w3c` mode too, for shapes that check the namespace."""
    format: str | None = None
    """One of `INPUT_FORMATS`. None leaves it to the input's suffix, its Content-Type or its first characters."""
    canonical: bool = False
    """Whether a page takes the URL that it states for itself."""
    syntaxes_named: bool = False
    """Whether the caller chose `syntaxes`. If not, things, tables and some queries read Open Graph as well."""
    skolemize: bool = False
    skolem_base: str | None = None
    """Where lasting IRIs go, whether `skolemize` or a report asks for them."""
    keep_language: bool = False


def check_choice(what: str, value: str, choices: Iterable[str]) -> None:
    if value not in choices:
        raise UsageError(f"unknown {what} {value!r}; choose from {', '.join(choices)}")
