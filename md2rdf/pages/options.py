"""The keywords of `extract`, checked once for a whole run."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TypedDict

from md2rdf.core import iris
from md2rdf.core.credentials import without_credentials
from md2rdf.core.encodings import checked_encoding
from md2rdf.core.errors import UsageError, cause
from md2rdf.core.input_formats import INPUT_FORMATS, InputFormatName
from md2rdf.core.limits import Limits
from md2rdf.core.options import DEFAULT_PARSER, MODES, PARSERS, Mode, Options, Parser, StrPath, check_choice
from md2rdf.core.wording import quote
from md2rdf.syntaxes.table import DEFAULT_SYNTAXES, SYNTAXES

_DEFAULT_LIMITS = Limits()


class Keywords(TypedDict, total=False):
    """What `extract` takes beside the page and its base. Functions that read many pages pass these on."""

    mode: Mode
    syntaxes: Iterable[str] | None
    parser: Parser
    encoding: str | None
    registry: StrPath | None
    contexts: Mapping[str, StrPath | Mapping[str, Any]] | None
    limits: Limits | None
    provenance: bool
    merge: bool
    skolemize: bool
    skolem_base: str | None
    keep_language: bool
    format: InputFormatName | None


def checked_options(
    *,
    mode: str = "plain",
    syntaxes: Iterable[str] | None = None,
    parser: str = DEFAULT_PARSER,
    encoding: str | None = None,
    registry: StrPath | None = None,
    contexts: Mapping[str, StrPath | Mapping[str, Any]] | None = None,
    limits: Limits | None = None,
    provenance: bool = False,
    merge: bool = False,
    skolemize: bool = False,
    skolem_base: str | None = None,
    keep_language: bool = False,
    format: str | None = None,
) -> Options:
    check_choice("mode", mode, MODES)
    check_choice("parser", parser, PARSERS)
    if format is not None:
        check_choice("input format", format, INPUT_FORMATS)
    if keep_language and mode == "w3c":
        raise UsageError("keeping the language of prose goes with clean mode; w3c mode keeps every language anyway")
    return Options(
        "clean" if keep_language else mode,
        DEFAULT_SYNTAXES if syntaxes is None else _syntaxes(syntaxes),
        parser,
        None if encoding is None else checked_encoding(encoding),
        json_object(registry, "registry") if registry is not None else {},
        {url: json_object(given, "context") for url, given in contexts.items()} if contexts else {},
        limits or _DEFAULT_LIMITS,
        provenance,
        merge,
        format=format,
        syntaxes_named=syntaxes is not None,
        skolemize=skolemize or skolem_base is not None,
        skolem_base=checked_skolem_base(skolem_base),
        keep_language=keep_language,
    )


def checked_skolem_base(base: str | None) -> str | None:
    if base is None:
        return None
    base = without_credentials(str(base))
    url = iris.resolve(base, None)
    if not url or not iris.is_web_url(url) or "?" in url or "#" in url:
        raise UsageError(f"the Skolem base {quote(base)} is not a site's URL, such as https://example.org")
    return url


def with_open_graph(options: Options) -> Options:
    """The options with Open Graph among their syntaxes, unless the caller named the syntaxes."""
    return options if options.syntaxes_named else replace(options, syntaxes=_syntaxes([*options.syntaxes, "opengraph"]))


def with_base(base: str | None, options: Options) -> tuple[str | None, Options]:
    """The checked base and the options. The base `canonical` is not a URL, so it sets `Options.canonical` instead."""
    return (None, replace(options, canonical=True)) if base == "canonical" else (checked_base(base), options)


def checked_base(base: str | None) -> str | None:
    if not base:
        return None
    base = without_credentials(str(base))
    if url := iris.resolve(base, None):
        return url
    raise UsageError(f"the base {quote(base)} is not an absolute URL, such as https://example.org/page")


def _syntaxes(given: Iterable[str]) -> tuple[str, ...]:
    return _known_syntaxes(given if isinstance(given, str) else tuple(given))


@lru_cache(maxsize=64)
def _known_syntaxes(given: str | tuple[str, ...]) -> tuple[str, ...]:
    names = [name.strip() for name in given.split(",")] if isinstance(given, str) else list(given)
    for name in names:
        check_choice("syntax", name, (*SYNTAXES, "all"))
    return tuple([name for name in SYNTAXES if name in names or "all" in names])


def json_object(given: StrPath | Mapping[str, Any], what: str) -> dict[str, Any]:
    if isinstance(given, Mapping):
        return dict(given)
    try:
        value = json.loads(Path(given).read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise UsageError(f"cannot read the {what} {given}: {cause(error)}") from error
    if not isinstance(value, dict):
        raise UsageError(f"the {what} {given} is not a JSON object")
    return value
