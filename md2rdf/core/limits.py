"""How much one page may cost."""

from dataclasses import dataclass

from md2rdf.core.errors import LimitError, UsageError


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Bounds on one page. Each default is far above what real pages need."""

    input_size: int = 64_000_000
    """Bytes of HTML, after decompression."""
    depth: int = 200
    """Items, or JSON values, inside one another."""
    output_size: int = 64_000_000
    """Characters in the page's statements, or in its items written out as a tree."""

    def __post_init__(self) -> None:
        if min(self.input_size, self.depth, self.output_size) < 1:
            raise UsageError("a limit must be at least 1")


def check_input(size: int, limits: Limits) -> None:
    if size > limits.input_size:
        raise input_too_large(limits)


def input_too_large(limits: Limits) -> LimitError:
    return LimitError(
        f"larger than the input limit of {limits.input_size:,} bytes", command_hint="raise it with --max-input-size"
    )


def too_deep(limits: Limits) -> LimitError:
    return LimitError(f"nested deeper than the limit of {limits.depth}", command_hint="raise it with --max-depth")


def too_much_output(limits: Limits) -> LimitError:
    return LimitError(
        f"expands past the output limit of {limits.output_size:,}", command_hint="raise it with --max-output-size"
    )


class WithinRecursionLimit:
    """Turns a `RecursionError` into a `LimitError`, for when the depth limit is raised past what Python allows."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, RecursionError):
            raise LimitError("nested deeper than Python's recursion limit allows") from error


class Budget:
    """Counts what a page expands to, so that it is refused before the memory is spent."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.left = limits.output_size

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise too_much_output(self.limits)
