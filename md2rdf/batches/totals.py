"""What a batch counts."""

from collections import Counter
from typing import Any

COUNTS = ("pages", "pages_with_data", "pages_not_parsed", "pages_failed", "inputs_failed", "bytes", "quads")
BREAKDOWNS = ("skipped", "by_syntax", "by_type", "by_host", "by_code")


class Totals:
    """`by_syntax` counts statements, `by_type` items, `by_host` pages with data and `by_code` findings."""

    def __init__(self) -> None:
        self._counts = dict.fromkeys(COUNTS, 0)
        self._breakdowns: dict[str, Counter[str]] = {name: Counter() for name in BREAKDOWNS}

    def add(self, other: dict[str, Any], times: int = 1) -> None:
        """`other` has any of the keys of `as_json`."""
        for name, value in other.items():
            if name in self._counts:
                self._counts[name] += value * times
            else:
                for key, count in value.items():
                    self._breakdowns[name][key] += count * times

    def as_json(self) -> dict[str, Any]:
        def commonest_first(counter: Counter[str]) -> dict[str, int]:
            return dict(sorted((+counter).items(), key=lambda entry: (-entry[1], entry[0])))

        return {**self._counts, **{name: commonest_first(counter) for name, counter in self._breakdowns.items()}}
