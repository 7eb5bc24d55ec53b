"""A table's rows as a batch folder keeps them, until the columns and types of all shards are known."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from md2rdf.batches.folder import ROWS, Folder
from md2rdf.sources.source import Read
from md2rdf.tables.assembly import Entry, entries_in
from md2rdf.tables.default_columns import Filled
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
    folder: Folder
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
