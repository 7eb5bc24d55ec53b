"""Which of a run's pages the settings leave out."""

from collections.abc import Iterable, Iterator

from md2rdf.audit.paths import Globs, PagePaths
from md2rdf.sources.source import Failure, Found, Source


class Selection:
    def __init__(self, exclude: Globs, paths: PagePaths, expecting: Iterable[Globs] = ()) -> None:
        self._exclude = exclude
        self.paths = paths
        self.excluded = 0
        self.unmatched = list(expecting)
        """The globs that expect something, and have met no page so far."""

    def among(self, sources: Iterable[Found]) -> Iterator[Found]:
        """An excluded page is not read, so it cannot fail either."""
        for each in sources:
            if not isinstance(each, Source | Failure):
                yield each
                continue
            path = self.paths.of(each.name)
            if not self._exclude.match(path):
                self.unmatched = [globs for globs in self.unmatched if not globs.match(path)]
                yield each
            elif isinstance(each, Source):
                self.excluded += 1
