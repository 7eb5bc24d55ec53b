"""A table's rows as a batch folder keeps them, until the columns and types of all shards are known."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from md2rdf.batches.folder import ROWS, Folder
from md2rdf.pages.record import PageRecord
from md2rdf.tables.discovery import Filled, filled_by
from md2rdf.tables.selection import Selection

# What JSON has no type for is an object with one of these keys.
_READERS: dict[str, Callable[[Any], object]] = {
    "$decimal": Decimal,
    "$datetime": datetime.fromisoformat,
    "$date": date.fromisoformat,
    "$time": time.fromisoformat,
    "$duration": lambda parts: timedelta(*parts),
    "$object": json.loads,
}


def stored_rows(selection: Selection, page: PageRecord) -> bytes:
    rows: Sequence[object]
    if selection.fields is None:
        rows = [[thing.page, list(thing.cells.items())] for thing in filled_by(selection, page)]
    else:
        rows = selection.rows(page)
    return "".join(json.dumps(_tagged(row)) + "\n" for row in rows).encode()


@dataclass(frozen=True)
class StoredRows:
    """It can be read again and again."""

    selection: Selection
    folder: Folder
    shards: Sequence[str]

    def __iter__(self) -> Iterator[Any]:
        """Rows, or without named columns what each thing fills."""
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
