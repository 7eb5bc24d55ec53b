"""`batch --table`: a Parquet file beside each shard.

All the files have one schema, which the rows of all shards decide. So each shard's rows are first kept as JSON Lines,
and the Parquet files are written at the end.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from hashlib import sha256
from typing import Any, TypeAlias

from md2rdf.batches.folder import ROWS, ROWS_VERSION, TABLE, BatchFolder
from md2rdf.core.wording import counted
from md2rdf.sources.shards import QUADS
from md2rdf.sources.source import Read
from md2rdf.tables.assembly import Entry, Layout, entries_in, layout_of
from md2rdf.tables.column_types import Survey, TypedColumn
from md2rdf.tables.default_columns import Filled
from md2rdf.tables.parquet import write_typed
from md2rdf.tables.selection import Selection

# A value that JSON has no type for is stored as an object with one of these keys.
_READERS: dict[str, Callable[[Any], object]] = {
    "$decimal": Decimal,
    "$datetime": datetime.fromisoformat,
    "$date": date.fromisoformat,
    "$time": time.fromisoformat,
    "$duration": lambda parts: timedelta(*parts),
    "$object": json.loads,
}

Mapper: TypeAlias = Callable[[Callable[[str], None], Sequence[str]], Iterator[None]]


def stored_entries(selection: Selection, read: Read) -> bytes:
    """A line of JSON for each of the page's things."""
    entries = entries_in(selection, read)
    if selection.fields is None:
        entries = [[thing.page, list(thing.cells.items())] for thing in entries]
    return "".join(json.dumps(_tagged(entry)) + "\n" for entry in entries).encode()


@dataclass(frozen=True)
class StoredEntries:
    """The entries of these shards, which can be read many times."""

    selection: Selection
    folder: BatchFolder
    shards: Sequence[str]

    def __iter__(self) -> Iterator[Entry]:
        decoder = json.JSONDecoder(object_hook=_untagged)
        for line in (line for shard in self.shards for line in self.folder.lines(ROWS, shard)):
            row = decoder.decode(line.decode())
            if self.selection.fields is None:
                page, cells = row
                yield Filled(page, {tuple(path): values for path, values in cells})
            else:
                yield row


def _tagged(value: object) -> object:
    match value:
        case list() | tuple():
            return [_tagged(each) for each in value]
        case dict():
            return {"$object": json.dumps(value)}
        case Decimal():
            return {"$decimal": str(value)}
        case datetime():
            return {"$datetime": value.isoformat()}
        case date():
            return {"$date": value.isoformat()}
        case time():
            return {"$time": value.isoformat()}
        case timedelta():
            return {"$duration": [value.days, value.seconds, value.microseconds]}
    return value


def _untagged(tagged: dict[str, Any]) -> object:
    [(tag, content)] = tagged.items()
    return _READERS[tag](content)


def write_tables(selection: Selection, folder: BatchFolder, shards: Sequence[str], mapper: Mapper) -> dict[str, Any]:
    """Writes the files that are missing or have another schema. Returns what the manifest says of the table."""
    entries = StoredEntries(selection, folder, shards)
    layout = layout_of(selection, entries)
    survey = Survey(layout.columns)
    count = sum(1 for _ in survey.watch(layout.rows(entries)))
    columns = survey.typed_columns()
    schema = sha256(repr(columns).encode()).hexdigest()[:20]
    for shard in shards:
        if (record := folder.record(shard)) and record.table_schema != schema:
            folder.remove(shard, (TABLE,))  # before any is written, so that a killed run leaves no two schemas
    missing = [shard for shard in shards if not folder.file(TABLE, shard).exists()]
    list(mapper(_ShardWriter(selection, folder, layout, columns, schema), missing))
    notes = [*layout.notes, *survey.notes(), *_notes_on_earlier_rows(folder, shards)]
    return {"rows": count, "columns": [column.name for column in columns], "notes": notes}


def _notes_on_earlier_rows(folder: BatchFolder, shards: Sequence[str]) -> list[str]:
    """Such shards are not redone unasked, since that may mean fetching a whole crawl again."""
    earlier = [shard for shard in shards if (record := folder.record(shard)) and record.rows_version < ROWS_VERSION]
    if not earlier:
        return []
    return [
        f"an earlier release made the rows of {counted(len(earlier), 'shard')}, such as {QUADS.format(earlier[0])}, so "
        "they may lack values or pair lists wrongly; delete the .nq.gz files and run again to remake them"
    ]


@dataclass(frozen=True)
class _ShardWriter:
    selection: Selection
    folder: BatchFolder
    layout: Layout
    columns: list[TypedColumn]
    schema: str

    def __call__(self, shard: str) -> None:
        if record := self.folder.record(shard):
            self.folder.save_record(shard, replace(record, table_schema=self.schema))
        rows = self.layout.rows(StoredEntries(self.selection, self.folder, [shard]))
        with self.folder.replacing(TABLE, shard) as file:
            write_typed(file, self.columns, rows)
