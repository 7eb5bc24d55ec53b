"""manifest.json and failures.jsonl. The keys are the stored format, whatever `Options` becomes."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from md2rdf.batches.folder import BatchFolder, Totals
from md2rdf.batches.job import BatchJob
from md2rdf.core import folders
from md2rdf.core.atomic import replacing, write_whole
from md2rdf.core.errors import StoreError
from md2rdf.core.jsontext import dumps
from md2rdf.core.version import __version__
from md2rdf.sources.shards import MANIFEST, QUADS

FORMAT_VERSION = 3  # each format only adds to the one before
FAILURES = "failures.jsonl"

# Options that format 1 lacks. Each is written only where it differs from this.
_DEFAULTS: dict[str, Any] = {
    "format": None,
    "canonical": False,
    "skolemize": False,
    "skolem_base": None,
    "keep_language": False,
    "profile": "schemaorg",
    "shapes": [],
    "ignore": [],
    "declared_profiles": False,
    "today": None,
    "table": None,
    "columns": None,
    "main": False,
    "per": None,
}
_WITHOUT_EFFECT = ("places",)


def read_manifest(folder: Path) -> dict[str, Any] | None:
    """The manifest, or None for a new or empty folder. A folder that holds anything else is refused."""
    return folders.read_mark(folder / MANIFEST, "batch folder", FORMAT_VERSION)


def check_options(folder: Path, job: BatchJob) -> None:
    if not (manifest := read_manifest(folder)):
        return
    earlier, now = _DEFAULTS | manifest.get("options", {}), _DEFAULTS | _stored_options(job)
    if changed := [name for name in earlier if name not in _WITHOUT_EFFECT and now.get(name) != earlier[name]]:
        was = ", ".join(f"{name} was {json.dumps(earlier[name])[:80]}" for name in changed)
        raise StoreError(f"{folder} was made with other options ({was}); use those, or another folder")


def write_manifest(folder: Path, job: BatchJob, results: dict[str, Any]) -> dict[str, Any]:
    manifest = {"format_version": FORMAT_VERSION, "md2rdf_version": __version__, "options": _stored_options(job)}
    write_whole(folder / MANIFEST, dumps(manifest | results, indent=2) + "\n")
    return manifest | results


def sum_up(folder: BatchFolder, shards: Iterable[str], failures: list[dict[str, Any]]) -> dict[str, Any]:
    """Writes failures.jsonl, with these failures and then the shards'. Returns the manifest's totals."""
    totals, written, complete = Totals(), [], True
    totals.add({"inputs_failed": len(failures)})
    with replacing(folder.path / FAILURES, folder.scratch) as file:
        file.writelines((dumps(failure) + "\n").encode() for failure in failures)
        for shard in shards:
            record = folder.record(shard)
            complete &= bool(record and record.complete)
            if record:
                totals.add(record.totals)
                written.append(QUADS.format(shard))
                file.writelines((dumps(failure) + "\n").encode() for failure in record.failures)
    return {"complete": complete, "totals": totals.as_json(), "shards": written}


def _stored_options(job: BatchJob) -> dict[str, Any]:
    options, limits = job.options, job.options.limits
    stored: dict[str, Any] = {
        "mode": options.mode,
        "syntaxes": options.syntaxes,
        "parser": options.parser,
        "encoding": options.encoding,
        "registry": options.registry,
        "contexts": options.contexts,
        "limits": {"input_size": limits.input_size, "depth": limits.depth, "output_size": limits.output_size},
        "provenance": options.provenance,
        "merge": options.merge,
        "validate": bool(job.validation),
        "format": options.format,
        "canonical": options.canonical,
        "skolemize": options.skolemize,
        "skolem_base": options.skolem_base,
        "keep_language": options.keep_language,
    }
    if validation := job.validation:
        stored["profile"] = validation.checks.validator.profile
        stored["shapes"] = validation.shape_digests
        stored["declared_profiles"] = validation.checks.validator.shape_options.declared_profiles
        stored["today"] = validation.today and validation.today.isoformat()
        stored["ignore"] = sorted(validation.checks.ignores.entries)
    if table := job.table:
        stored["table"], stored["main"], stored["per"] = table.type, table.main, table.per
        # It decides whether the rows use Open Graph. A folder that does not record it resumes with either value.
        stored["syntaxes_named"] = options.syntaxes_named
        if table.fields is not None:
            stored["columns"] = ["page", *map(str, table.fields)]
    stored = json.loads(json.dumps(stored))
    return {name: value for name, value in stored.items() if name not in _DEFAULTS or value != _DEFAULTS[name]}
