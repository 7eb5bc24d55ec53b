"""JSON values that know their paths, so that they can be found in the page after PyLD has moved and renamed them."""

from typing import Any, Self

from md2rdf.jsonrepair.model import JsonPath, PathKey
from md2rdf.jsonrepair.strict import Number


class TracedText(PathKey):
    """A string or a key. A key is also the last step of the path to its value."""

    is_name = True
    path: JsonPath

    @classmethod
    def at(cls, text: str, path: JsonPath) -> Self:
        traced = cls(text)
        traced.path = path
        return traced

    def lower(self) -> Self:
        """PyLD calls this only on language tags, which keep their case and their place as on the fast path."""
        return self


class TracedScalar(Number):
    """A number, or a boolean, which cannot be subclassed and which expansion treats as it does a number."""

    __slots__ = ("path", "value")
    path: JsonPath
    value: Number | bool


class TracedObject(dict[str, Any]):
    def __init__(self, members: Any, path: JsonPath) -> None:
        super().__init__(members)
        self.path = path

    def __deepcopy__(self, memo: object) -> Self:
        return self


class TracedArray(list[Any]):
    def __init__(self, members: Any, path: JsonPath) -> None:
        super().__init__(members)
        self.path = path

    def __deepcopy__(self, memo: object) -> Self:
        return self


def traced(value: Any, path: JsonPath, *, in_context: bool = False) -> Any:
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
    if value is None or in_context:  # PyLD compares a context's booleans by identity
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


def path_of(value: Any, otherwise: JsonPath) -> JsonPath:
    """The value's path, or `otherwise` for one that expansion made or took from a supplied context."""
    return value.path if isinstance(value, TracedText | TracedScalar | TracedObject | TracedArray) else otherwise
