"""What a page means, as plain data that can wait on disk until its other release is read."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from hashlib import sha256
from math import isfinite
from typing import NamedTuple

from md2rdf.audit.diff.own_urls import ends_with_path, host_of, served_at
from md2rdf.audit.paths import PagePath, PagePaths
from md2rdf.core.errors import SourceError
from md2rdf.core.page_urls import is_same_page
from md2rdf.core.rules.json_text import BROKEN_JSON
from md2rdf.core.rules.jsonld import INVALID_JSON_LD, REMOTE_CONTEXT
from md2rdf.pages.page import things_in
from md2rdf.pages.record import PageRecord
from md2rdf.rdf.terms import Statement
from md2rdf.sources.source import Read
from md2rdf.syntaxes.jsonld.block import Block
from md2rdf.things.description import Description, Value
from md2rdf.things.names import current_name
from md2rdf.things.nesting import outermost
from md2rdf.validation.validator import Validator
from md2rdf.values.python import text_of
from md2rdf.values.urls import is_local

_SKIPPING = (BROKEN_JSON, INVALID_JSON_LD, REMOTE_CONTEXT)
_OWN_ADDRESSES = ("@id", "url", "mainEntityOfPage")


class FlatThing(NamedTuple):
    types: tuple[str, ...]
    all_types: frozenset[str]
    values: dict[str, list[str]]
    """Texts that are equal where the values mean the same. The id is under `@id`."""
    links: dict[str, list[int]]
    """The things that it holds, as indexes into the snapshot's `things`."""


class Snapshot(NamedTuple):
    path: PagePath
    url: str
    """Where it was read. For a file without `--base`, this is made up."""
    hosts: frozenset[str]
    """The host that it was read from, and those that it gives as its own."""
    things: list[FlatThing]
    outermost: list[int]
    amounts: dict[str, float]
    """For each text in `things` that stands for a number, a date or a duration, its size."""
    ready: frozenset[str]
    """The names of its ready features."""
    markup_digest: bytes
    """Equal for pages whose markup is the same, so that the same features are ready."""
    skipped: int
    """How many parts of its JSON-LD could not be read."""
    canonical: str | None
    has_noindex_tag: bool
    has_noindex_header: bool | None
    """None for a file, which has no headers."""
    redirects_to: str | None
    """Where it leads, if it is only a stub with a refresh tag."""


def snapshot_of(validator: Validator, paths: PagePaths, known: Mapping[bytes, frozenset[str]], read: Read) -> Snapshot:
    """`known` has the ready features by `markup_digest`. Most pages keep their markup, and are validated only once."""
    source, record = read
    if source.truncated:
        raise SourceError(f"only the start of the page is there, so it cannot be compared ({source.truncated})")
    path, stated = paths.of(source.name), record.document.stated
    amounts: dict[str, float] = {}
    with closing(things_in(record)) as page:
        things = [_flat(description, amounts) for description in page.descriptions]
        roots = [description.number for description in outermost(page.all)]  # page.outermost would leave out Roles
    digest = _markup_digest(record)
    urls = [source.url, record.url, stated.url, *_own_addresses(things, path)]
    return Snapshot(
        path=path,
        url=source.url or served_at(path),
        hosts=frozenset(host for url in urls if url and (host := host_of(url))),
        things=things,
        outermost=roots,
        amounts=amounts,
        ready=known[digest] if digest in known else validator.ready_features(record),
        markup_digest=digest,
        skipped=sum(1 for diagnostic in record.diagnostics if diagnostic.rule in _SKIPPING),
        canonical=stated.canonical,
        has_noindex_tag="noindex" in stated.robots,
        has_noindex_header=source.response.forbids_indexing if source.response else None,
        redirects_to=_stub_target(record, has_data=bool(things)),
    )


def _markup_digest(record: PageRecord) -> bytes:
    statements = [
        (each.subject, each.predicate, each.object, each.written, each.origin.syntax, _form(each, record))
        for each in record.written.statements
    ]
    problems = [(each.rule.code, each.message) for each in record.written_diagnostics if each.rule.spoils_value]
    is_local_page = is_local(record.document.url or "")  # where local URLs are usable
    return sha256(ascii((statements, problems, is_local_page)).encode()).digest()


def _form(statement: Statement, record: PageRecord) -> bool | str | None:
    """What a verdict reads besides the statement: whether its JSON was repaired, or else its element's start tag."""
    if isinstance(statement.origin, Block):
        return statement.origin.is_repaired
    position = statement.position()
    tag = record.source.start_tag(position) if position else None
    return record.source.text[tag.start : tag.end] if tag else None


def _stub_target(record: PageRecord, *, has_data: bool) -> str | None:
    """Real pages have refresh tags too, as in <noscript>. So one with data must also name the target as canonical."""
    stated = record.document.stated
    target = stated.refresh
    if not target or is_same_page(target, record.url or ""):
        return None
    return target if not has_data or is_same_page(target, stated.canonical or "") else None


def _own_addresses(things: list[FlatThing], path: PagePath) -> Iterator[str]:
    own = path._replace(query="").same_page_key
    for thing in things:
        urls = (url for name in _OWN_ADDRESSES for url in thing.values.get(name, ()))
        yield from (url for url in urls if ends_with_path(url.partition("?")[0], own))


def _flat(description: Description, amounts: dict[str, float]) -> FlatThing:
    """Adds the thing's numbers, dates and durations to `amounts`."""
    values: dict[str, list[str]] = {"@id": [description.id]} if description.id else {}
    links: dict[str, list[int]] = {}
    for name, members in description.properties.items():
        for member in members:
            if isinstance(member, Description):
                links.setdefault(current_name(name), []).append(member.number)
                continue
            text = _comparable(member)
            values.setdefault(current_name(name), []).append(text)
            if (amount := _amount(member)) is not None:
                amounts[text] = amount
    return FlatThing(description.types, description.all_types, values, links)


def _comparable(value: Value) -> str:
    if isinstance(value, datetime) and value.tzinfo and 1 < value.year < 9999:
        return value.astimezone(UTC).isoformat()
    text = text_of(value)
    if isinstance(value, Decimal | float) and "." in text and "e" not in text:
        return text.rstrip("0").removesuffix(".")
    return " ".join(text.split())


def _amount(value: Value) -> float | None:
    if isinstance(value, date):
        return value.toordinal()
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, int | float | Decimal):
        amount = float(Decimal(value))  # float() alone raises for a huge int
        return amount if isfinite(amount) else None
    return None
