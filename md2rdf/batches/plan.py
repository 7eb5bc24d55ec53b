"""Cuts the inputs into shards, keeping to the cuts that earlier runs made."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path

from md2rdf.batches.folder import COUNTS, BatchFolder, ShardRecord
from md2rdf.batches.shard import Shard, digest_of, size_and_time
from md2rdf.core.errors import StoreError, UsageError
from md2rdf.core.options import Options
from md2rdf.sources.files import File, files_in
from md2rdf.sources.inputs import folder_suffixes, is_web_page
from md2rdf.sources.shards import QUADS
from md2rdf.sources.signatures import is_archive, is_remote
from md2rdf.sources.source import Failure
from md2rdf.sources.warc_ranges import ByteRange, likely_record_start

_PAGES_PER_SHARD = 100
# Local archives are cut into about this many shards in all, whatever the number of workers. No range is much smaller
# than this many bytes.
_ENOUGH_SHARDS = 256
_SMALLEST_RANGE = 4_000_000


class BatchInputs:
    """Every file that the inputs name, in the order in which a later capture of a URL replaces an earlier one."""

    def __init__(self, names: Iterable[str], base: str | None, options: Options, output: Path) -> None:
        self.files: dict[str, File] = {}
        self.failures: list[Failure] = []
        self._folders: set[Path] = set()
        """The folders that were named."""
        self._parents_of_files: set[Path] = set()
        """The folders of the files that were named one by one."""
        own_files = os.path.join(os.path.abspath(output), "")  # noqa: PTH100, PTH118
        for name in names:
            if name == "-" or is_web_page(name):
                raise UsageError(
                    f"batch reads files, folders and WARC archives, not {name if name == '-' else File(name).name}; "
                    "fetch pages first with md2rdf convert --keep-html FILE.warc.gz"
                )
            path = _absolute(name)
            for found in files_in(name if is_remote(name) else os.path.normpath(name), base, folder_suffixes(options)):
                if isinstance(found, Failure):
                    self.failures.append(found)
                    continue
                # Workers may have another working folder.
                file = found if is_remote(found.path) else File(_absolute(found.path), found.base, found.path)
                if file.path == path:
                    self.files.setdefault(file.location, file)
                    self._parents_of_files.add(Path(path).parent)
                elif not file.path.startswith(own_files):
                    self.files.setdefault(file.location, file)
                    self._folders.add(Path(path))
        self._by_digest = {digest_of(location): location for location in self.files}

    def locations_in(self, record: ShardRecord) -> list[str]:
        """The absolute paths of a shard's inputs.

        Its record has them only as typed, perhaps in another working folder.
        """
        if not record.input_digests:
            return record.inputs
        return [
            self._by_digest.get(digest) or self._location_of_absent(name, digest)
            for name, digest in zip(record.inputs, record.input_digests, strict=True)
        ]

    def _location_of_absent(self, name: str, digest: str) -> str:
        """Finds an input that this run does not list, by trying each tail of its typed path under the run's folders."""
        parts = Path(name).parts
        below = (str(folder.joinpath(*parts[at:])) for folder in self._known_folders for at in range(len(parts)))
        return next((path for path in chain([_absolute(name)], below) if digest_of(path) == digest), name)

    @cached_property
    def _known_folders(self) -> set[Path]:
        return {each for folder in self._folders | self._parents_of_files for each in (folder, *folder.parents)}

    def has_lost(self, name: str) -> bool:
        """Whether an input that is missing from this run was deleted, and not just left off the command line.

        That is never assumed of an archive, since archives are often moved away once they are read.
        """
        path = Path(name)
        if is_archive(name) or is_remote(name):
            return False
        is_in_a_named_folder = not self._folders.isdisjoint(path.parents)
        return is_in_a_named_folder or (path.parent in self._parents_of_files and not size_and_time(name))


def _absolute(name: str) -> str:
    return name if is_remote(name) else os.path.abspath(name)  # noqa: PTH100 (keeps links)


