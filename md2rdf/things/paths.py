"""Types and paths as users write them, checked so that a misspelt name never passes for an absent value."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from md2rdf.core.errors import LimitError, UsageError
from md2rdf.things.description import Description, Value
from md2rdf.things.names import is_open_graph, short_name, with_supertypes
from md2rdf.things.shortcuts import SHORTCUTS
from md2rdf.values.spelling import did_you_mean, nearest
from md2rdf.vocab.context import SCHEMA, unified
from md2rdf.vocab.schemaorg import vocabulary

Path: TypeAlias = tuple[str, ...]

_KEYWORDS = ("@id", "@type", "fetched")
_IRI = re.compile(r"[A-Za-z][A-Za-z0-9+-]*:\S+")
_MOST_PASSED = 2_000_000  # where things all link to each other, each step multiplies the values
_WEB_ADDRESS = ("http://", "https://")


def checked_type(name: str) -> str:
    """The type as `Description.types` spells it. Raises UsageError for one that Schema.org does not have."""
    if not isinstance(name, str):
        raise UsageError(f"a type is a name such as 'Product', not {name!r}")
    name = name.removeprefix("schema:")
    if _IRI.fullmatch(name):
        return short_name(unified(name))
    if name not in vocabulary().parents:
        raise _unknown("type", name, nearest(name, vocabulary().parents))
    return name


def checked_path(path: str, types: tuple[str, ...] = ()) -> Path:
    """A path's steps. `types` are those that it starts from, and decide between equally likely corrections."""
    if not isinstance(path, str):
        raise UsageError(f"a path is text such as 'offers.price', not {path!r}")
    return _steps(path, types)


@lru_cache(maxsize=1024)
def _steps(path: str, types: tuple[str, ...]) -> Path:
    steps: list[str] = []
    written = path.split(".")
    for number, step in enumerate(written):
        name, rest = step.removeprefix("schema:"), ".".join(written[number:])
        if not name:
            raise UsageError(f"the path {path!r} lacks a name; write one such as 'offers.price'")
        if _IRI.fullmatch(name) and not is_open_graph(name):  # it has dots of its own, so it ends the path
            return (*steps, short_name(unified(rest)))
        if not (name in vocabulary().domains or name in SHORTCUTS or name in _KEYWORDS or is_open_graph(name)):
            expected = with_supertypes(vocabulary().ranges.get(steps[-1], ()) if steps else types)
            known = (*vocabulary().domains, *SHORTCUTS, *_KEYWORDS)
            near = sorted(nearest(name, known), key=lambda each: expected.isdisjoint(_domains(each)))
            raise _unknown("property", name, [".".join([*steps, each, *written[number + 1 :]]) for each in near])
        steps.append(name)
    return tuple(steps)


def _domains(name: str) -> Sequence[str]:
    return vocabulary().domains.get(name, ())


def _unknown(what: str, name: str, near: Sequence[str]) -> UsageError:
    if near:
        return UsageError(f"Schema.org has no {what} {name!r}; {did_you_mean(repr(near[0]))}")
    way_out = f"; if pages use it all the same, write {SCHEMA}{name}" if name.isalnum() else ""
    return UsageError(f"Schema.org has no {what} {name!r}{way_out}")


def values_on(description: Description, path: Path) -> Iterator[Value]:
    first = SHORTCUTS[path[0]](description) if path[0] in SHORTCUTS else _own(description, path[0])
    pending, passed = [iter(first)], 0
    while pending:
        if (value := next(pending[-1], None)) is None:
            pending.pop()
        elif len(pending) == len(path):
            yield value
        else:
            values = _step(value, path[len(pending)])
            if (passed := passed + len(values)) > _MOST_PASSED:
                raise _too_many_values(path)
            pending.append(iter(values))


def values_with_gaps(owners: Sequence[Value | None], path: Path) -> Sequence[Value | None]:
    """The values on a path from each owner in turn, with None wherever a step leads to nothing."""
    for name in path:
        values: list[Value | None] = []
        for owner in owners:
            values += (() if owner is None else _step(owner, name)) or [None]
            if len(values) > _MOST_PASSED:
                raise _too_many_values(path)
        owners = values
    return owners


def _too_many_values(path: Path) -> LimitError:
    return LimitError(f"the path {'.'.join(path)} leads through more than {_MOST_PASSED:,} values")


def _own(description: Description, name: str) -> Sequence[Value]:
    if name == "@id":
        return [description.id] if description.id else []
    if name == "fetched":
        return [time] if (time := description.page.fetched) else []
    if is_open_graph(name) and name not in description.properties and (tags := description.page.tags):
        return tags.values(name)  # the tags describe the page, so any of its things gives them
    return description.types if name == "@type" else description.values(name)


def _step(owner: Value, name: str) -> Sequence[Value]:
    if isinstance(owner, Description):
        # offers.price is the offer's own price, as written; item.price is the shortcut.
        is_shortcut = name in SHORTCUTS and name not in owner.properties and not _is_expected(name, owner)
        return SHORTCUTS[name](owner) if is_shortcut else _own(owner, name)
    return [owner] if isinstance(owner, str) and name == meaning_of_text(owner) else ()


def _is_expected(name: str, owner: Description) -> bool:
    """A Place may have a latitude of its own, but nearly all have it under `geo`. A `gtin` is mostly a `gtin13`."""
    return name not in ("latitude", "longitude", "gtin") and not owner.all_types.isdisjoint(_domains(name))


def meaning_of_text(text: str) -> str:
    """Where text stands for a thing, as a brand's or an image's often does, it is that thing's name or URL."""
    return "url" if text.startswith(_WEB_ADDRESS) else "name"
