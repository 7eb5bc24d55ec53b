"""`md2rdf.toml`, or `[tool.md2rdf]` in `pyproject.toml`."""

import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path

from md2rdf.audit.checks import PageSettings
from md2rdf.audit.globs import Globs
from md2rdf.audit.ignores import Ignores
from md2rdf.audit.severities import Severities
from md2rdf.core.errors import SourceError, UsageError
from md2rdf.core.findings import FAILING
from md2rdf.core.wording import quote
from md2rdf.sources.files import read_text
from md2rdf.validation.profiles import PROFILES
from md2rdf.validation.rules.custom import checked_expectation
from md2rdf.validation.shacl.time_limit import SHAPE_SECONDS
from md2rdf.values.spelling import unknown_name

_KEYS = """profile fail-on ignore exclude baseline shapes vocabulary root pages declared-profiles max-shape-time today
    severity feed templates""".split()
_PAGE_KEYS = ("match", "expect", "ignore")


@dataclass(frozen=True)
class Settings:
    file: Path | None = None
    profile: str | None = None
    fail_on: str | None = None
    ignores: Ignores = field(default_factory=Ignores)
    severities: Severities = field(default_factory=Severities)
    exclude: Globs = field(default_factory=Globs)
    baseline: Path | None = None
    shapes: tuple[Path, ...] = ()
    vocabularies: tuple[Path, ...] = ()
    declared_profiles: bool = False
    max_shape_time: float = SHAPE_SECONDS
    today: date | None = None
    feed: Path | None = None
    templates: tuple[Path, ...] = ()
    root: Path | None = None
    pages: tuple[PageSettings, ...] = ()

    def files(self) -> list[Path]:
        """The files that a run under these settings reads, so that no output replaces them."""
        return [file for file in (self.file, self.baseline, self.feed, *self.shapes, *self.vocabularies) if file]


def checked_today(today: object) -> date | None:
    """The day that `--today`, `today=` or the setting gives, as a date or as ISO 8601 text."""
    if isinstance(today, datetime):
        return today.date()
    if today is None or isinstance(today, date):
        return today
    try:
        return date.fromisoformat(str(today))
    except ValueError:
        raise UsageError(f"today must be a date such as 2026-12-01, not {quote(str(today))}") from None


def nearest_settings(folder: Path) -> Settings:
    """The settings in this folder, or in the nearest folder above it that has any."""
    for each in (folder, *folder.parents):
        if (own := each / "md2rdf.toml").is_file():
            return settings_in(own)
        # A pyproject.toml that never mentions md2rdf is not parsed, so that its own mistakes cannot fail our run.
        project = each / "pyproject.toml"
        if project.is_file() and "md2rdf" in _text(project) and _tool_table(_toml(project)) is not None:
            return settings_in(project)
    return Settings()


def settings_in(file: Path) -> Settings:
    document = _toml(file)
    table = _tool_table(document)
    if table is None and file.name == "pyproject.toml":
        raise UsageError(f"{file} has no [tool.md2rdf]")
    try:
        return _settings(file, _TomlTable(document if table is None else table, _KEYS))
    except UsageError as error:
        raise UsageError(f"{file}: {error}") from error


def _text(file: Path) -> str:
    try:
        return read_text(str(file))
    except SourceError as error:
        raise UsageError(str(error)) from error


def _toml(file: Path) -> dict[str, object]:
    try:
        return tomllib.loads(_text(file))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{file} is not valid TOML: {error}") from error


def _tool_table(document: dict[str, object]) -> object:
    tools = document.get("tool")
    return tools.get("md2rdf") if isinstance(tools, dict) else None


class _TomlTable:
    def __init__(self, values: object, keys: Collection[str]) -> None:
        if not isinstance(values, dict):
            raise UsageError(f"expected a table with keys such as {', '.join(keys)}")
        for key in values:
            if key not in keys:
                raise unknown_name("unknown key", key, keys, f"the keys here are {', '.join(keys)}")
        self.values: dict[str, object] = values

    def text(self, key: str) -> str | None:
        value = self.values.get(key)
        if value is not None and not _is_text(value):
            raise UsageError(f"{key} must be a text in quotes")
        return None if value is None else str(value)

    def choice(self, key: str, choices: Collection[str]) -> str | None:
        value = self.text(key)
        if value is not None and value not in choices:
            raise unknown_name(f"unknown {key}", value, choices, f"choose from {', '.join(choices)}")
        return value

    def flag(self, key: str) -> bool:
        if not isinstance(value := self.values.get(key, False), bool):
            raise UsageError(f"{key} must be true or false")
        return value

    def number(self, key: str, default: float) -> float:
        if isinstance(value := self.values.get(key, default), bool) or not isinstance(value, int | float):
            raise UsageError(f"{key} must be a number")
        return value

    def texts(self, key: str) -> list[str]:
        value = self.values.get(key, [])
        values = value if isinstance(value, list) else [value]
        if not all(map(_is_text, values)):
            raise UsageError(f"{key} must be a list of texts in quotes")
        return list(map(str, values))


def _is_text(value: object) -> bool:
    return isinstance(value, str) and value != "" and "\0" not in value


def _settings(file: Path, table: _TomlTable) -> Settings:
    def path(key: str) -> Path | None:
        name = table.text(key)
        return file.parent / name if name else None

    def paths(key: str) -> tuple[Path, ...]:
        return tuple(file.parent / name for name in table.texts(key))

    pages = table.values.get("pages", [])
    if not isinstance(pages, list):
        raise UsageError("write [[pages]], with two brackets")
    return Settings(
        file=file,
        profile=table.choice("profile", PROFILES),
        fail_on=table.choice("fail-on", FAILING),
        ignores=Ignores.parse(table.texts("ignore")),
        severities=Severities.parse(table.values.get("severity", {})),
        exclude=Globs(table.texts("exclude")),
        baseline=path("baseline"),
        shapes=paths("shapes"),
        vocabularies=paths("vocabulary"),
        declared_profiles=table.flag("declared-profiles"),
        max_shape_time=table.number("max-shape-time", SHAPE_SECONDS),
        today=checked_today(table.values.get("today")),
        feed=path("feed"),
        templates=paths("templates"),
        root=path("root"),
        pages=tuple(_page_settings(_TomlTable(each, _PAGE_KEYS)) for each in pages),
    )


def _page_settings(table: _TomlTable) -> PageSettings:
    if not table.texts("match"):
        raise UsageError('each [[pages]] needs a match, such as "products/**"')
    expected = tuple(map(checked_expectation, table.texts("expect")))
    return PageSettings(Globs(table.texts("match")), expected, Ignores.parse(table.texts("ignore")))
