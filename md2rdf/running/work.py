"""The work on one page: a pure function of its source and a task."""

import gc
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from md2rdf.core.errors import Error, UsageError, cause
from md2rdf.core.options import Options
from md2rdf.running.pool import Ready
from md2rdf.running.runner import Workers, mapped
from md2rdf.sources.source import CrawlOutcome, Failure, Found, Note, Read, Skipped, Source

_Value = TypeVar("_Value")


class Done(NamedTuple, Generic[_Value]):
    name: str
    value: _Value


Outcome: TypeAlias = Done[_Value] | Failure | Skipped | Note | CrawlOutcome
"""What the runner gives for each thing that the inputs held. All but a page pass through it unchanged."""


@dataclass(frozen=True)
class Work(Generic[_Value]):
    """`task` must pickle, as must what it gives: a module's function, or a `functools.partial` of one."""

    options: Options
    task: Callable[[Read], _Value]

    def value(self, source: Source) -> _Value:
        return self.task(Read(source, source.record(self.options)))

    def __call__(self, source: Source) -> Done[_Value] | Failure:
        """Whatever goes wrong with a page costs only that page."""
        try:
            return Done(source.name, self.value(source))
        except UsageError:  # the options are at fault, and would fail every page
            raise
        except Error as error:
            return Failure(source.name, error)
        except Exception as error:
            unexpected = Error(f"md2rdf failed on this page ({type(error).__name__}: {cause(error)})")
            unexpected.__cause__ = error  # a Python caller still sees the traceback
            return Failure(source.name, unexpected)
        finally:
            gc.collect(0)  # a page's things form circles, which would hold its text until many objects had piled up

    def over(self, found: Iterable[Found], workers: Workers) -> Iterator[Outcome[_Value]]:
        items = (each if isinstance(each, Source) else Ready(each) for each in found)
        return mapped(self, items, workers, _lost)  # type: ignore[arg-type]


def _lost(source: Source) -> Failure:
    return Failure(source.name, Error("the worker that was reading it died, perhaps for want of memory"))
