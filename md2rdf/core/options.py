"""How to read a page: the keywords of `extract`, checked once for a whole run."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

from md2rdf.core.errors import UsageError, cause
from md2rdf.core.limits import Limits

StrPath: TypeAlias = str | PathLike[str]

PARSERS = ("turbohtml", "html5lib")
DEFAULT_PARSER = "turbohtml" if find_spec("turbohtml") else "html5lib"
MODES = ("w3c", "plain", "clean")
SYNTAXES = ("microdata", "json-ld", "rdfa", "opengraph")
DEFAULT_SYNTAXES = ("microdata", "json-ld", "rdfa")
_DEFAULT_LIMITS = Limits()


class Keywords(TypedDict, total=False):
    """What `extract` takes beside the page and its base. Functions that read many pages pass these on."""

    mode: str
    syntaxes: Iterable[str]
    parser: str
    encoding: str | None
    registry: StrPath | None
    contexts: Mapping[str, StrPath | Mapping[str, Any]] | None
    limits: Limits | None
    provenance: bool
    merge: bool


@dataclass(slots=True)
class Options:
    """Holds the content of the files that the keywords name, so it can travel to another machine."""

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
    """Without them the parse is a little faster, for a run that shows no finding and no provenance."""


def checked_options(
    *,
    mode: str = "plain",
    syntaxes: Iterable[str] = DEFAULT_SYNTAXES,
    parser: str = DEFAULT_PARSER,
    encoding: str | None = None,
    registry: StrPath | None = None,
    contexts: Mapping[str, StrPath | Mapping[str, Any]] | None = None,
    limits: Limits | None = None,
    provenance: bool = False,
    merge: bool = False,
) -> Options:
    check_choice("mode", mode, MODES)
    check_choice("parser", parser, PARSERS)
    if encoding is not None and not is_encoding(encoding):
        raise UsageError(f"unknown encoding {encoding!r}; use a WHATWG label such as utf-8 or windows-1252")
    return Options(
        mode,
        _syntaxes(syntaxes),
        parser,
        encoding,
        _json_object(registry, "registry") if registry is not None else {},
        {url: _json_object(given, "context") for url, given in contexts.items()} if contexts else {},
        limits or _DEFAULT_LIMITS,
        provenance,
        merge,
    )


def is_encoding(label: str) -> bool:
    import webencodings

    return label.isascii() and webencodings.lookup(label) is not None


def check_choice(what: str, value: str, choices: Iterable[str]) -> None:
    if value not in choices:
        raise UsageError(f"unknown {what} {value!r}; choose from {', '.join(choices)}")


def _syntaxes(given: Iterable[str]) -> tuple[str, ...]:
    return _known_syntaxes(given if isinstance(given, str) else tuple(given))


@lru_cache(maxsize=64)
def _known_syntaxes(given: str | tuple[str, ...]) -> tuple[str, ...]:
    names = [name.strip() for name in given.split(",")] if isinstance(given, str) else list(given)
    for name in names:
        check_choice("syntax", name, (*SYNTAXES, "all"))
    return tuple([name for name in SYNTAXES if name in names or "all" in names])


def _json_object(given: StrPath | Mapping[str, Any], what: str) -> dict[str, Any]:
    if isinstance(given, Mapping):
        return dict(given)
    try:
        value = json.loads(Path(given).read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise UsageError(f"cannot read the {what} {given}: {cause(error)}") from error
    if not isinstance(value, dict):
        raise UsageError(f"the {what} {given} is not a JSON object")
    return value
