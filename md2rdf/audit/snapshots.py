"""What a page means, as plain data that can wait on disk until its other release is read."""

from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from decimal import Decimal
from typing import NamedTuple

from md2rdf.audit.paths import PagePath, PagePaths
from md2rdf.audit.urls import addresses, host_of
from md2rdf.core.errors import SourceError
from md2rdf.core.rules.jsonld import BROKEN_JSON, INVALID_JSON_LD, REMOTE_CONTEXT
from md2rdf.pages.page import things_in
from md2rdf.sources.source import Read
from md2rdf.things.description import Description, Value
from md2rdf.things.names import current_name
from md2rdf.things.nesting import outermost
from md2rdf.things.plain import text_of
from md2rdf.validation.profiles import RICH_RESULTS
from md2rdf.validation.validator import Validator

_SKIPPING = (BROKEN_JSON, INVALID_JSON_LD, REMOTE_CONTEXT)
_OWN_ADDRESSES = ("@id", "url", "mainEntityOfPage")


class FlatThing(NamedTuple):
    types: tuple[str, ...]
    all_types: frozenset[str]
    values: dict[str, list[str]]
    """Texts that are equal where the values mean the same. The id is under `@id`."""
    links: dict[str, list[int]]
    """Places in the snapshot's `things`."""


class Snapshot(NamedTuple):
    path: PagePath
    url: str | None
    hosts: frozenset[str]
    """Where the page was read, and where it says that it lives."""
    things: list[FlatThing]
    outermost: list[int]
    ready: frozenset[str]
    """The names of its ready features."""
    skipped: int
    """How many parts of its JSON-LD could not be read."""


def snapshot_of(validator: Validator, paths: PagePaths, read: Read) -> Snapshot:
    source, record = read
    if source.truncated:
        raise SourceError(f"only the start of the page is there, so it cannot be compared ({source.truncated})")
    path = paths.of(source.name)
    with closing(things_in(record)) as page:
        things = [_flat(description) for description in page.family]
        roots = [description.number for description in outermost(page.all)]  # unlike the page's own, with Roles
    features = validator.validate(record).features if validator.profile == RICH_RESULTS else ()
    urls = [source.url, record.url, record.document.stated.url, *_own_addresses(things, path)]
    return Snapshot(
        path,
        source.url,
        frozenset(host for url in urls if url and (host := host_of(url))),
        things,
        roots,
        frozenset(feature.name for feature in features if feature.ready),
        sum(1 for notice in record.notices if notice.rule in _SKIPPING),
    )


def _own_addresses(things: list[FlatThing], path: PagePath) -> Iterator[str]:
    for thing in things:
        yield from (url for name in _OWN_ADDRESSES for url in thing.values.get(name, ()) if addresses(url, path))


def _flat(description: Description) -> FlatThing:
    values: dict[str, list[str]] = {"@id": [description.id]} if description.id else {}
    links: dict[str, list[int]] = {}
    for name, members in description.properties.items():
        for member in members:
            if isinstance(member, Description):
                links.setdefault(current_name(name), []).append(member.number)
            else:
                values.setdefault(current_name(name), []).append(_comparable(member))
    return FlatThing(description.types, description.all_types, values, links)


def _comparable(value: Value) -> str:
    if isinstance(value, datetime) and value.tzinfo and 1 < value.year < 9999:
        return value.astimezone(UTC).isoformat()
    text = text_of(value)
    if isinstance(value, Decimal | float) and "." in text and "e" not in text:
        return text.rstrip("0").removesuffix(".")
    return " ".join(text.split())
