"""JSON values that know their paths. Expansion moves and renames them, and they can still be found in the page."""

from typing import Any, Self

from md2rdf.syntaxes.jsonld.json_values import Number
from md2rdf.syntaxes.jsonld.spots import Key, Path


class TracedText(Key):
    """A string or a key. A key is also the last step of the path to its value."""

    is_name = True
    path: Path

    @classmethod
    def at(cls, text: str, path: Path) -> Self:
        traced = cls(text)
        traced.path = path
        return traced

    def lower(self) -> Self:
        """PyLD calls this only on language tags, which keep their case and their place as on the fast path."""
        return self


class TracedScalar(Number):
    """A number, or a boolean, which cannot be subclassed and which expansion treats as it does a number."""

    __slots__ = ("path", "value")
    path: Path
    value: Number | bool


class TracedObject(dict[str, Any]):
    def __init__(self, members: Any, path: Path) -> None:
        super().__init__(members)
        self.path = path

    def __deepcopy__(self, memo: object) -> Self:
        return self


class TracedArray(list[Any]):
    def __init__(self, members: Any, path: Path) -> None:
        super().__init__(members)
        self.path = path

    def __deepcopy__(self, memo: object) -> Self:
        return self


def traced(value: Any, path: Path, *, in_context: bool = False) -> Any:
    if isinstance(value, dict):
        node = TracedObject((), path)
        for key, each in value.items():
            step = TracedText(key)
            step.path = (path, step)
            node[step] = traced(each, step.path, in_context=in_context or key == "@context")
        return node
    if isinstance(value, list):
        return TracedArray([traced(each, (path, n), in_context=in_context) for n, each in enumerate(value)], path)
    if isinstance(value, str):
        return TracedText.at(value, path)
    if value is None or in_context:  # a context's true must be the real one
        return value
    scalar = TracedScalar("0")
    scalar.path, scalar.value = path, value
    return scalar


def untraced(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): untraced(each) for key, each in value.items()}
    if isinstance(value, list):
        return [untraced(each) for each in value]
    if isinstance(value, TracedScalar):
        return value.value
    return str(value) if isinstance(value, str) else value


def path_of(value: Any, otherwise: Path) -> Path:
    """What expansion itself made, or took from a supplied context, has no path of its own."""
    return value.path if isinstance(value, TracedText | TracedScalar | TracedObject | TracedArray) else otherwise