def brief_records(folder: BatchFolder) -> dict[str, ShardRecord]:
    """The shards' records without their failures and breakdowns, which would fill memory in a large crawl."""
    return {
        shard: replace(
            record,
            inputs=[File(path).name for path in record.inputs],
            failures=[],
            totals={name: record.totals[name] for name in COUNTS},
        )
        for shard, record in folder.records()
    }


def plan(inputs: BatchInputs, folder: BatchFolder, records: Mapping[str, ShardRecord]) -> list[Shard]:
    """The shards for these inputs. It refuses a folder that holds shards which these inputs would not make again."""
    written = set(folder.shards_with(QUADS))
    earlier: list[tuple[Shard, ShardRecord]] = []
    for name, record in records.items():
        locations = inputs.locations_in(record)
        absent = {each: typed for each, typed in zip(locations, record.inputs, strict=True) if each not in inputs.files}
        shard = Shard(tuple(inputs.files[each] for each in locations if each in inputs.files), record.stretch)
        if shard.name == name:
            earlier.append((shard, record))
        elif name in written and (record.totals["pages"] or not record.written):
            unnamed = next((typed for each, typed in absent.items() if not inputs.has_lost(each)), None)
            if unnamed or not absent:
                raise _other_inputs(folder, f"{name} has {unnamed}" if unnamed else f"{name} has another --base")
    shards = [*_archive_shards(inputs, earlier), *_page_shards(inputs, earlier)]
    if strays := written - records.keys() - {shard.name for shard in shards}:
        raise _other_inputs(folder, min(strays))
    return shards


def _other_inputs(folder: BatchFolder, example: str) -> StoreError:
    return StoreError(
        f"{folder.path} holds shards of other inputs ({example}); give the same inputs again, or another folder"
    )


def _page_shards(inputs: BatchInputs, earlier: list[tuple[Shard, ShardRecord]]) -> list[Shard]:
    left = {file for file in inputs.files.values() if not is_archive(file.path)}
    shards = []
    for shard, _ in earlier:
        if left.issuperset(shard.files):
            left.difference_update(shard.files)
            shards.append(shard)
    pages = sorted(left, key=lambda file: file.path)
    shards += [Shard(tuple(pages[at : at + _PAGES_PER_SHARD])) for at in range(0, len(pages), _PAGES_PER_SHARD)]
    return sorted(shards, key=lambda shard: shard.files[0].path)


def _archive_shards(inputs: BatchInputs, earlier: list[tuple[Shard, ShardRecord]]) -> Iterator[Shard]:
    sizes = {file: _size(file.path) for file in inputs.files.values() if is_archive(file.path)}
    length = max(_SMALLEST_RANGE, sum(sizes.values()) // _ENOUGH_SHARDS)
    ends: defaultdict[tuple[File, ...], dict[int, int | None]] = defaultdict(dict)
    for shard, record in earlier:
        if shard.files[0] in sizes and record.stamp == shard.stamp():
            # A byte range that ended badly may have been cut inside a record, so the rest of its file is read as one.
            ends[shard.files][shard.byte_range.start] = None if record.totals["inputs_failed"] else shard.byte_range.end
    for file, size in sizes.items():
        yield from (Shard((file,), byte_range) for byte_range in _ranges(file.path, size, length, ends[file,]))


def _size(path: str) -> int:
    """0 for a remote or missing file, which is therefore not cut."""
    size, _ = size_and_time(path) or (0, 0)
    return size


def _ranges(path: str, size: int, length: int, known_ends: Mapping[int, int | None]) -> Iterator[ByteRange]:
    start: int | None = 0
    while start is not None:
        if start in known_ends:
            end = known_ends[start]
        else:
            guess = _record_start(path, start + length) if size - start >= 2 * length else None
            end = min((each for each in (*known_ends, guess) if each and each > start), default=None)
        yield ByteRange(start, end)
        start = end


def _record_start(path: str, offset: int) -> int | None:
    try:
        with Path(path).open("rb") as file:
            return likely_record_start(file, offset)
    except OSError:  # reading the shard will report it
        return None
