"""A Parquet file beside each shard. All have one schema, which the rows of all shards decide."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any, TypeAlias

from md2rdf.batches.folder import ROWS_VERSION, TABLE, Folder
from md2rdf.batches.rows import StoredEntries
from md2rdf.core.findings import counted
from md2rdf.sources.shards import QUADS
from md2rdf.tables.assembly import Layout, layout_of
from md2rdf.tables.column_types import Survey, TypedColumn
from md2rdf.tables.parquet import write_typed
from md2rdf.tables.selection import Selection

Mapper: TypeAlias = Callable[[Callable[[str], None], Sequence[str]], Iterator[None]]


def write_tables(selection: Selection, folder: Folder, shards: Sequence[str], mapper: Mapper) -> dict[str, Any]:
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


def _notes_on_earlier_rows(folder: Folder, shards: Sequence[str]) -> list[str]:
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
    folder: Folder
    layout: Layout
    columns: list[TypedColumn]
    schema: str

    def __call__(self, shard: str) -> None:
        if record := self.folder.record(shard):
            self.folder.keep(shard, replace(record, table_schema=self.schema))
        rows = self.layout.rows(StoredEntries(self.selection, self.folder, [shard]))
        with self.folder.replacing(TABLE, shard) as file:
            write_typed(file, self.columns, rows)
