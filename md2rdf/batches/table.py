"""A Parquet file beside each shard. All have one schema, which the rows of all shards decide."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any, TypeAlias

from md2rdf.batches.folder import TABLE, Folder
from md2rdf.batches.rows import StoredRows
from md2rdf.core.findings import printable
from md2rdf.tables.columns import Row
from md2rdf.tables.discovery import Discovered
from md2rdf.tables.fitting import Survey
from md2rdf.tables.parquet import write_surveyed
from md2rdf.tables.selection import Selection

Mapper: TypeAlias = Callable[[Callable[[str], None], Sequence[str]], Iterator[None]]


def write_tables(selection: Selection, folder: Folder, shards: Sequence[str], mapper: Mapper) -> dict[str, Any]:
    """Writes those that are missing or have another schema. Returns what the manifest says of the table."""
    stored = StoredRows(selection, folder, shards)
    discovered = Discovered(stored) if selection.fields is None else None
    survey = Survey(discovered.columns if discovered else selection.columns)
    count = sum(1 for _ in survey.watch(_rows(stored, discovered)))
    columns = [survey.column(number) for number in range(len(survey.columns))]
    mixed = [column for number, column in enumerate(columns) if survey.has_misfits(number)]
    schema = sha256(repr([columns, mixed]).encode()).hexdigest()[:20]
    for shard in shards:
        if (record := folder.record(shard)) and record.table_schema != schema:
            folder.remove(shard, (TABLE,))  # first, so that a killed run leaves no two schemas
    missing = [shard for shard in shards if not folder.file(TABLE, shard).exists()]
    list(mapper(_Writer(selection, folder, discovered, survey, schema), missing))
    notes = [
        f"{printable(column.name)} has values that cannot be read as {column.kind.value}; see its (text) column"
        for column in mixed
    ]
    return {
        "rows": count,
        "columns": [*(column.name for column in columns), *(f"{column.name} (text)" for column in mixed)],
        "notes": [*(discovered.notes if discovered else ()), *notes],
    }


def _rows(stored: StoredRows, discovered: Discovered | None) -> Iterable[Row]:
    return discovered.rows(stored) if discovered else stored


@dataclass(frozen=True)
class _Writer:
    selection: Selection
    folder: Folder
    discovered: Discovered | None
    survey: Survey
    schema: str

    def __call__(self, shard: str) -> None:
        if record := self.folder.record(shard):
            self.folder.keep(shard, replace(record, table_schema=self.schema))
        rows = _rows(StoredRows(self.selection, self.folder, [shard]), self.discovered)
        with self.folder.replacing(TABLE, shard) as file:
            write_surveyed(file, self.survey, rows)
